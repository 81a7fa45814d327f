import { bake } from 'planetgen';

const report = await bake({
  preset: { extends: 'pelagia', ocean: { share: 0.5 } },
  seed: 'new-eden',
  size: 512,
  with: ['temperature'],
  signal: AbortSignal.timeout(60_000),
  onProgress: ({ stage, share, remainingSeconds }) => console.log(stage, share, remainingSeconds),
});
console.log(report.folder, report.bytes);
