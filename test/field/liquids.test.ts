import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { LIQUIDS, liquidOf, rainOf } from '../../src/format/liquids.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { input } from '../../src/graph/scalar.js';
import { makeField } from '../../src/modules/make-field.js';
import { blackBodyBrightness, blackBodyColor } from '../../src/modules/patterns/incandescence.js';
import { srgbFromLinear } from '../../src/shading/srgb.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean, most } from './sample.js';

const DIRECTIONS = evenDirections(6000);
const HILLS = { radiusKm: 2000, worldCells: 96, relief: {} };

async function sample(preset, set = []) {
  const field = await makeField(await loadPreset(preset, set, { seed: 31 }), 31, { detail: 'coarse' });
  const { ground, emission, causes, albedo } = field;
  const wanted = {
    elevation: ground.elevation,
    liquid: ground.liquid?.share,
    ...ground.biomes,
    ...Object.fromEntries(['meltC', 'seams', 'rivers', 'lakes'].map((name) => [name, causes[name]?.value])),
    red: albedo.x,
    blue: albedo.z,
    luminance: emission?.light.dot([0.2126, 0.7152, 0.0722]),
    glow: emission?.light.x,
  };
  const outputs = Object.fromEntries(Object.entries(wanted).filter(([, value]) => value));
  const planes = Object.entries(evaluateAt(new Kernel(compileKernel(outputs)), DIRECTIONS, footprintOf(2048)));
  const points = Array.from({ length: DIRECTIONS.length / 3 }, (_, index) =>
    Object.fromEntries(planes.map(([name, plane]) => [name, plane[index]])),
  );
  return { field, points, sea: points.filter(({ elevation }) => elevation < -0.01) };
}

test('a black body has the known colours and brightness', () => {
  const kelvin = input('x');
  const { x, y, z } = blackBodyColor(kelvin);
  const kernel = new Kernel(compileKernel({ r: x, g: y, b: z, bright: blackBodyBrightness(kelvin, 1000) }));
  const known = { 1500: [255, 106, 0], 2000: [255, 141, 21], 5800: [255, 241, 235], 30000: [162, 187, 255] };
  const at = Object.keys(known).flatMap((k) => [Number(k), 0, 0]);
  const { r, g, b, bright } = evaluateAt(kernel, at, 0);
  for (const [index, bytes] of Object.values(known).entries()) {
    for (const [part, plane] of [r, g, b].entries()) {
      expect(Math.abs(255 * srgbFromLinear(plane[index]) - bytes[part])).toBeLessThan(6);
    }
  }
  expect(bright[1] / 170_000).toBeCloseTo(1, 1);
});

test('water is the liquid of a preset that names none, and the rain beside lava', () => {
  for (const ocean of [null, {}, { liquid: 'of a later version' }]) expect(liquidOf({ ocean })).toBe(LIQUIDS.water);
  expect(rainOf({ ocean: { liquid: 'lava' } })).toBe(LIQUIDS.water);
  expect(rainOf({ ocean: { liquid: 'methane' } })).toBe(LIQUIDS.methane);
});

describe.each(['water', 'methane', 'lava'])('%s', (liquid) => {
  test("fills the sea and the rivers, as the biome 'water'", async () => {
    const ocean = { liquid, share: 0.3, meltC: 1700 };
    const { field, points, sea } = await sample({ ...HILLS, ocean, rivers: { width: 5 } });
    expect(field.ground.liquid.kinds).toEqual([liquid]);
    expect(most(points, (point) => Math.abs(point.water - point.liquid))).toBeLessThan(1e-5);
    expect(mean(sea, (point) => point.liquid)).toBeGreaterThan(0.6);
    const rivers = points.filter((point) => point.rivers > 0.6 && point.elevation > 0.01);
    expect(rivers.length).toBeGreaterThan(5);
    expect(mean(rivers, (point) => point.liquid)).toBeGreaterThan(0.5);
    expect(mean(rivers, (point) => point.glow ?? 0) > 0.5).toBe(liquid === 'lava');
    expect(mean(sea, (point) => point.blue - point.red) > 0).toBe(liquid === 'water');
  });
});

test.each([
  ['water', -60, 1],
  ['methane', -150, 0],
  ['methane', -215, 1],
])('a sea of %s at %d °C has a share of ice near %d', async (liquid, meanTemperatureC, share) => {
  const { sea } = await sample({ ...HILLS, ocean: { liquid }, climate: { meanTemperatureC, tiltDeg: 0 } });
  expect(Math.abs(mean(sea, (point) => point.ice) - share)).toBeLessThan(0.2);
});

test('lava below its freezing point is all crust', async () => {
  const { sea } = await sample({ ...HILLS, ocean: { liquid: 'lava', meltC: 780 } });
  expect(most(sea, (point) => point.liquid)).toBe(0);
  expect(mean(sea, (point) => point.lava)).toBeCloseTo(1);
});

test('a lava world is brighter where hotter, and lights the ground near its melt', async () => {
  const { field, points, sea } = await sample('lava-world', ['worldCells=96']);
  const byHeat = sea.toSorted((a, b) => a.meltC - b.meltC);
  expect(
    most(
      byHeat.slice(1).map((point, at) => byHeat[at].luminance - point.luminance),
      (fall) => fall,
    ),
  ).toBeLessThan(1e-4);
  expect(byHeat.at(-1).luminance).toBeGreaterThan(100 * byHeat[0].luminance);
  expect(most(points, (point) => point.glow)).toBeLessThanOrEqual(Math.fround(field.emission.intensity));

  const land = points.filter(({ elevation }) => elevation > 0.002);
  expect(mean(land, (point) => point.seams)).toBeGreaterThan(0.01);
  const solid = land.filter((point) => point.seams === 0);
  const glowOf = (low, high) =>
    mean(
      solid.filter(({ elevation }) => elevation > low && elevation < high),
      (point) => point.glow,
    );
  expect(glowOf(0, 0.02)).toBeGreaterThan(2 * glowOf(0.2, 1));
});
