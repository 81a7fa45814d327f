import { join } from 'node:path';
import { beforeAll, expect, test, vi } from 'vitest';
import { findSites, loadSampler, plantsNear } from '../../src/index.js';
import { ringAbout } from '../../src/sampling/surroundings.js';
import { angleBetween } from '../../src/sphere/directions.js';
import { WORLDS } from '../format-1/stored.js';
import { recordedNames } from '../public-names/list.js';
import { smallPelagia, tinyMoon } from '../worlds.js';

let sampler: Awaited<ReturnType<typeof loadSampler>>;

beforeAll(async () => {
  sampler = await loadSampler((await smallPelagia()).folder);
});

const kmBetween = (a, b) =>
  sampler.manifest.radiusKm * angleBetween(sampler.sample(a).direction, sampler.sample(b).direction);

test.each([
  { maxSlopeDeg: 4, biomes: ['temperate', 'boreal'], maxRiverKm: 0.4, radiusKm: 0.05 },
  { minHeightKm: 30, maxHeightKm: 40, spacingKm: 900 },
  { maxCoastKm: 0.5, maxSlopeDeg: 10 },
  { maxCoastKm: 900, biomes: ['desert'] },
  { maxCoastKm: 40, maxRiverKm: 3 },
  { near: { latitudeDeg: 5, longitudeDeg: 150 }, withinKm: 300, maxSlopeDeg: 8 },
])('sites meet %j when they are sampled', async (limits) => {
  const {
    maxSlopeDeg = 90,
    minHeightKm = 0,
    maxHeightKm = Infinity,
    spacingKm = (limits.withinKm ?? 12_000) / 100,
  } = limits;
  const sites = await findSites(sampler, { count: 15, ...limits });
  expect(sites).toHaveLength(15);
  for (const [index, { latitudeDeg, longitudeDeg, coast, river }] of sites.entries()) {
    const place = { latitudeDeg, longitudeDeg };
    const { slopeDeg, heightKm, liquid, biomes, direction } = sampler.sample(place);
    expect([slopeDeg <= maxSlopeDeg, heightKm >= minHeightKm, heightKm <= maxHeightKm, liquid < 0.01]).not.toContain(
      false,
    );
    for (const other of sites.slice(index + 1)) expect(kmBetween(place, other)).toBeGreaterThanOrEqual(spacingKm);
    if (limits.biomes) expect(limits.biomes).toContain(Object.keys(biomes).sort((a, b) => biomes[b] - biomes[a])[0]);
    if (limits.near) expect(kmBetween(place, limits.near)).toBeLessThanOrEqual(limits.withinKm);
    if (limits.maxCoastKm)
      expect([sampler.heightKm(coast) < 0, kmBetween(place, coast) <= limits.maxCoastKm]).toEqual([true, true]);
    if (limits.maxRiverKm)
      expect([sampler.sample(river).causes.rivers > 0.49, kmBetween(place, river) <= limits.maxRiverKm]).toEqual([
        true,
        true,
      ]);
    for (const around of limits.radiusKm ? ringAbout(direction, limits.radiusKm / 12_000, 4) : []) {
      expect(Math.abs(sampler.heightKm(around) - heightKm)).toBeLessThan(
        1.05 * limits.radiusKm * Math.tan((maxSlopeDeg * Math.PI) / 180),
      );
    }
  }
});

test('a seed gives the same sites, of which fewer are the first, and another seed gives others', async () => {
  const placesOf = async (limits) =>
    (await findSites(sampler, { maxRiverKm: 2, ...limits })).map(({ direction }) => `${direction}`);
  const [first, fewer, other] = [
    await placesOf({ seed: 'a' }),
    await placesOf({ seed: 'a', count: 4 }),
    await placesOf({ seed: 2 }),
  ];
  expect(fewer).toEqual(first.slice(0, 4));
  expect(new Set([...first, ...other]).size).toBe(20);
});

test.each([
  [{ minHeightKm: 5, maxHeightKm: 4 }, 0],
  [{ minHeightKm: 1e4 }, 0],
  [{ biomes: ['basalt'] }, 0],
  [{ biomes: ['tropical'], minHeightKm: 200 }, 150_000],
  [{ maxSlopeDeg: 0, minHeightKm: 50 }, 150_000],
  [{ maxRiverKm: 0 }, 150_000],
])('%j finds none, in at most %i samples', async (limits, most) => {
  const runs = vi.spyOn(sampler.field, 'run');
  expect(await findSites(sampler, { count: 100, ...limits })).toEqual([]);
  expect(runs.mock.calls.reduce((sum, [count]) => sum + count, 0)).toBeLessThanOrEqual(most);
  runs.mockRestore();
});

test('a moon has sites but none by water, a giant has none, and an early world has some by its coast', async () => {
  const [moon, giant, early] = await Promise.all(
    [(await tinyMoon()).folder, join(WORLDS, 'ringed'), join(WORLDS, 'tiny')].map(loadSampler),
  );
  const requests = [
    [moon, { maxHeightKm: -1 }],
    [moon, { maxCoastKm: 1e4 }],
    [moon, { maxRiverKm: 1e4 }],
    [giant, {}],
    [early, { maxCoastKm: 0.05 }],
  ];
  const found = await Promise.all(requests.map(([world, limits]) => findSites(world, limits)));
  expect(found.map(({ length }) => length)).toEqual([10, 0, 0, 0, 10]);
});

test('every released biome may be asked of any world', async () => {
  const biomes = recordedNames().flatMap((name) => name.match(/^biome (\w+)/)?.[1] ?? []);
  expect(await findSites(sampler, { biomes, count: 1 })).toHaveLength(1);
});

test('every released kind of plant may be asked of a world that lacks it', async () => {
  const kinds = recordedNames().flatMap((name) => name.match(/^key foliage\.(\w+)\.model$/)?.[1] ?? []);
  expect(kinds).toContain('fern');
  expect(plantsNear(await loadSampler(join(WORLDS, 'ringed')), [0, 0, 1], 1, { kinds })).toEqual([]);
});

test.each([
  [{ maxSlope: 5 }, /has no "maxSlope"; use .*maxSlopeDeg/],
  [{ biomes: ['forest'] }, /biomes cannot be "forest"; use a list of any of .*temperate/],
  [{ biomes: 'desert' }, /use a list/],
  [{ maxSlopeDeg: '5' }, /maxSlopeDeg is "5"; use a number from 0 to 90/],
  [{ maxRiverKm: Number.NaN }, /maxRiverKm is NaN/],
  [{ count: 1e6 }, /count is 1000000; use a whole number from 0 to 10000/],
  [{ withinKm: 5 }, /near and withinKm go together/],
  [null, /the request is null/],
])('%j is refused', async (limits, message) => {
  await expect(findSites(sampler, limits)).rejects.toThrow(message);
});
