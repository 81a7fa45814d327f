import { beforeAll, describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compilePrecise } from '../../src/graph/compile.js';
import { sampleLinear } from '../../src/graph/grid.js';
import { Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { fractal } from '../../src/noise/fractal.js';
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
  const [structure, glacial] = ['structure', 'glacial'].map((name) =>
    sampleLinear(world.valleys.country[name], inputPlace().direction),
  );
  const outputs = {
    height: ground.elevation,
    river: causes.rivers.value,
    lake: causes.lakes.value,
    structure,
    glacial,
  };
  kernel = new Kernel(compilePrecise(outputs, ['height']));
});

/** The outputs at `count` places, each so many radians east and north of `middle`. */
function around(middle, count, offsetOf, footprint, outputs = ['height'], field = kernel) {
  const [east, north] = tangentsAt(middle);
  const placeAt = (index) => along(along(middle, east, offsetOf(index)[0]), north, offsetOf(index)[1]);
  const directions = new Float64Array(3 * count);
  for (let index = 0; index < count; index++) directions.set(placeAt(index), 3 * index);
  return {
    planes: field.samplePrecisely(directions, outputs, footprint),
    placeAt: (index) => toUnit(placeAt(index), 'a place'),
  };
}

const SIDE = 64;
const tile = (middle, spacing, field = kernel) =>
  around(
    middle,
    SIDE * SIDE,
    (cell) => [(cell % SIDE) * spacing, Math.floor(cell / SIDE) * spacing],
    spacing,
    ['height'],
    field,
  ).planes[0];
const INNER = Array.from({ length: SIDE * SIDE }, (_, cell) => cell).filter((cell) =>
  [cell % SIDE, Math.floor(cell / SIDE)].every((at) => at > 0 && at < SIDE - 1),
);

/** Places on land, spread over the globe, of which `keep` holds. */
function places(count, keep = () => true) {
  const directions = evenDirections(6000);
  const [height, lake, structure, glacial] = kernel.sample(
    directions,
    ['height', 'lake', 'structure', 'glacial'],
    CELL / 4,
  );
  const kept = [...height.keys()].filter(
    (i) => height[i] > 0.004 && !lake[i] && keep({ structure: structure[i], glacial: glacial[i] }),
  );
  expect(kept.length).toBeGreaterThanOrEqual(count);
  return Array.from({ length: count }, (_, k) => [
    ...directions.slice(3 * kept[Math.floor((k * kept.length) / count)]).subarray(0, 3),
  ]);
}
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The mean depth of the water that a tile's hollows would hold, in the mean rise from one sample to the next. */
function ponding(heights) {
  const levels = heights.slice();
  for (const cell of INNER) levels[cell] = Infinity;
  for (let [isFalling, cells] = [true, INNER]; isFalling; cells = cells.toReversed()) {
    isFalling = false;
    for (const cell of cells) {
      let rim = Infinity;
      for (const step of [1, SIDE, SIDE + 1, SIDE - 1]) rim = Math.min(rim, levels[cell + step], levels[cell - step]);
      isFalling ||= Math.max(rim, heights[cell]) < levels[cell];
      levels[cell] = Math.min(levels[cell], Math.max(rim, heights[cell]));
    }
  }
  return (
    mean(INNER, (cell) => levels[cell] - heights[cell]) /
    mean(INNER, (cell) => Math.abs(heights[cell + 1] - heights[cell]))
  );
}

test.each([8e-4, 1e-4, 2.4e-5, 5e-6])('ground at %f radii a sample drains, where noise would hold ponds', (spacing) => {
  const noise = new Kernel(
    compilePrecise({ height: fractal(inputPlace(), new Random(1), { frequency: 0.02 / spacing, octaves: 6 }) }),
  );
  const [ours, noisy] = [kernel, noise].map((field) =>
    median(places(11).map((middle) => ponding(tile(middle, spacing, field)))),
  );
  expect(ours).toBeLessThan(0.05 * noisy);
});

test('slopes face no way more than another, along the grid or across it', () => {
  const facings = Array(8).fill(0);
  const random = new Random(1);
  for (let tried = 0; tried < 60; tried++) {
    // Near the middle of the four faces on the equator, east and north are the grid's own rows and columns.
    const turn = (tried * Math.PI) / 2 + random.between(-0.25, 0.25);
    const middle = toUnit([Math.sin(turn), random.between(-0.25, 0.25), Math.cos(turn)], 'a place');
    // The samples' own rows would favour themselves, so they are turned at random.
    const twist = random.between(0, Math.PI);
    const [cos, sin] = [Math.cos, Math.sin].map((wave) => (wave(twist) * CELL) / 8);
    const offsetOf = (cell) => [
      cos * (cell % SIDE) - sin * Math.floor(cell / SIDE),
      sin * (cell % SIDE) + cos * Math.floor(cell / SIDE),
    ];
    const [heights] = around(middle, SIDE * SIDE, offsetOf, CELL / 8).planes;
    for (const cell of INNER.filter((cell) => heights[cell] > 0)) {
      const [right, up] = [1, SIDE].map((step) => heights[cell + step] - heights[cell - step]);
      if (right || up) facings[Math.round(((Math.atan2(up, right) + twist) * 16) / Math.PI + 32) % 8]++;
    }
  }
  expect(Math.max(...facings) / Math.min(...facings)).toBeLessThan(1.2);
});

test('the ground has no step in it, at poles, edges and corners too', () => {
  const awkward = [
    [0, 1, 0],
    [0, -1, 0],
    [1, 0.3, 1],
    [-1, 1, 0.4],
    [0.2, -1, 1],
    [1, 1, 1],
    [-1, 1, 1],
    [1, -1, -1],
    [-1, -1, 1],
  ];
  const lines = [...awkward.map((place) => toUnit(place, 'a place')), ...places(30)].map((middle) => {
    const line = (from, count, step) =>
      around(from, count, (i) => [0.8 * (i - count / 2) * step, 0.6 * (i - count / 2) * step], FINEST);
    const bends = ({ planes: [heights] }) =>
      heights.map((height, i) => Math.abs((heights[i - 1] + heights[i + 1]) / 2 - height) || 0);
    // A step is as high in strides of a centimetre as in those of two metres, and a crease is not.
    const far = line(middle, 3000, 2 / RADIUS_M);
    const sharpest = bends(far).reduce((best, bend, i, all) => (bend > all[best] ? i : best), 0);
    return METRES_UP * most([...bends(line(far.placeAt(sharpest), 500, 0.01 / RADIUS_M))], (bend) => bend);
  });
  expect(Math.max(...lines)).toBeLessThan(0.05);
});

/** Follows water downhill from a wet place. False if it comes to a dry end, or to one with no lower water about. */
function runsOn(start, startHeight) {
  let [here, height, reach] = [start, startHeight, 20 / RADIUS_M];
  for (let step = 0; step < 60; step++) {
    const next = [1, 3, 9].reduce((found, times) => {
      if (found) return found;
      const count = 64 * times;
      const ring = (i) => [Math.cos, Math.sin].map((wave) => times * reach * wave((2 * Math.PI * i) / count));
      const {
        planes: [heights, river, lake],
        placeAt,
      } = around(here, count, ring, FINEST, ['height', 'river', 'lake']);
      const wet = [...heights.keys()].filter((i) => river[i] > 0.3 || lake[i] > 0 || heights[i] <= 0);
      const lowest = wet.reduce((best, i) => (heights[i] < heights[best] ? i : best), wet[0]);
      return (
        heights[lowest] < height && {
          here: placeAt(lowest),
          height: heights[lowest],
          share: wet.length / count,
          isStill: lake[lowest] > 0,
        }
      );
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
      const {
        planes: [heights, river],
        placeAt,
      } = around(middle, 4000, (i) => [(5 * i) / RADIUS_M, 0], footprint, ['height', 'river']);
      return [...river.keys()]
        .filter((i) => river[i] > 0.9 && river[i - 1] <= 0.9)
        .map((i) => ({
          place: placeAt(i),
          height: heights[i],
          width: 5 * river.subarray(i).findIndex((share) => share <= 0.9),
        }));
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
  const slopesIn = (heights) =>
    INNER.map((cell) => [1, SIDE].map((step) => heights[cell + step] - heights[cell - step]));
  const describe = (keep) => {
    const heights = places(15, keep).map((middle) => tile(middle, CELL / 20));
    const tiles = heights.map(slopesIn);
    return {
      // A plateau is smooth but for its canyons, and folds all run one way.
      contrast: median(
        heights
          .map((each) =>
            INNER.map((cell) =>
              Math.abs(each[cell + 1] + each[cell - 1] + each[cell + SIDE] + each[cell - SIDE] - 4 * each[cell]),
            ).sort((a, b) => a - b),
          )
          .map((bends) => bends[Math.floor(0.97 * bends.length)] / bends[bends.length >> 1]),
      ),
      grain: median(
        tiles.map(
          (slopes) =>
            Math.hypot(
              mean(slopes, ([x, y]) => x * x - y * y),
              mean(slopes, ([x, y]) => 2 * x * y),
            ) / mean(slopes, ([x, y]) => x * x + y * y),
        ),
      ),
    };
  };
  const [plateau, folds, hills] = [
    ({ structure }) => structure > 0.95,
    ({ structure }) => structure < -0.9,
    ({ structure, glacial }) => structure === 0 && glacial === 0,
  ].map(describe);
  expect(plateau.contrast).toBeGreaterThan(1.5 * hills.contrast);
  expect(folds.grain).toBeGreaterThan(1.5 * hills.grain);
});
