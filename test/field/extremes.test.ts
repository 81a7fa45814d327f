/** Settings at the ends of their ranges give the planet that they describe, or a warning. */
import { expect, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { listPresets, loadPreset } from '../../src/files/presets/load.js';
import { idleLayerWarnings } from '../../src/modules/idle-layers.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { landOf, mean, most, samplePlanet } from './sample.js';

const FEW = evenDirections(4000);

test.each(['pelagia', 'garden'])('%s with no sea has no lake, river or stream, near or far', async (preset) => {
  for (const size of [1024, 65_536]) {
    const points = await samplePlanet(['ocean.share=0', 'clouds=null'], { preset, size });
    expect(most(points, ({ biome }) => biome.water)).toBe(0);
  }
});

test.each([1, 3, 42])('a sea with hardly an island keeps its floor, on seed %d', async (seed) => {
  const points = await samplePlanet(['ocean.share=1', 'islands.frequency=8'], { preset: 'archipelago', seed, at: FEW });
  expect(mean(points, ({ elevation }) => elevation < -0.3)).toBeGreaterThan(0.98);
});

test.each([0, 1])('a share of %d over landforms does not press them flat', async (share) => {
  const points = await samplePlanet([`ocean.share=${share}`], { preset: 'verdance', at: FEW });
  const heights = points.map(({ elevation }) => elevation).sort((a, b) => a - b);
  expect(mean(points, ({ elevation }) => elevation <= 0)).toBe(share);
  expect(Math.min(heights[1000] - heights[40], heights[3960] - heights[3000])).toBeGreaterThan(0.01);
});

test('heat melts the cap and the snow, and then kills the plants from the equator out', async () => {
  const [mild, warm, hot] = await Promise.all(
    [15, 35, 60].map(async (heat) => landOf(await samplePlanet([`climate.meanTemperatureC=${heat}`], { seed: 42 }))),
  );
  const polar = (points) => points.filter(({ latitude }) => Math.abs(latitude) > 80);
  const tropical = (points) => points.filter(({ latitude }) => Math.abs(latitude) < 15);
  const green = (points) => mean(points, ({ vegetation }) => vegetation);
  expect(mean(polar(mild), ({ biome }) => biome.ice)).toBeGreaterThan(0.95);
  // Only a polar summit is still cold enough for snow.
  expect(
    most(
      hot.filter(({ temperatureC }) => temperatureC < 10),
      ({ elevation }) => -elevation,
    ),
  ).toBeLessThan(-0.6);
  expect(
    most(
      hot.filter(({ temperatureC }) => temperatureC >= 10),
      ({ biome }) => biome.ice + biome.snow,
    ),
  ).toBeLessThan(0.05);
  expect(green(polar(warm))).toBeGreaterThan(0.2);
  expect(green(tropical(warm))).toBeLessThan(0.8 * green(tropical(mild)));
  expect(green(tropical(hot))).toBeLessThan(0.02);
  expect(mean(tropical(hot), ({ biome }) => biome.tropical)).toBeLessThan(0.05);
  expect(mean(tropical(hot), ({ temperatureC }) => temperatureC)).toBeGreaterThan(55);
});

test.each(['garden', 'island'])("shoreDistance on %s has the ground's sign, and is the distance", async (preset) => {
  const at = evenDirections(40_000);
  const points = await samplePlanet([], { preset, at });
  const { radiusKm } = await loadPreset(preset);
  expect(points.filter(({ elevation, shoreDistance }) => elevation * shoreDistance < 0)).toEqual([]);
  const isLand = points.map(({ elevation }) => elevation > 0);
  const errors = points
    .filter(({ index }) => index % 199 === 0)
    .map(({ index, shoreDistance }) => {
      const closeness = (other) =>
        [0, 1, 2].reduce((sum, axis) => sum + at[3 * index + axis] * at[3 * other + axis], 0);
      const nearest = most(points, (other) => (isLand[other.index] === isLand[index] ? -1 : closeness(other.index)));
      return Math.abs(Math.abs(shoreDistance) / radiusKm - Math.acos(nearest));
    });
  // The points lie 0.018 apart, and miss the smallest islands.
  expect(errors.sort((a, b) => a - b)[Math.floor(0.8 * errors.length)]).toBeLessThan(0.03);
});

test('with no sea, no place is near a shore', async () => {
  const points = await samplePlanet(['ocean=null'], { at: FEW });
  expect(most(points, ({ shoreDistance }) => -shoreDistance)).toBeCloseTo(-Math.PI * 12_000, 0);
});

test('a blank sea is warned of before the bake, and no built-in preset draws a warning', async () => {
  const warnings: string[] = [];
  await planBake({ set: ['continents=null'], onWarning: (line) => warnings.push(line) });
  expect(warnings.join('\n')).toMatch(/blank sea.*plates, mountains and erosion do nothing without continents/s);
  expect((await listPresets()).flatMap((preset) => idleLayerWarnings(preset))).toEqual([]);
});

test.each([
  ['plates', 'relief'],
  ['mountains', 'relief'],
  ['erosion', 'relief'],
  ['gullies', 'craters'],
  ['slopeStreaks', 'basalt'],
  ['hollows', 'relief'],
  ['rivers', 'basalt'],
  ['islands', 'continents'],
])('%s is said to do nothing beside %s, and does nothing', async (layer, other) => {
  const [bare, laden] = [{ [other]: {} }, { [other]: {}, [layer]: {} }];
  expect(idleLayerWarnings(await loadPreset(laden))).toEqual([expect.stringContaining(`${layer} does nothing`)]);
  const looks = async (preset) =>
    (await samplePlanet([], { preset, at: FEW, size: 8192 })).map(({ elevation, red }) => elevation + red);
  expect(await looks(laden)).toEqual(await looks(bare));
});
