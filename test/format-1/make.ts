/**
 * Made `worlds/` and `answers.json`: `npm run build && npx tsx test/format-1/make.ts`.
 * They stand for the worlds that users keep, so after the first release this must never be run again.
 */

import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { LOD_CLASSES } from '../../src/bake/mesh/levels.js';
import { type BakeOptions, bake, loadSampler } from '../../src/index.js';
import { WEATHER_CELLS } from '../../src/modules/skies/clouds/weather.js';
import { FACE_NAMES, faceDirection, footprintOf, type Triple, texelCentre } from '../../src/sphere/cube.js';
import { shrinkPreview } from './shrink-preview.js';
import { ANSWERS_FILE, ask, NAMES, presetFile, WORLDS } from './stored.js';

const SIZE = 16;
const POLE: Triple = [0, 1, 0];
const CUBE_CORNER: Triple = [1, -1, 1];
const OPTIONS: Record<string, BakeOptions> = {
  tiny: { with: ['temperature'] },
  ringed: { textures: 'webp', meshopt: true },
};

// A real bake, but for three sizes that no option lowers and that would take megabytes.
for (const lod of Object.values(LOD_CLASSES)) lod.segments = [32, 24, 16, 8];
Object.assign(WEATHER_CELLS, { full: 16 });

/** The highest and the lowest texel that are off a face's edge, with their colours in the map and in the field. */
async function chooseTexels(folder: string) {
  const sampler = await loadSampler(folder);
  const inner = Array.from({ length: SIZE - 2 }, (_, index) => index + 1);
  const texels = FACE_NAMES.flatMap((_, face) => inner.flatMap((y) => inner.map((x) => ({ face, x, y }))))
    .map((at) => ({ ...at, direction: faceDirection(at.face, texelCentre(at.x, SIZE), texelCentre(at.y, SIZE)) }))
    .map((at) => ({ ...at, heightKm: sampler.heightKm(at.direction) }))
    .sort((a, b) => b.heightKm - a.heightKm);
  const chosen = [texels[0], texels[texels.length - 1]].map(async ({ face, x, y, direction }) => {
    const image = sharp(join(folder, sampler.manifest.maps.albedo.faces[face]));
    const stored = [...(await image.extract({ left: x, top: y, width: 1, height: 1 }).raw().toBuffer())];
    const { albedo } = sampler.sample(direction, { footprintKm: footprintOf(SIZE) * sampler.manifest.radiusKm });
    return { face, x, y, direction, stored, albedo: albedo.map((level) => Math.round(255 * level)) };
  });
  return Promise.all(chosen);
}

rmSync(WORLDS, { recursive: true, force: true });
const answers: Record<string, object> = {};
for (const name of NAMES) {
  const { folder } = await bake({ preset: presetFile(name), size: SIZE, out: WORLDS, name, ...OPTIONS[name] });
  await shrinkPreview(folder);
  const texels = await chooseTexels(folder);
  const places: Triple[] = [...texels.map(({ direction }) => direction), POLE, CUBE_CORNER];
  answers[name] = { texels, places, ...(await ask(name, places)) };
}
writeFileSync(ANSWERS_FILE, `${JSON.stringify(answers, null, 2)}\n`);
