/** Any preset that the schema accepts makes a planet. PRESET_CASES draws more than usual, PRESET_SEED others. */

import { join } from 'node:path';
import fc from 'fast-check';
import { validateBytes } from 'gltf-validator';
import { expect, onTestFailed, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { loadSampler } from '../../src/files/load-sampler.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { StoredWorld } from '../../src/files/stored-world.js';
import { causeNames } from '../../src/modules/build-field.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { readFiles, scratch } from '../scratch.js';
import { bakePlan, SMALL_PREVIEW } from '../worlds.js';
import { anyPreset } from './any-preset.js';

const CASES = Number(process.env.PRESET_CASES ?? 4);
const STEPS = [-1, 0, 1];
/** The poles, the middles of faces and edges, and the corners, then the sphere evenly. */
const DIRECTIONS = [
  ...STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => [x, y, z])))
    .filter((axes) => axes.some(Boolean))
    .flat(),
  ...evenDirections(1000),
];
/** From a texel of the smallest map to the finest ground. */
const FOOTPRINTS = [0.1, 2e-3, 1e-5];

/** Quantising hides NaN, so this reads the field's floats. A simulated grid with one fails the bake by itself. */
async function expectSound(values: object, seed: number, without = ['meshes']) {
  // The size of the simulation changes its cost and not its arithmetic.
  const preset = await loadPreset({ ...values, worldCells: 96 });
  const plan = await planBake({
    onWarning() {},
    preset,
    seed,
    size: 16,
    threads: 1,
    out: scratch(),
    with: causeNames(preset),
    without,
  });
  const { folder } = await bakePlan(plan, SMALL_PREVIEW);

  const world = await StoredWorld.open(folder);
  const { preset: _, ...written } = world.manifest;
  // JSON writes a number that is not finite as null.
  expect(JSON.stringify(written)).not.toContain('":null');
  for (const path of Object.keys(written.files)) await world.read(path);
  expect(await loadPreset(world.manifest.preset)).toEqual(preset);

  const { field } = await loadSampler(folder);
  const { outputs } = written.field;
  for (const footprint of FOOTPRINTS) {
    const planes = field.sample(DIRECTIONS, outputs, footprint);
    expect(outputs.filter((_, index) => !planes[index].every(Number.isFinite))).toEqual([]);
    const biomes = planes.filter((_, index) => outputs[index].startsWith('biome.'));
    const sums = biomes[0]?.map((_, sample) => biomes.reduce((sum, weights) => sum + weights[sample], 0)) ?? [];
    expect(sums.find((sum) => Math.abs(sum - 1) > 2e-3)).toBeUndefined();
  }
  return world;
}

const drawn = fc.sample(fc.tuple(anyPreset, fc.nat()), {
  seed: Number(process.env.PRESET_SEED ?? 1),
  numRuns: CASES,
  unbiased: true,
});

test.each(drawn)('preset %# drawn from the schema', async (preset, seed) => {
  onTestFailed(() => console.error(`seed ${seed} of ${JSON.stringify(preset)}`));
  await expectSound(preset, seed);
});

test.each<[string, object]>([
  ['no layer at all', {}],
  ['no ocean, and a tilt of 90 degrees', { extends: 'pelagia', ocean: null, climate: { tiltDeg: 90 } }],
  ['an ocean with no water, and no rain', { extends: 'pelagia', ocean: { share: 0 }, climate: { rainfall: 0 } }],
  ['all ocean', { extends: 'pelagia', ocean: { share: 1 } }],
  ['zero amplitude', { extends: 'pelagia', terrainAmplitude: 0 }],
  ['a sea whose clarity is almost 0', { relief: {}, ocean: { clarity: 1e-300 } }],
  ['a great storm of almost no size', { giant: { greatStormDeg: 1e-300 } }],
  ['weather over ground 1000 km high', { relief: { height: 1 }, peakHeightKm: 1000, climate: {} }],
  [
    'weather over landforms that pile up far past the peak',
    {
      continents: {},
      ocean: {},
      erosion: {},
      rivers: {},
      detail: { frequency: 5, steepness: 0.5 },
      terrainAmplitude: 0.004,
      peakHeightKm: 1000,
      climate: {},
    },
  ],
])('%s', async (_, preset) => {
  await expectSound(preset, 3);
});

test.each([0, 0.8])('meshes at amplitude %f hold only numbers', async (terrainAmplitude) => {
  const world = await expectSound({ relief: { height: 1, ridges: 3 }, terrainAmplitude, radiusKm: 0.1 }, 3, []);
  const { issues } = await validateBytes(new Uint8Array(await world.read(world.manifest.lods[3].file)));
  expect(issues.numErrors).toBe(0);
});

test('a preset as people save it gives the same bytes as a clean one', async () => {
  const cwd = scratch({
    'clean/dune.json': '{"extends":"base.json","radiusKm":1500}',
    'clean/base.json': '{"relief":{"height":0.5}}',
    'mes planètes/dune.json':
      '\ufeff{\r\n\t// petite\r\n\t"radiusKm": 1.5e3,\r\n\t"extends": "la base é.json", /* à voir */\r\n}\r\n',
    'mes planètes/la base é.json': '\ufeff{ "relief": { "height": 0.50, }, }',
  });
  const worlds = [];
  for (const from of ['clean', 'mes planètes']) {
    const plan = await planBake({
      preset: join(cwd, from, 'dune.json'),
      out: join(cwd, from),
      size: 16,
      threads: 1,
      without: ['meshes'],
    });
    worlds.push(readFiles((await bakePlan(plan, SMALL_PREVIEW)).folder));
  }
  expect(worlds[1]).toEqual(worlds[0]);
});
