import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { idleLayerWarnings } from '../../src/modules/idle-layers.js';
import { scratch } from '../scratch.js';

const crater = { kind: 'crater', at: [10, 20], radiusKm: 40 };
const many = (count, feature = crater) => Array(count).fill(feature);

test.each([
  [[{ ...crater, kind: 'crator' }], /features.0.kind is "crator"; did you mean crater\?.*--plugin/],
  [[{ at: [1, 2] }], /features.0.kind is missing; use one of land, sea/],
  [[crater, { ...crater, at: [120, 20] }], /features.1.at.0 is 120; .* -90 to 90.*latitude comes first/],
  [[{ ...crater, at: '10,20' }], /features.0.at is "10,20"; .*\[latitude, longitude\]/],
  [[{ ...crater, at: [10] }], /features.0.at.*\[latitude, longitude\]/],
  [[{ ...crater, at: [1, 2, 3] }], /features.0.at is \[1,2,3\]; .*\[latitude, longitude\]/],
  [[{ kind: 'range', path: [10, 20] }], /features.0.path.0 is 10; .*for each point/],
  [[{ kind: 'range', path: [] }], /give its points/],
  [[{ kind: 'range' }], /features.0 is .*say where it is/],
  [[{ ...crater, path: [[0, 0]] }], /keep one of them/],
  [[{ ...crater, radius: 3 }], /did you mean features.0.radiusKm\?/],
  [[{ ...crater, radiusKm: 0 }], /radiusKm is 0; use a number above 0/],
  [[{ ...crater, radiusKm: 9000 }], /radiusKm is 9000; on a body of radius 1740 km, use from 0.000879 to 5390/],
  [[{ ...crater, strength: -1 }], /strength is -1; use from 0 to 4 for a crater/],
  [crater, /features is .*use a list/],
  [many(2001), /at most 2000 features/],
  [[{ kind: 'range', path: many(201, [0, 0]) }], /at most 200 points/],
  [
    many(100, {
      kind: 'range',
      path: many(100, [
        [0, 0],
        [0, 170],
      ]).flat(),
      radiusKm: 0.01,
    }),
    /times over/,
  ],
  [many(200, { ...crater, radiusKm: 2000 }), /cover the body \d+ times over, past the limit of 100/],
  [
    many(60, {
      kind: 'crater',
      path: [
        [0, 0],
        [0, 90],
      ],
      radiusKm: 1,
    }),
    /past the limit of 10000/,
  ],
])('bad features %# are refused', (features, message) =>
  expect(loadPreset({ extends: 'moon', features })).rejects.toThrow(message),
);

test('a fault is told with its line', async () => {
  const folder = scratch({ 'a.json': '{ "features": [\n{ "kind": "flat", "at": [0, 0] },\n{ "kind": "flat" }\n] }' });
  await expect(loadPreset(join(folder, 'a.json'))).rejects.toThrow(/a.json:3: features.1/);
});

test('a body with no ground takes none', () =>
  expect(loadPreset({ extends: 'gas-giant', features: [crater] })).rejects.toThrow(
    /no ground, so it cannot have features/,
  ));

test('--set changes one feature, and null leaves them all out', async () => {
  const preset = { features: [crater, crater] };
  expect((await loadPreset(preset, ['features.1.at=-5,7'])).features.map(({ at }) => at)).toEqual([
    [10, 20],
    [-5, 7],
  ]);
  expect((await loadPreset(preset, ['features=null'])).features).toEqual([]);
});

test('the seed may draw where a feature lies', async () => {
  const preset = { features: [{ kind: { oneOf: ['crater', 'volcano'] }, at: [{ between: [-10, 10] }, 0] }] };
  const [[first], [second]] = await Promise.all(
    [1, 2].map(async (seed) => (await loadPreset(preset, [], { seed })).features),
  );
  expect(first.kind).not.toBe(second.kind);
  expect(first.at[0]).not.toBe(second.at[0]);
});

test('a sea with no liquid and rain with no climate draw warnings', async () => {
  const features = ['sea', 'rain'].map((kind) => ({ kind, at: [0, 0] }));
  expect(idleLayerWarnings(await loadPreset({ extends: 'moon', features }))).toHaveLength(2);
  expect(idleLayerWarnings(await loadPreset({ extends: 'pelagia', features }))).toEqual([]);
});
