/** Each kind on ground that nothing is simulated for. */
import { describe, expect, test } from 'vitest';
import { compileKernel, compilePrecise } from '../../src/graph/compile.js';
import { Kernel } from '../../src/graph/kernel.js';
import { Random } from '../../src/noise/random.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { disc, groundOf, mean, ring, spread, towards } from './ground.js';

const BODY = { radiusKm: 1000, terrainAmplitude: 0.02, relief: { height: 0.03 } };
const bare = await groundOf(BODY);
const withFeatures = (features, body = BODY) => groundOf({ ...body, features });
const changeIn =
  (ground) =>
  (directions, footprint = 1e-3) => {
    const before = bare.read(directions, 'elevation', footprint);
    return ground.read(directions, 'elevation', footprint).map((after, index) => after - before[index]);
  };

/** Both poles, the date line, a cube's corner, and one small enough to stand in. */
const PLACES = [
  [[90, 0], 80],
  [[-90, 45], 30],
  [[10, 180], 50],
  [[35.26, 45], 120],
  [[-20, -70], 0.2],
];

/** Each is given the mean change of elevation on a circle of so many radii. */
const PROFILES = {
  land: (at) => [at(0) > 0, at(0.6) > 0.8 * at(0), at(1.5) < 0.1 * at(0)],
  sea: (at) => [at(0) < 0, at(0.6) < 0.8 * at(0), at(1.5) > 0.1 * at(0)],
  range: (at) => [at(0.1) > at(0.7), at(0.7) > 0.05 * at(0.1), at(1.6) < 0.1 * at(0.1)],
  volcano: (at) => [at(0.25) > at(0), at(0.25) > at(0.6), at(0.75) > 0.2 * at(0.25), at(1.4) < 0.15 * at(0.25)],
  crater: (at) => [at(0.3) < 0, at(1.05) > 0, at(1.05) > at(0.9), at(1.05) > at(1.25)],
  canyon: (at) => [at(0.1) < 0, at(0.5) < 0.5 * at(0.1), at(1.4) > 0.15 * at(0.1)],
};

describe.each([...Object.keys(PROFILES), 'flat'])('%s', async (kind) => {
  const ground = await withFeatures(PLACES.map(([at, radiusKm]) => ({ kind, at, radiusKm })));
  const change = changeIn(ground);

  test.each(PLACES)('lies at %j with a radius of %f km', (at, radiusKm) => {
    const radius = radiusKm / BODY.radiusKm;
    const around = (radii) => change(ring(at, radii * radius), radius / 40);
    if (kind === 'flat') {
      const [before, after] = [bare, ground].map(({ read }) => read(disc(at, 0.98 * radius), 'elevation', radius / 40));
      expect(spread(after)).toBeLessThan(0.01 * spread(before));
      expect(Math.abs(mean(after) - mean(before))).toBeLessThan(0.2 * spread(before));
    } else expect(PROFILES[kind]((radii) => mean(around(radii)))).not.toContain(false);
    expect(Math.max(...around(kind === 'canyon' ? 3.5 : 2.05).map(Math.abs))).toBe(0);
  });
});

test('a path is followed over a pole and the date line, with no step in the ground', async () => {
  const paths = [
    [
      [70, 10],
      [70, -170],
    ],
    [
      [-10, 160],
      [0, 179],
      [-15, -165],
    ],
  ];
  const change = changeIn(await withFeatures(paths.map((path) => ({ kind: 'range', path, radiusKm: 40 }))));
  const along = [
    [70, 10],
    [82, 10],
    [90, 0],
    [76, -170],
    [-5.2, 169.5],
    [0, 179],
    [-1, -180],
    [-15, -165],
  ];
  for (const at of along) expect(mean(change(disc(at, 0.02))), `${at}`).toBeGreaterThan(0.15);
  expect(
    change(
      [
        [70, 100],
        [70, -80],
        [-8, 0],
      ].map(towards),
    ),
  ).toEqual([0, 0, 0]);

  for (const at of [
    [90, 0],
    [0, 179],
    [-15, -165],
  ]) {
    const heights = change(ring(at, 0.03, 20_000), 1e-4);
    expect(Math.max(...heights.slice(1).map((height, index) => Math.abs(height - heights[index])))).toBeLessThan(0.002);
  }
});

test('a path of craters is a row of them', async () => {
  const change = changeIn(
    await withFeatures([
      {
        kind: 'crater',
        path: [
          [0, 0],
          [0, 20],
        ],
        radiusKm: 20,
      },
    ]),
  );
  const heights = change(Array.from({ length: 400 }, (_, step) => towards([0, step / 20])));
  const floors = heights.filter((height, step) => height < -0.06 && heights[step - 1] >= -0.06);
  expect(floors.length).toBeGreaterThan(7);
});

test('strength scales a feature, and 0 leaves it out', async () => {
  const heights = [];
  for (const strength of [0, 0.5, 1]) {
    const ground = await withFeatures([{ kind: 'volcano', at: [5, 5], radiusKm: 20, strength }]);
    heights.push(mean(changeIn(ground)(ring([5, 5], 0.006))));
  }
  expect(heights[0]).toBe(0);
  expect(heights[1] / heights[2]).toBeCloseTo(0.5, 1);
});

test('a feature stands on those before it, and on land that is listed after it', async () => {
  const features = [
    { kind: 'crater', at: [0, 0], radiusKm: 60 },
    { kind: 'flat', at: [0, 1.2], radiusKm: 3 },
    { kind: 'land', at: [0, 0], radiusKm: 300 },
  ];
  const site = disc([0, 1.2], 0.003);
  const [level, floor] = [await withFeatures(features), await withFeatures(features.toSpliced(1, 1))].map(({ read }) =>
    read(site),
  );
  expect(spread(level)).toBeLessThan(0.01 * spread(floor));
  expect(Math.abs(mean(level) - mean(floor))).toBeLessThan(0.3 * spread(floor));
});

test('adding a feature changes no other', async () => {
  const range = {
    kind: 'range',
    path: [
      [0, 0],
      [10, 30],
    ],
    radiusKm: 30,
  };
  const [alone, second] = [
    await withFeatures([range]),
    await withFeatures([
      {
        ...range,
        path: [
          [-50, 90],
          [-60, 120],
        ],
      },
      range,
    ]),
  ];
  expect(second.read(disc([5, 15], 0.1))).toEqual(alone.read(disc([5, 15], 0.1)));
});

test('the ground of a feature is smooth underfoot on a large planet', async () => {
  const kinds = ['volcano', 'crater', 'canyon', 'range', 'land'];
  const features = kinds.map((kind, index) => ({ kind, at: [30, 20 * index], radiusKm: 5 }));
  const { field } = await withFeatures(features, { ...BODY, radiusKm: 12_000 });
  const kernel = new Kernel(compilePrecise({ elevation: field.ground.elevation }));
  for (const { kind, at } of features) {
    // Steps of 10 cm, across the wall or flank.
    const walk = ring(at, 3.4 / 12_000, 213_000).slice(0, 300);
    const [heights] = kernel.samplePrecisely(walk.flat(), ['elevation'], 5e-8);
    const bends = heights.slice(2).map((height, step) => Math.abs(height - 2 * heights[step + 1] + heights[step]));
    expect(Math.max(...bends) * 0.02 * 12e6, kind).toBeLessThan(0.03);
  }
});

test('later landforms find a slope that is a number where paths and centres meet at a pole', async () => {
  const features = [
    {
      kind: 'volcano',
      path: [
        [90, 0],
        [35.26, -180],
        [90, 180],
      ],
      radiusKm: 8085.5,
      strength: 1e-12,
    },
    { kind: 'canyon', at: [-90, 180], radiusKm: 515, strength: 0.01 },
  ];
  const { field } = await groundOf({ extends: 'any-world', features }, { seed: 42, detail: 'coarse' });
  const [[red]] = new Kernel(compileKernel({ red: field.albedo.x })).sample(towards([-90, 0]), ['red'], 1e-6);
  expect(red).toBeGreaterThan(0);
});

test('a thousand are each where they were put', async () => {
  const random = new Random(9);
  const directions = evenDirections(1000);
  const features = Array.from({ length: 1000 }, (_, index) => {
    const [x, y, z] = directions.subarray(3 * index);
    const at = [Math.asin(y), Math.atan2(x, z)].map((angle) => (angle * 180) / Math.PI);
    return { kind: index % 2 ? 'crater' : 'volcano', at, radiusKm: random.between(10, 25) };
  });
  const change = changeIn(await withFeatures(features));
  const misplaced = features.filter(({ kind, at }) => mean(change(ring(at, 0.003, 4))) < 0 !== (kind === 'crater'));
  expect(misplaced).toEqual([]);
});
