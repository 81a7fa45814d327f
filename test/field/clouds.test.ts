import { describe, expect, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { storeGrid } from '../../src/graph/grid.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { cloudCover } from '../../src/modules/skies/clouds/clouds.js';
import { nearestCyclone } from '../../src/modules/skies/clouds/cyclones.js';
import { windStorms } from '../../src/modules/skies/clouds/storms.js';
import { forecast, WEATHER_CELLS } from '../../src/modules/skies/clouds/weather.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { CubeGrid } from '../../src/sphere/grid.js';
import { bodyIn, mean, most } from './sample.js';

const DIRECTIONS = evenDirections(60_000);
const GRID = new CubeGrid(32);
const SEEDS = [1, 2, 3];

const gridOf = (valueAt) =>
  storeGrid(
    GRID,
    Array.from({ length: GRID.nodeCount }, (_, node) => valueAt(...GRID.directions.subarray(3 * node, 3 * node + 3))),
  );
const OPEN_SEA = { inland: gridOf(() => -1) };

function sample(outputs, footprint = 0.002) {
  const values = evaluateAt(new Kernel(compileKernel(outputs)), DIRECTIONS, footprint);
  return Array.from({ length: DIRECTIONS.length / 3 }, (_, i) => {
    const [x, y, z] = DIRECTIONS.subarray(3 * i, 3 * i + 3);
    const point = { x, y, z, latitude: (Math.asin(Math.abs(y)) * 180) / Math.PI };
    for (const name in values) point[name] = values[name][i];
    return point;
  });
}

async function sky(seed, { set = [], setting = OPEN_SEA, footprint = 0.002 } = {}) {
  const preset = await loadPreset('pelagia', set);
  const weather = forecast(setting, new Random(seed), preset.clouds, WEATHER_CELLS.coarse);
  return sample({ cloud: cloudCover(bodyIn({ preset, seed, grids: setting }), preset.clouds, weather) }, footprint);
}

const opacity = (points, where = (_point) => true) => mean(points.filter(where), ({ cloud }) => cloud);
const cover = (points) => mean(points, ({ cloud }) => cloud > 0.1);

/** East and poleward of a centre, in radians. */
function around(centre, { x, y, z }) {
  const across = Math.sqrt(1 - centre.y * centre.y);
  const toward = x * centre.x + y * centre.y + z * centre.z;
  const east = (x * centre.z - z * centre.x) / across;
  return { east, poleward: (Math.sign(centre.y) * (y - centre.y * toward)) / across, toward };
}

/** The bearing, anticlockwise from east, on which a ring about a centre has most of some value. */
function bearing(points, centre, radius, name) {
  let [sumEast, sumPoleward] = [0, 0];
  for (const point of points) {
    const { east, poleward, toward } = around(centre, point);
    if (toward < 0 || Math.abs(Math.hypot(east, poleward) / radius - 1) > 0.15) continue;
    sumEast += east * point[name];
    sumPoleward += poleward * point[name];
  }
  return Math.atan2(sumPoleward, sumEast);
}

describe.each(SEEDS)('seed %i', (seed) => {
  test('has a cloudy equator and storm tracks, with clearer subtropics between', async () => {
    const points = await sky(seed);
    const belt = (from, to) => opacity(points, ({ latitude }) => latitude >= from && latitude < to);
    expect(belt(0, 7)).toBeGreaterThan(1.5 * belt(14, 28));
    expect(belt(45, 65)).toBeGreaterThan(2 * belt(14, 28));
    expect(cover(points)).toBeGreaterThan(0.42);
    expect(cover(points)).toBeLessThan(0.62);
    expect(points.every(({ cloud }) => cloud >= 0 && cloud <= 1)).toBe(true);
  });

  test('winds storms anticlockwise in the north and clockwise in the south, with fronts trailing west', () => {
    const { band, drift } = windStorms(inputPlace().direction, new Random(seed), 2);
    const points = sample({ band, dx: drift.x, dy: drift.y, dz: drift.z });
    for (const side of [1, -1]) {
      const half = points.filter(({ y }) => y * side > 0);
      // The air came from `drift` away. Its spin points out of the planet where it turns anticlockwise.
      const spin = [
        mean(half, ({ y, z, dy, dz }) => z * dy - y * dz),
        mean(half, ({ x, z, dx, dz }) => x * dz - z * dx),
        mean(half, ({ x, y, dx, dy }) => y * dx - x * dy),
      ];
      const moved = (part) => mean(half, (point) => point[part] * Math.hypot(point.dx, point.dy, point.dz));
      const middle = ['x', 'y', 'z'].map(moved);
      expect(Math.sign(spin.reduce((total, part, axis) => total + part * middle[axis], 0))).toBe(side);

      const [x, y, z] = middle.map((part) => part / Math.hypot(...middle));
      const [inner, between, outer] = [0.17, 0.26, 0.4].map((radius) => bearing(half, { x, y, z }, radius, 'band'));
      // In two steps, since the band winds through half a turn in all.
      expect(Math.sin(inner - between)).toBeGreaterThan(0.3);
      expect(Math.sin(between - outer)).toBeGreaterThan(0.3);
      expect(Math.sin(outer)).toBeLessThan(0);
    }
  });

  test('forms a cyclone only at sea, in the tropics, wound the way its hemisphere turns', async () => {
    const preset = await loadPreset('pelagia', []);
    const over = (grids) => sample({ ...nearestCyclone(bodyIn({ preset, seed, grids }), 1) });
    expect(most(over({ inland: gridOf(() => 1) }), ({ hold }) => hold)).toBe(0);
    const storm = over(OPEN_SEA).filter(({ hold }) => hold > 0);
    const [x, y, z] = ['x', 'y', 'z'].map((part) => mean(storm, (point) => point[part]));
    expect(most(storm, ({ latitude }) => latitude)).toBeLessThan(34);
    const [inner, outer] = [0.065, 0.1].map((radius) => bearing(storm, { x, y, z }, radius, 'excess'));
    expect(Math.sin(inner - outer)).toBeGreaterThan(0);
  });
});

test('gathers over rainy land and leaves deserts clear', async () => {
  const land = (metres) => ({ inland: gridOf(() => 1), rainfall: gridOf(() => metres) });
  const skies = await Promise.all([0.1, 1, 2.5].map((metres) => sky(4, { setting: land(metres) })));
  const [desert, temperate, rainforest] = skies.map((points) => opacity(points, ({ latitude }) => latitude < 35));
  expect(desert).toBeLessThan(0.03);
  expect(temperate).toBeGreaterThan(2 * desert);
  expect(rainforest).toBeGreaterThan(1.5 * temperate);
});

test('coverage runs from a clear sky to an overcast one', async () => {
  for (const coverage of [0, 0.1, 0.3, 0.7, 0.9, 1]) {
    expect(Math.abs(cover(await sky(5, { set: [`clouds.coverage=${coverage}`] })) - coverage)).toBeLessThan(0.1);
  }
});

test('keeps its brightness as detail fades with the footprint', async () => {
  const [near, far] = await Promise.all([0.0002, 0.01].map((footprint) => sky(6, { footprint })));
  expect(Math.abs(opacity(near) - opacity(far))).toBeLessThan(0.03);
});

test('is baked by default, unless it is left out or the preset has none', async () => {
  const causes = async (options) => (await planBake(options)).causes;
  expect(await causes({})).toEqual(['clouds']);
  for (const options of [{ without: ['clouds'] }, { without: ['maps'] }, { set: ['clouds=null'] }]) {
    expect(await causes(options)).toEqual([]);
  }
});
