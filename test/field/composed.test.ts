/** Layers from one kind of body work on another. */
import { expect, test } from 'vitest';
import { landOf, mean, samplePlanet } from './sample.js';

test.each([
  ['verdance', 0.35],
  ['moon', 0.7],
])('a sea fills the low ground of %s to a share of %f', async (preset, share) => {
  const [dry, flooded] = [await samplePlanet([], { preset }), await samplePlanet([`ocean.share=${share}`], { preset })];
  expect(Math.abs(mean(flooded, ({ elevation }) => elevation < 0) - share)).toBeLessThan(0.01);
  expect(Math.abs(mean(flooded, ({ biome }) => biome.water) - share)).toBeLessThan(0.015);
  const heightsUnder = (isSea) => dry.filter((_, i) => flooded[i].elevation < 0 === isSea).map((at) => at.elevation);
  expect(Math.max(...heightsUnder(true))).toBeLessThan(Math.min(...heightsUnder(false)) + 1e-4);
});

test('a flooded desert planet given a climate has rain, plants and rivers', async () => {
  const land = landOf(await samplePlanet(['ocean.share=0.5', 'climate={}', 'rivers={}'], { preset: 'verdance' }));
  expect(mean(land, ({ vegetation }) => vegetation)).toBeGreaterThan(0.1);
  expect(mean(land, ({ rivers }) => rivers)).toBeGreaterThan(0);
  for (const { biome } of land.slice(0, 500)) expect(Object.values(biome).reduce((a, b) => a + b)).toBeCloseTo(1, 4);
});

test('craters dent an ocean world and leave it its continents', async () => {
  const [plain, cratered] = [await samplePlanet(), await samplePlanet(['craters={}'])];
  const pairs = plain.map(({ elevation }, i) => [elevation, cratered[i].elevation]);
  expect(mean(pairs, ([before, after]) => after < before - 0.005)).toBeGreaterThan(0.01);
  expect(mean(pairs, ([before, after]) => before > 0 === after > 0)).toBeGreaterThan(0.85);
});
