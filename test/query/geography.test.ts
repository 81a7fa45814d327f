/** test/export/geojson.test.ts checks a whole planet's geography. These are the awkward shapes, and the other terrains. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpackRivers } from '../../src/format/rivers.js';
import { editsOf, loadGeography, loadSampler } from '../../src/index.js';
import { findRegions } from '../../src/sampling/geography/regions.js';
import { latticeOf } from '../../src/sphere/lattice.js';
import { WORLDS } from '../format-1/stored.js';
import { sharedWorld } from '../worlds.js';

const SPHERE = 4 * Math.PI;
const capArea = (cosine) => 2 * Math.PI * (1 - cosine);

test.each([
  ['a cap on a corner of the cube', ([x, y, z]) => (x + y + z) / Math.sqrt(3) > 0.9, [[capArea(0.9), 1]]],
  ['all but a cap', ([, y]) => y < 0.8, [[SPHERE - capArea(0.8), 1]]],
  ['a belt', ([, y]) => Math.abs(y) < 0.3, [[0.3 * SPHERE, 2]]],
  [
    'both poles',
    ([, y]) => y > 0.5 || y < -0.9,
    [
      [capArea(0.5), 1],
      [capArea(0.9), 1],
    ],
  ],
  ['everything', () => true, [[SPHERE, 0]]],
  ['nothing', () => false, []],
])('%s has its areas and outlines', async (_, holds, expected) => {
  const mark = (triples) =>
    Uint8Array.from({ length: triples.length / 3 }, (_, at) => {
      const point = [...triples.subarray(3 * at, 3 * at + 3)];
      return holds(point.map((part) => part / Math.hypot(...point)));
    });
  const grid = latticeOf(48);
  const { regions } = await findRegions(grid, mark(grid.directions), async (points) => mark(points));
  expect(regions.map(({ area, outlines }) => [area, outlines.length])).toEqual(
    expected.map(([area, loops]) => [expect.closeTo(area, 2), loops]),
  );
});

test('a world of the first release keeps its ids, whatever has been edited', async () => {
  const sampler = await loadSampler(join(WORLDS, 'tiny'));
  editsOf(sampler).add({ kind: 'level', at: [0, 0, 1], radiusKm: 0.5, heightKm: 0.1 });
  const { landmasses, peaks, lacks } = await loadGeography(sampler);
  expect([...landmasses.slice(0, 3), ...peaks.slice(0, 3)].map(({ id }) => id)).toEqual([
    'land-276507',
    'land-1226133',
    'land-675462',
    'peak-365946',
    'peak-369012',
    'peak-375716',
  ]);
  expect([landmasses.length, lacks]).toEqual([164, []]);
  expect(sampler.heightKm([0, 0, 1])).toBeCloseTo(0.1, 5);
});

test('a giant has none, and a signal stops the search', async () => {
  const [giant, tiny] = await Promise.all(['ringed', 'tiny'].map((name) => loadSampler(join(WORLDS, name))));
  expect(Object.values(await loadGeography(giant)).flat()).toEqual([]);
  await expect(loadGeography(tiny, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({ name: 'TimeoutError' });
});

/** A sample from each stored course of a small world. */
async function riversOf(preset, ...set) {
  const without = ['maps', 'meshes', 'preview'];
  const { folder } = await sharedWorld({ preset, set: [...set, 'worldCells=96'], size: 16, without });
  const sampler = await loadSampler(folder);
  const courses = unpackRivers(Uint8Array.from(readFileSync(join(folder, sampler.manifest.geography.rivers))).buffer);
  expect(courses.length).toBeGreaterThan(30);
  return courses.map(({ points }) => sampler.sample([...points.subarray(8, 11)]));
}

const wetShareOf = (samples) => samples.filter(({ liquid }) => liquid > 0.5).length / samples.length;

test.each([
  ['under the lens of an island', 'island', 'rivers={}', 0.98],
  ['on a grid that is swirled', 'garden', 'gullies=null', 0.85],
])('stored rivers lie in their water %s', async (_, preset, change, share) => {
  const thawed = (await riversOf(preset, change)).filter(({ biomes }) => biomes.ice + biomes.snow <= 0.1);
  expect(wetShareOf(thawed)).toBeGreaterThan(share);
});

test('no river is stored where dunes have buried its valley', async () => {
  const samples = await riversOf('haze-moon');
  expect(samples.filter(({ causes }) => causes.dunes > 0.5)).toEqual([]);
  // Nearer the equator, the valleys of the hills are dry.
  expect(wetShareOf(samples.filter(({ latitudeDeg }) => Math.abs(latitudeDeg) > 55))).toBeGreaterThan(0.9);
});

test('a damaged file of rivers is refused', () => {
  for (const floats of [
    [1, -1, -1, 2, 0, 0, 1, 5],
    [1, 0, 0, 2, 0, 0, 1, 5, 0, 1, 0, 5],
    [1, -1, -1, 0],
  ]) {
    expect(() => unpackRivers(Float32Array.from(floats).buffer)).toThrow('course 0 is damaged');
  }
});
