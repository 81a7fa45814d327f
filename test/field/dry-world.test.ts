import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { placeShields, volcanoes } from '../../src/modules/landforms/volcanoes.js';
import { layoutOf } from '../../src/modules/patterns/layout.js';
import { TROUGH, traceOldValleys } from '../../src/simulation/valleys/old-valleys.js';
import { blankWorld } from '../../src/simulation/world.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { latticeOf } from '../../src/sphere/lattice.js';
import { bodyIn, mean, most, samplePlanet } from './sample.js';

const LAYERS = `relief basins dichotomy volcanoes canyons wrinkleRidges grabens mesas valleys craters detail
  basalt dust dunes slopeStreaks polarCaps`;
const only = (...kept) => LAYERS.split(/\s+/).flatMap((name) => (kept.includes(name) ? [] : [`${name}=null`]));
const verdance = (set, options = {}) => samplePlanet(set, { preset: 'verdance', ...options });
const bodyOf = async (seed) => bodyIn({ ...blankWorld(await loadPreset('verdance', [])), seed });

const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
const step = (from, way, by) => from.map((part, axis) => part + way[axis] * by);
const line = (from, way, spacing, count) => Array.from({ length: count }, (_, i) => step(from, way, i * spacing));
const directions = (points) => Float32Array.from(points.flat());
const rises = (points) => points.slice(1).map((point, i) => point.elevation - points[i].elevation);
const brightness = ({ red, green, blue }) => (red + green + blue) / 3;

describe.each([3, 8])('Verdance, seed %i', (seed) => {
  test('has low young plains, dark and bright provinces, frost only at the poles, and summits in the air', async () => {
    const points = await verdance([], { seed });
    const where = (cause) => points.filter((point) => point[cause] > 0.7);
    const highlands = points.filter(({ lowlands, volcanic }) => lowlands + volcanic < 0.1);
    const cratered = (point) => Math.abs(point.craters);
    expect(mean(where('lowlands'), (p) => p.elevation)).toBeLessThan(mean(highlands, (p) => p.elevation) - 0.15);
    expect(mean(where('lowlands'), cratered)).toBeLessThan(0.6 * mean(highlands, cratered));
    expect(mean(where('basalt'), brightness)).toBeLessThan(0.7 * mean(where('dust'), brightness));
    expect(where('frost').length).toBeGreaterThan(300);
    expect(most(where('frost'), ({ latitude }) => -Math.abs(latitude))).toBeLessThan(-60);
    expect(most(points, ({ elevation }) => elevation) * 0.02 * 13600).toBeLessThan(200);
  });

  test('sinks a caldera into the summit of every shield', async () => {
    const body = await bodyOf(seed);
    const shields = placeShields(body, body.settings(volcanoes));
    const transects = shields.flatMap(({ centre, radius }) =>
      line(centre, unit(cross(centre, [0, 1, 0])), radius / 40, 51),
    );
    const points = await verdance(only('dichotomy', 'volcanoes'), { seed, at: directions(transects) });
    expect(shields).toHaveLength(6);
    for (let i = 0; i < points.length; i += 51) {
      const heights = points.slice(i, i + 51).map(({ elevation }) => elevation);
      const rim = Math.max(...heights);
      expect(points[i].caldera).toBeGreaterThan(0.9);
      expect(heights.indexOf(rim)).toBeLessThan(14);
      expect((rim - heights[0]) / (rim - heights[50])).toBeGreaterThan(0.08);
      expect(heights[0]).toBeGreaterThan(heights[50]);
    }
  });

  test('cuts canyons down, near the equator, and leaves the ground around them alone', async () => {
    const points = await verdance(only('canyons'), { seed });
    const floor = points.filter(({ canyon }) => canyon > 0.99);
    expect(floor.length).toBeGreaterThan(20);
    expect(mean(floor, ({ elevation }) => elevation)).toBeLessThan(-0.29);
    expect(most(floor, ({ latitude }) => Math.abs(latitude))).toBeLessThan(35);
    expect(most(points, ({ canyon, elevation }) => (canyon === 0 ? Math.abs(elevation) : 0))).toBe(0);
  });
});

describe('dunes', () => {
  async function transect(turned, size) {
    const axis = layoutOf(await bodyOf(5)).windAxis.parts.map(({ node }) => node.value);
    const first = unit(cross(axis, [1, 0, 0]));
    const starts = [first, cross(axis, first), first.map((part) => -part)];
    const at = directions(starts.flatMap((from) => line(from, turned ? axis : cross(axis, from), 1e-4, 1000)));
    const points = await verdance([...only('dunes'), 'dunes.coverage=1'], { at, size });
    return rises(points).filter((_, i) => i % 1000 !== 999);
  }

  test('lie across the wind, with a short slip face downwind, no steeper than 40 degrees', async () => {
    const [along, across] = [await transect(false, 4096), await transect(true, 4096)];
    expect(mean(along, Math.abs)).toBeGreaterThan(2 * mean(across, Math.abs));
    expect(mean(along, (rise) => rise > 0)).toBeGreaterThan(0.6);
    expect(mean(along, (rise) => (Math.abs(rise) * 0.02) / 1e-4 > 0.84)).toBeLessThan(0.005);
  });

  test('stay off the polar frost', async () => {
    const points = await verdance([...only('dunes', 'polarCaps'), 'dunes.coverage=1']);
    const frosted = points.filter(({ frost }) => frost > 0.5);
    expect(frosted.length).toBeGreaterThan(300);
    expect(most(frosted, ({ dunes }) => dunes)).toBe(0);
  });

  test('are gone before a map has fewer than three texels to a dune', async () => {
    expect(most(await transect(false, 1950), Math.abs)).toBe(0);
  });
});

test("leaves a height map's elevation alone, and paints no landform that is not in it", async () => {
  const fieldOf = async (set) => buildField({ ...blankWorld(await loadPreset('verdance', set)), importedPixel: 0.003 });
  const [bare, full] = [await fieldOf(only()), await fieldOf(['craters=null', 'detail=null'])];
  const kernel = new Kernel(compileKernel({ change: full.ground.elevation.sub(bare.ground.elevation) }));
  expect(most([...evaluateAt(kernel, evenDirections(5000), 0.003).change], Math.abs)).toBe(0);
  expect(Object.keys(full.causes)).toEqual(expect.arrayContaining(['dust', 'basalt', 'frost']));
  for (const cause of ['lowlands', 'volcanic', 'canyon']) expect(full.causes).not.toHaveProperty(cause);
});

test.each([
  ['wrinkleRidges', 1],
  ['grabens', -1],
  ['valleys', -1],
])('draws %s as thin lines that move the ground one way', async (layer, way) => {
  const points = await verdance(only(layer), { size: 2048 });
  const drawn = points.filter((point) => point[layer] > 0.3);
  expect(drawn.length).toBeGreaterThan(20);
  expect(drawn.length).toBeLessThan(0.15 * points.length);
  expect(most(drawn, ({ elevation }) => -way * elevation)).toBeLessThan(-0.004);
});

test('dry valleys lie on wet ground, fall all the way, and join', () => {
  const grid = latticeOf(48);
  const each = (value) =>
    new Float32Array(grid.nodeCount).map((_, n) => value(...grid.directions.subarray(3 * n, 3 * n + 3)));
  const ground = {
    heights: each((x, y, z) => 0.3 * y + 0.02 * Math.sin(9 * x) * Math.cos(13 * z)),
    swells: each(() => 0),
    wet: each((_x, _y, z) => Number(z > 0)),
  };
  const { values } = traceOldValleys(grid, ground, 0.04).troughs;
  const troughs = Array.from({ length: values.length / TROUGH.length - 1 }, (_, index) =>
    Object.fromEntries(TROUGH.map((key, part) => [key, values[TROUGH.length * index + part]])),
  );
  expect(most(troughs, ({ z }) => -z)).toBeLessThan(grid.spacing / 2);
  expect(most(troughs, ({ fall }) => -fall)).toBeLessThanOrEqual(0);
  const below = troughs.map(({ x, y, z, stepX, stepY, stepZ }) =>
    troughs.find(
      (next) => Math.abs(x + stepX - next.x) + Math.abs(y + stepY - next.y) + Math.abs(z + stepZ - next.z) < 1e-5,
    ),
  );
  expect(mean(below, Boolean)).toBeGreaterThan(0.9);
  const steps = troughs.map(({ headFloor, fall }, i) => (below[i] ? below[i].headFloor - headFloor + fall : 0));
  expect(most(steps, Math.abs)).toBeLessThan(1e-6);
  // Each junction is one trough fewer below than above.
  expect(new Set(below).size).toBeLessThan(0.85 * troughs.length);
});

test('darkens only steep slopes with streaks', async () => {
  const points = await verdance(only('canyons', 'slopeStreaks'), { size: 32768 });
  const streaked = points.filter(({ slopeStreaks }) => slopeStreaks > 0);
  expect(streaked.length).toBeGreaterThan(5);
  // They start at 0.12 of the slope without its roughness, which makes the measured one a little more or less.
  expect(mean(streaked, ({ slope }) => slope > 0.12)).toBeGreaterThan(0.9);
  expect(most(streaked, ({ slope }) => -slope)).toBeLessThan(-0.08);
});
