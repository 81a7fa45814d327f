import { expect, it } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { float } from '../../src/graph/scalar.js';
import { koppenCause } from '../../src/modules/covers/climate/koppen.js';
import { landOf, mean, samplePlanet } from '../field/sample.js';

function classify([mean, warmest, coldest, rain, summer, winter]: number[], isLand = true) {
  const normals = {
    meanC: float(mean),
    warmestC: float(warmest),
    coldestC: float(coldest),
    rainfall: float(rain),
    driestQuarter: float(Math.min(summer, winter)),
    summerExcess: float(summer - winter),
  };
  return koppenCause(normals, float(Number(isLand)).gt(0));
}

const { classes } = classify([0, 0, 0, 0, 0, 0]);

// Mean, warmest and coldest °C; metres of rain; the shares of it in summer and in winter.
it.each([
  ['Af', [27, 28, 26, 2.3, 0.22, 0.3]],
  ['Am', [27, 29, 25, 2.6, 0.5, 0.04]],
  ['Aw', [27, 29, 24, 1.1, 0.6, 0.02]],
  ['BWh', [22, 29, 14, 0.03, 0.05, 0.6]],
  ['BSk', [10, 23, -1, 0.36, 0.35, 0.1]],
  ['Csa', [16, 25, 8, 0.75, 0.08, 0.36]],
  ['Cfb', [11, 19, 5, 0.62, 0.24, 0.26]],
  ['Cfa', [12, 25, -2.5, 1, 0.28, 0.2]],
  ['Dfa', [12, 25, -3.5, 1, 0.28, 0.2]],
  ['Dwb', [3, 21, -18, 0.55, 0.65, 0.03]],
  ['Dfd', [-10, 19, -41, 0.25, 0.45, 0.12]],
  ['ET', [-11, 5, -26, 0.12, 0.5, 0.1]],
  ['EF', [-50, -28, -60, 0.03, 0.25, 0.25]],
])('classifies %s', (expected, normals) => {
  const kernel = new Kernel(compileKernel({ index: classify(normals).value }));
  expect(classes[evaluateAt(kernel, Float32Array.of(0, 0, 1), 0.01).index[0]]).toBe(expected);
});

it('gives Pelagia every group on land and none at sea', async () => {
  const points = await samplePlanet();
  expect(points.filter(({ elevation, koppen }) => (classes[koppen] === null) !== elevation <= 0).length).toBe(0);
  for (const group of 'ABCDE') {
    const share = mean(landOf(points), ({ koppen }) => classes[koppen][0] === group);
    expect(share).toBeGreaterThan(0.03);
    expect(share).toBeLessThan(0.45);
  }
});

it('follows the preset: a cold world has more sea ice, and a rainless one is all desert', async () => {
  const [usual, cold, dry] = await Promise.all(
    [[], ['climate.meanTemperatureC=0'], ['climate.rainfall=0']].map((set) => samplePlanet(set)),
  );
  expect(mean(cold, ({ seaIce }) => seaIce)).toBeGreaterThan(2 * mean(usual, ({ seaIce }) => seaIce));
  expect(landOf(dry).every(({ koppen }) => /^(BW|E)/.test(classes[koppen]))).toBe(true);
});

it.each([5, 70913])('leaves no open water where the year is bitterly cold, beside land, on seed %d', async (seed) => {
  const points = await samplePlanet([], { seed });
  const bitter = points.filter(({ elevation, temperatureC }) => elevation < 0 && temperatureC < -12.5);
  expect(bitter.length).toBeGreaterThan(30);
  expect(bitter.filter(({ seaIce }) => seaIce < 0.5).length).toBe(0);
});
