/** Run by the build: writes the generated plants, which are the same in every world, into `built/` of each folder named. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PLANTS, plantGlb } from './plant-glb.js';

for (const kind of Object.keys(PLANTS) as (keyof typeof PLANTS)[]) {
  const glb = await plantGlb(kind);
  for (const folder of process.argv.slice(2)) {
    mkdirSync(join(folder, 'built'), { recursive: true });
    writeFileSync(join(folder, 'built', `${kind}.glb`), glb);
  }
}
