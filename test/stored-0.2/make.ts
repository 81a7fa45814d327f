/** Made all that is not written by hand here: `npm run build && npx tsx test/stored-0.2/make.ts`. See README.md. */

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeArrayBuffer } from 'geotiff';
import sharp from 'sharp';
import { LOD_CLASSES } from '../../src/bake/mesh/levels.js';
import { bake, editsOf, findSites, listPresets, plantsNear } from '../../src/index.js';
import { redPost } from '../foliage/red-post.js';
import { shrinkPreview } from '../format-1/shrink-preview.js';
import { readJson } from '../format-1/stored.js';
import {
  ANSWERS_FILE,
  ask,
  askEdited,
  askGeography,
  askStanding,
  EDITS_FILE,
  JOBS,
  NAMES,
  open,
  PRESETS_FILE,
  PROJECT,
  WORLDS,
} from './stored.js';

const SKETCH = `<svg xmlns="http://www.w3.org/2000/svg" width="512" height="256">
  <rect width="512" height="256" fill="#3070c0"/>
  <ellipse cx="256" cy="128" rx="60" ry="50" fill="#70b050"/>
  <ellipse cx="230" cy="115" rx="18" ry="14" fill="#806040"/>
  <ellipse cx="285" cy="145" rx="18" ry="14" fill="#e8d070"/>
</svg>`;

const save = (file: string, value: unknown): void => writeFileSync(file, `${JSON.stringify(value)}\n`);

await sharp(Buffer.from(SKETCH)).png({ palette: true }).toFile(join(PROJECT, 'sketch.png'));
const heightsKm = Float32Array.from({ length: 256 }, (_, at) => 2.5 + 2 * Math.sin(at % 16) * Math.cos(at >> 4));
writeFileSync(join(PROJECT, 'heights.tif'), Buffer.from(writeArrayBuffer(heightsKm, { width: 16, height: 16 })));
writeFileSync(join(PROJECT, 'post.glb'), await redPost());

rmSync(WORLDS, { recursive: true, force: true });
// A real bake, but for a size that no option lowers and that would take megabytes.
for (const lod of Object.values(LOD_CLASSES)) lod.segments = [32, 24, 16, 8];
// One by one, since a batch would bake on other threads, whose meshes have their full size.
const { jobs, ...shared } = readJson(JOBS.jobs);
process.chdir(PROJECT);
for (const job of jobs) {
  const { folder } = await bake({ ...shared, ...job, plugins: JOBS.plugins, out: WORLDS, onWarning() {} });
  await shrinkPreview(folder);
}

const painted = await open('painted');
const sites = await findSites(painted, { count: 100, biomes: ['tropical', 'temperate'], maxSlopeDeg: 10 });
const woods = sites.filter((site) => plantsNear(painted, site, 0.02, { kinds: ['palm'] }).length > 2);
const [stony] = await findSites(await open('molten'), { count: 1, maxSlopeDeg: 5 });
const [wood, bare] = [woods[0], stony].map(({ latitudeDeg, longitudeDeg }) => ({ latitudeDeg, longitudeDeg }));
const places = [wood, bare, [0, 1, 0], { latitudeDeg: 10, longitudeDeg: 20 }, { latitudeDeg: 0, longitudeDeg: -50 }];
const edits = editsOf(painted);
for (const [index, kind] of ['level', 'crater', 'clear'].entries())
  edits.add({ kind, at: woods[index], radiusKm: 0.02 });
save(EDITS_FILE, edits);

const answers = {
  places,
  standing: { painted: await askStanding('painted', wood), molten: await askStanding('molten', bare) },
  geography: await askGeography(),
  edited: await askEdited(edits.list),
};
for (const name of NAMES) answers[name] = await ask(name, places);
save(ANSWERS_FILE, answers);

const withoutNulls = (preset) => Object.fromEntries(Object.entries(preset).filter(([, value]) => value !== null));
save(PRESETS_FILE, (await listPresets()).map(withoutNulls));
