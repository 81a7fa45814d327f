import { describe, expect, test } from 'vitest';
import { Random } from '../../src/noise/random.js';
import { accumulate, routeWater } from '../../src/simulation/erosion/drainage.js';
import { rainDroplets } from '../../src/simulation/erosion/droplets.js';
import { fillLakes } from '../../src/simulation/erosion/lakes.js';
import { cutValleys } from '../../src/simulation/erosion/stream-power.js';
import { drownCoasts } from '../../src/simulation/erosion/subsidence.js';
import { widenValleys } from '../../src/simulation/erosion/widen-valleys.js';
import { facePoint } from '../../src/sphere/cube.js';
import { shareUnder } from '../../src/sphere/filters.js';
import { most } from '../field/sample.js';
import { angleBetween, CORNER, cone, directionOf, everywhere, grid, heightsFrom, nodes } from './terrains.js';

const erode = (uplift, runoff = everywhere(1)) => {
  const heights = uplift.slice();
  cutValleys(grid, heights, 3, { uplift, runoff, strength: 1.3, creep: 0.3 });
  return heights;
};
const sum = (values) => values.reduce((total, value) => total + value, 0);

describe.each([
  ['a rough island on a cube corner', () => cone(CORNER, 1, 0.08)],
  ['an eroded island on a pole', () => erode(cone([0, 1, 0], 1.2, 0.01))],
  ['a level plain', () => heightsFrom(([x]) => (x > 0 ? 0.1 : -0.1))],
])('on %s', (_, make) => {
  test.each([0.001, 1])('every river runs downhill to the sea or a lake, with a runoff of %d', (runoff) => {
    const heights = make();
    const { drainage, lakeDepths } = fillLakes(grid, heights, everywhere(runoff));
    const placed = new Set(nodes.filter((node) => heights[node] <= 0 || lakeDepths[node] > 0));
    for (const node of drainage.order) {
      const below = drainage.receivers[node];
      if (placed.has(below) && heights[below] <= heights[node] && grid.distance(node, below) < 2 * grid.spacing)
        placed.add(node);
    }
    expect(placed.size).toBe(grid.nodeCount);
  });

  test('all the rain arrives', () => {
    const heights = make();
    const discharge = accumulate(grid, routeWater(grid, heights), everywhere(1));
    const fallen = sum(grid.areas.filter((_, node) => heights[node] > 0));
    expect(sum(discharge.filter((_, node) => heights[node] <= 0)) / fallen).toBeCloseTo(1, 3);
  });
});

test('a closed basin overflows in a wet climate, and keeps a smaller, lower lake in a dry one', () => {
  const lake = (runoff) => {
    const heights = heightsFrom((direction) => 0.3 - 0.6 * Math.abs(angleBetween(direction, CORNER) - 0.4));
    const { lakeDepths, drainage } = fillLakes(grid, heights, everywhere(runoff));
    const wet = nodes.filter((node) => lakeDepths[node] > 0);
    expect(new Set(wet.map((node) => heights[node])).size).toBe(1);
    return { size: wet.length, level: heights[wet[0]], drains: wet.every((node) => drainage.receivers[node] !== node) };
  };
  const [wet, dry] = [lake(4), lake(0.2)];
  expect([wet.drains, dry.drains]).toEqual([true, false]);
  expect(dry.size).toBeLessThan(wet.size / 5);
  expect(dry.level).toBeLessThan(wet.level);
});

test('more rain cuts deeper, and no coast moves', () => {
  const uplift = cone(CORNER, 1, 0.01);
  const [dry, wet] = [0.05, 2].map((runoff) => erode(uplift, everywhere(runoff)));
  const lost = (heights) => sum(uplift) - sum(heights);
  expect(lost(wet)).toBeGreaterThan(2 * lost(dry));
  expect(nodes.filter((node) => wet[node] > 0 !== uplift[node] > 0)).toEqual([]);
});

test('the banks of a valley retreat in lowlands but not in ranges, and its floor stays above the sea', () => {
  const retreat = (level) => {
    const before = heightsFrom(([x, y]) => (x < 0 ? -0.1 : Math.abs(y) < grid.spacing / 2 ? level / 2 : level));
    const heights = before.slice();
    const land = nodes.filter((node) => before[node] > 0);
    widenValleys(grid, heights, Int32Array.from(land));
    expect(most(land, (node) => -heights[node])).toBeLessThan(-0.499 * level);
    return most(land, (node) => before[node] - heights[node]) / level;
  };
  expect(retreat(0.02)).toBeGreaterThan(0.25);
  expect(retreat(0.8)).toBeLessThan(0.03);
});

describe('droplets', () => {
  const summit = [0.6, 0, 0.8];
  const before = cone(summit, 0.45, 0.002);
  const faceOf = (node) => facePoint(...directionOf(node))[0];
  const sources = Int32Array.from(nodes.filter((node) => angleBetween(directionOf(node), summit) < 0.08));
  const rain = (seed) => {
    const heights = before.slice();
    rainDroplets(grid, heights, sources, 300, new Random(seed));
    return heights.map((height, node) => height - before[node]);
  };
  const changes = rain(1);

  test('conserve mass, and move it downhill', () => {
    const moved = sum(changes.map(Math.abs));
    expect(moved).toBeGreaterThan(0.5);
    expect(Math.abs(sum(changes)) / moved).toBeLessThan(1e-4);
    expect(sum(changes.map((change, node) => change * before[node]))).toBeLessThan(-0.05 * moved);
  });

  test('cross face edges', () => {
    expect(new Set([...sources].map(faceOf))).toEqual(new Set([4]));
    const beyond = nodes.filter((node) => directionOf(node)[0] > directionOf(node)[2] + 0.1);
    expect(most(beyond, (node) => changes[node])).toBeGreaterThan(0.001);
  });

  test('follow their seed', () => {
    expect(rain(1)).toEqual(changes);
    expect(rain(2)).not.toEqual(changes);
  });
});

test('coasts drown until the sea has its share', () => {
  const heights = cone(CORNER, 1.2, 0.01);
  drownCoasts(grid, heights, everywhere(0.05), 0.72);
  expect(shareUnder(grid, heights, 0)).toBeCloseTo(0.72, 3);
});
