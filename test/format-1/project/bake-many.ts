import { bakeMany } from 'planetgen';

const { failed, worlds } = await bakeMany({
  jobs: [{ preset: 'moon', seed: '1..100' }], // or a file
  size: 256,
  shard: '3/20',
  onWorld: ({ folder, error }) => console.log(folder, error ?? 'done'),
});
