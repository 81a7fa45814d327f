import { beforeAll, describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compilePrecise } from '../../src/graph/compile.js';
import { sampleLinear } from '../../src/graph/grid.js';
import { Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { along, tangentsAt, toUnit } from '../../src/sampling/place.js';
import { simulateWorld } from '../../src/simulation/simulate.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean, most } from './sample.js';

// Half of Pelagia's size and cells, so that its valleys are as many metres across. Most of it is land.
const [RADIUS_M, CELLS] = [6e6, 192];
const METRES_UP = 0.018 * RADIUS_M;
const [CELL, FINEST] = [Math.PI / 2 / CELLS, 0.5 / RADIUS_M];
let kernel = null;

beforeAll(async () => {
  const set = ['radiusKm=6000', `worldCells=${CELLS}`, 'ocean.share=0.25', 'climate.model=noise', 'foliage=null'];
  const world = await simulateWorld(await loadPreset('pelagia', set), 3);
  const { ground, causes } = buildField(world);
  const [structure, glacial] = ['structure', 'glacial'].map((name) => sampleLinear(world.valleys.country[name], inputPlace().direction));
  const outputs = { height: ground.elevation, river: causes.rivers.value, lake: causes.lakes.value, structure, glacial };
  kernel = new Kernel(compilePrecise(outputs, ['height']));
});

/** The outputs at `count` places, each so many radians east and north of `middle`. */
function around(middle, count, offsetOf, footprint, outputs = ['height']) {
  const [east, north] = tangentsAt(middle);
  const placeAt = (index) => along(along(middle, east, offsetOf(index)[0]), north, offsetOf(index)[1]);
  const directions = new Float64Array(3 * count);
  for (let index = 0; index < count; index++) directions.set(placeAt(index), 3 * index);
  return { planes: kernel.samplePrecisely(directions, outputs, footprint), placeAt: (index) => toUnit(placeAt(index), 'a place') };
}

const SIDE = 64;
const tile = (middle, spacing) => around(middle, SIDE * SIDE, (cell) => [(cell % SIDE) * spacing, Math.floor(cell / SIDE) * spacing], spacing).planes[0];
const INNER = Array.from({ length: SIDE * SIDE }, (_, cell) => cell).filter((cell) => [cell % SIDE, Math.floor(cell / SIDE)].every((at) => at > 0 && at < SIDE - 1));

/** Places on land, spread over the globe, of which `keep` holds. */
function places(count, keep = () => true) {
  const directions = evenDirections(6000);
  const [height, lake, structure, glacial] = kernel.sample(directions, ['height', 'lake', 'structure', 'glacial'], CELL / 4);
  const kept = [...height.keys()].filter((i) => height[i] > 0.004 && !lake[i] && keep({ structure: structure[i], glacial: glacial[i] }));
  expect(kept.length).toBeGreaterThanOrEqual(count);
  return Array.from({ length: count }, (_, k) => [...directions.slice(3 * kept[Math.floor((k * kept.length) / count)]).subarray(0, 3)]);
}
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

test.each([8e-4, 1e-4, 2.4e-5, 5e-6])('ground at %f radii a sample is valleys, with hardly a hollow', (spacing) => {
  const tiles = places(11).map((middle) => tile(middle, spacing));
  const shareOf = (isOne) => median(tiles.map((heights) => mean(INNER, (cell) => isOne((step) => heights[cell] < Math.min(heights[cell + step], heights[cell - step])))));
  const steps = [1, SIDE, SIDE + 1, SIDE - 1];
  const [troughs, hollows] = [shareOf((isUnder) => steps.some(isUnder)), shareOf((isUnder) => steps.every(isUnder))];
  expect(troughs).toBeGreaterThan(0.15);
  // In fractal noise, one sample in eight that lies in a trough lies in a hollow.
  expect(hollows / troughs).toBeLessThan(0.02);
});

test('slopes face no way more than another, along the grid or across it', () => {
  const facings = Array(8).fill(0);
  const random = new Random(1);
  for (let tried = 0; tried < 60; tried++) {
    // Near the middle of the four faces on the equator, east and north are the grid's own rows and columns.
    const turn = (tried * Math.PI) / 2 + random.between(-0.25, 0.25);
    const heights = tile(toUnit([Math.sin(turn), random.between(-0.25, 0.25), Math.cos(turn)], 'a place'), CELL / 8);
    for (const cell of INNER.filter((cell) => heights[cell] > 0)) {
      const [right, up] = [1, SIDE].map((step) => heights[cell + step] - heights[cell - step]);
      if (right || up) facings[Math.round((Math.atan2(up, right) * 16) / Math.PI + 32) % 8]++;
    }
  }
  console.log(facings);
  expect(Math.max(...facings) / Math.min(...facings)).toBeLessThan(1.2);
});

test('the ground has no step in it, at poles, edges and corners too', () => {
  const awkward = [[0, 1, 0], [0, -1, 0], [1, 0.3, 1], [-1, 1, 0.4], [0.2, -1, 1], [1, 1, 1], [-1, 1, 1], [1, -1, -1], [-1, -1, 1]];
  const lines = [...awkward.map((place) => toUnit(place, 'a place')), ...places(30)].map((middle) => {
    const line = (from, count, step) => around(from, count, (i) => [0.8 * (i - count / 2) * step, 0.6 * (i - count / 2) * step], FINEST);
    const bends = ({ planes: [heights] }) => heights.map((height, i) => Math.abs((heights[i - 1] + heights[i + 1]) / 2 - height) || 0);
    // A step is as high in strides of a centimetre as in those of two metres, and a crease is not.
    const far = line(middle, 3000, 2 / RADIUS_M);
    const sharpest = bends(far).reduce((best, bend, i, all) => (bend > all[best] ? i : best), 0);
    const r= METRES_UP * most([...bends(line(far.placeAt(sharpest), 500, 0.01 / RADIUS_M))], (bend) => bend); if(r>.01)console.log(r,far.placeAt(sharpest));return r;
  });
  expect(Math.max(...lines)).toBeLessThan(0.03);
});

/** Follows water downhill from a wet place. False if it comes to a dry end, or to one with no lower water about. */
function runsOn(start, startHeight) {
  let [here, height, reach] = [start, startHeight, 20 / RADIUS_M];
  for (let step = 0; step < 60; step++) {
    const next = [1, 3, 9].reduce((found, times) => {
      if (found) return found;
      const count = 64 * times;
      const ring = (i) => [Math.cos, Math.sin].map((wave) => times * reach * wave((2 * Math.PI * i) / count));
      const { planes: [heights, river, lake], placeAt } = around(here, count, ring, FINEST, ['height', 'river', 'lake']);
      const wet = [...heights.keys()].filter((i) => river[i] > 0.3 || lake[i] > 0 || heights[i] <= 0);
      const lowest = wet.reduce((best, i) => (heights[i] < heights[best] ? i : best), wet[0]);
      return heights[lowest] < height && { here: placeAt(lowest), height: heights[lowest], share: wet.length / count, isStill: lake[lowest] > 0 };
    }, null);
    if (!next) return false;
    if (next.isStill || next.height <= 0) return true;
    ({ here, height } = next);
    reach *= next.share > 0.12 ? 1.4 : next.share < 0.05 ? 0.8 : 1;
  }
  return true;
}

describe('streams', () => {
  /** Where a line of 20 km from each of some places crosses water, and how wide that is in metres. */
  const crossings = (footprint) =>
    places(50).flatMap((middle) => {
      const { planes: [heights, river], placeAt } = around(middle, 4000, (i) => [(5 * i) / RADIUS_M, 0], footprint, ['height', 'river']);
      return [...river.keys()].filter((i) => river[i] > 0.9 && river[i - 1] <= 0.9).map((i) => ({ place: placeAt(i), height: heights[i], width: 5 * river.subarray(i).findIndex((share) => share <= 0.9) }));
    });

  test('run downhill and join, from brooks to rivers', () => {
    const found = crossings(FINEST);
    expect(found.length).toBeGreaterThan(60);
    expect(median(found.map(({ width }) => width))).toBeLessThan(30);
    expect(most(found, ({ width }) => width)).toBeGreaterThan(150);
    const followed = found.filter((_, index) => index % Math.ceil(found.length / 50) === 0);
    expect(mean(followed, ({ place, height }) => runsOn(place, height))).toBeGreaterThan(0.95);
  });
});

test('plateaus, folds and hills have ground of different kinds', () => {
  const slopesIn = (heights) => INNER.map((cell) => [1, SIDE].map((step) => heights[cell + step] - heights[cell - step]));
  const describe = (keep) => {
    const tiles = places(15, keep).map((middle) => slopesIn(tile(middle, CELL / 20)));
    return {
      // A plateau is level but for its canyons' walls, and folds all run one way.
      contrast: median(tiles.map((slopes) => slopes.map((slope) => Math.hypot(...slope)).sort((a, b) => a - b)).map((sizes) => sizes[Math.floor(0.97 * sizes.length)] / sizes[sizes.length >> 1])),
      grain: median(tiles.map((slopes) => Math.hypot(mean(slopes, ([x, y]) => x * x - y * y), mean(slopes, ([x, y]) => 2 * x * y)) / mean(slopes, ([x, y]) => x * x + y * y))),
    };
  };
  const [plateau, folds, hills] = [({ structure }) => structure > 0.95, ({ structure }) => structure < -0.9, ({ structure, glacial }) => structure === 0 && glacial === 0].map(describe);
  console.log(plateau,folds,hills);
  expect(plateau.contrast).toBeGreaterThan(1.5 * hills.contrast);
  expect(folds.grain).toBeGreaterThan(1.5 * hills.grain);
});
