import { preview } from 'planetgen';

const { file, panels } = await preview({ preset: 'pelagia', seed: 42, at: [35, -120], widthKm: 800, out: 'coast.png' });
await preview({ seed: [1, 5, 'moss'] });
await preview({ world: 'out/pelagia-42' });
