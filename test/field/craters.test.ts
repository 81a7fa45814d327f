import { describe, expect, test } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { float, int, select } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { pepper } from '../../src/modules/landforms/craters/bowls.js';
import { heightOf, strike, unscarred } from '../../src/modules/landforms/craters/impacts.js';
import { bombard, largestOf, siteAt } from '../../src/modules/landforms/craters/population.js';
import { REACH } from '../../src/modules/landforms/craters/profile.js';
import { secondaries } from '../../src/modules/landforms/craters/secondaries.js';
import { presetSchema } from '../../src/modules/preset.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean, samplePlanet } from './sample.js';

const settings = presetSchema.shape.craters.parse({ density: 1 });
const at = inputPlace();
const run = (outputs, points, footprint = 0) =>
  evaluateAt(new Kernel(compileKernel(outputs)), Float32Array.from(points), footprint);
const unit = (v) => v.map((part) => part / Math.sqrt(v.reduce((sum, x) => sum + x * x, 0)));
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

function ring(centre, angle, count) {
  const east = unit(cross(centre, [0.6, 0.1, -0.3]));
  const north = cross(centre, east);
  return Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count).flatMap((turn) =>
    centre.map(
      (part, axis) =>
        part * Math.cos(angle) + (east[axis] * Math.cos(turn) + north[axis] * Math.sin(turn)) * Math.sin(angle),
    ),
  );
}

/** Heights along the equator, after craters given as [longitude, diameter, age] have struck in that order. */
function section(list, longitudes) {
  const none = float(0);
  const impacts = list.reduce(
    (before, [longitude, diameter, age]) => {
      const distance = at.direction
        .sub([Math.sin(longitude), 0, Math.cos(longitude)])
        .length()
        .div(diameter / 2);
      const plain = {
        lobes: none,
        lumps: none,
        grooves: none,
        reach: REACH,
        footprint: at.footprint,
        rock: float(1),
        outward: vec3(0, 0, 0),
      };
      return strike(before, { ...plain, diameter: float(diameter), age: float(age), distance }, settings);
    },
    unscarred(float(1)),
  );
  return run(
    { height: heightOf(impacts) },
    longitudes.flatMap((angle) => [Math.sin(angle), 0, Math.cos(angle)]),
  ).height;
}

const bands = { knolls: float(0), hills: float(0), hummocks: float(0), rubble: float(0) };
const population = (layer, step = 1.35) =>
  bombard(
    at,
    new Random(3),
    unscarred(float(1)),
    { from: 0, to: 0, share: 1, step, largest: 0.1, smallest: 1e-3, room: REACH, reach: REACH, bands },
    layer,
  );

describe('a lone crater', () => {
  test.each([0.2, 0.9, 3, 7])('%f transition diameters wide follows the law within 20%', (size) => {
    const diameter = size * settings.transition;
    const law = (power) => settings.depth * settings.transition * (size < 1 ? size : Math.exp(power * Math.log(size)));
    const [floor, rim, near, far, beyond] = section(
      [[0, diameter, 0]],
      [size < 1 ? 0 : 0.35, 1, 1.2, 1.4, REACH + 0.01].map((r) => (r * diameter) / 2),
    );
    const rimLaw = 0.2 * law(0.4);
    expect(floor).toBeLessThan(0);
    for (const ratio of [(rim - floor) / law(0.3), rim / rimLaw, (near * 1.728) / rimLaw, (far * 2.744) / rimLaw]) {
      expect(Math.abs(ratio - 1)).toBeLessThan(0.2);
    }
    expect(beyond).toBe(0);
  });

  test.each([0.5, 3])('%f transition diameters wide has a knife-edged rim until it wears', (size) => {
    const diameter = size * settings.transition;
    /** The change of slope across the crest, within a fiftieth of the radius. */
    const bend = (age: number) => {
      const radii = Array.from({ length: 41 }, (_, i) => 0.8 + i / 100);
      const heights = section(
        [[0, diameter, age]],
        radii.map((r) => (r * diameter) / 2),
      );
      const top = heights.indexOf(Math.max(...heights));
      return (2 * heights[top] - heights[top - 2] - heights[top + 2]) / (0.01 * diameter);
    };
    expect(bend(0)).toBeGreaterThan(0.6);
    expect(bend(0.8)).toBeLessThan(0.25 * bend(0));
  });

  test('has a peak only when it is large, and is shallower when old', () => {
    const [small, large] = [0.005, 0.05].map((diameter) => section([[0, diameter, 0]], [0, 0.17 * diameter]));
    expect(small[0]).toBeLessThan(small[1]);
    expect(large[0]).toBeGreaterThan(0.8 * large[1]);
    expect(section([[0, 0.005, 1]], [0])[0] / small[0]).toBeCloseTo(1 - settings.wear, 1);
  });
});

test('a young crater erases an old rim, whichever is struck first', () => {
  const [old, young] = [
    [0, 0.04, 0.5],
    [0.028, 0.04, 0.01],
  ];
  const [oldRim] = section([old], [0.0205]);
  const [floor] = section([young], [0.0205]);
  expect(oldRim).toBeGreaterThan(2e-4);
  for (const order of [
    [old, young],
    [young, old],
  ]) {
    expect(Math.abs(section(order, [0.0205])[0] - floor)).toBeLessThan(0.05 * oldRim);
  }
});

test.each([
  ['the north pole', [0, 1, 0]],
  ['the south pole', [0, -1, 0]],
  ['a cube corner', unit([1, 1, 1])],
  ['a cube edge', unit([-1, 0, 1])],
])('craters near %s are whole circles', (_, place) => {
  let seen = 0;
  for (const frequency of [2.6, 7.3, 41]) {
    const point = at.direction.scale(frequency);
    const { inBall, exists, centre, reach: held } = siteAt(point, float(frequency), int(7), float(1));
    const reach = select(inBall.and(exists), held, 0);
    const outputs = { reach, x: centre.x, y: centre.y, z: centre.z, distance: point.sub(centre).length() };
    const found = run(
      outputs,
      [0.3, 0.8, 1.4].flatMap((cells) => ring(place, cells / frequency, 6)),
    );
    found.reach.forEach((cells, i) => {
      if (cells === 0) return;
      seen++;
      const edge = ring(unit([found.x[i], found.y[i], found.z[i]]), 2 * Math.asin((0.499 * cells) / frequency), 24);
      const around = run(outputs, edge);
      expect(new Set(around.reach)).toEqual(new Set([cells]));
      for (const distance of around.distance) expect(distance / cells).toBeCloseTo(0.998, 3);
    });
  }
  expect(seen).toBeGreaterThan(8);
});

const SMALL = { largest: 0.01, smallest: 3e-5, chance: () => 1, groundAge: float(1), metre: 1e-7 };
const bowls = pepper(at, new Random(3), SMALL, settings);
const PARENT = { centre: unit([1, 2, 3]) as [number, number, number], radius: 0.02, age: 0 };
const thrown = secondaries(at, [PARENT], float(1), settings);

test('bowls know their own slope', () => {
  const count = 4000;
  const points = Array.from({ length: count }, (_, i) => [Math.sin(i * 5e-5), 0, Math.cos(i * 5e-5)]);
  const { height, x, z } = run({ height: bowls.height, x: bowls.slope.x, z: bowls.slope.z }, points.flat(), 1e-3);
  const pairs = points.slice(1, -1).map(([sin, , cos], i) => ({
    told: x[i + 1] * cos - z[i + 1] * sin,
    found: (height[i + 2] - height[i]) / 1e-4,
  }));
  const error = mean(pairs, ({ told, found }) => Math.abs(told - found));
  expect(error).toBeLessThan(0.25 * mean(pairs, ({ found }) => Math.abs(found)));
});

test.each([
  ['large craters', heightOf(population(settings))],
  ['bowls', bowls.height],
])('no cell edge leaves a step among %s', (_, ground) => {
  const count = 200_000;
  const { height } = run({ height: ground }, ring(unit([1, 2, 3]), 1.5, count), 1e-3);
  const steepest = height.reduce((most, value, i) => Math.max(most, Math.abs(value - height.at(i - 1))), 0);
  expect(steepest / ((2 * Math.PI) / count)).toBeGreaterThan(0.3);
  expect(steepest / ((2 * Math.PI) / count)).toBeLessThan(2.5);
});

test('lava buries older bowls by its depth, and leaves no cliff at its shore', () => {
  // The shore is the equator, and the ground rises by 1 in 20 to the north.
  const flood = { age: 0, freeboard: at.direction.y.mul(0.05) };
  const flooded = pepper(at, new Random(3), { ...SMALL, flood }, settings).height;
  const row = (y: number) =>
    run(
      { flooded, dry: bowls.height },
      Array.from({ length: 4000 }, (_, i) => unit([Math.sin(i / 700), y, Math.cos(i / 700)])).flat(),
      5e-4,
    );
  const [deep, wet, dry, high] = [-0.05, -2e-6, 2e-6, 0.1].map(row);
  expect(mean([...deep.flooded], Math.abs)).toBeLessThan(0.002 * mean([...deep.dry], Math.abs));
  expect(high.flooded).toEqual(high.dry);
  expect(Math.max(...wet.flooded.map((height, i) => Math.abs(height - dry.flooded[i]))) / 4e-6).toBeLessThan(2);
});

describe('secondaries', () => {
  const ringAt = (radii: number, count = 3000) =>
    run({ thrown }, ring(PARENT.centre, radii * PARENT.radius, count), 1e-4).thrown;
  const dug = (radii: number[]) =>
    mean(
      radii.flatMap((r) => [...ringAt(r)]),
      (height) => height < 0,
    );

  test('lie in a ring beyond the rim, and thin out across it', () => {
    expect(dug([0.5, 1, 5.5, 7])).toBe(0);
    expect(dug([2, 2.3, 2.6, 2.9])).toBeGreaterThan(Math.max(0.03, 2 * dug([4.4, 4.6, 4.8])));
  });

  test('lie in chains that point back at their parent', () => {
    const [step, count] = [0.15, 1200];
    let [along, across] = [0, 0];
    for (let radii = 2; radii < 4; radii += 0.05) {
      const [here, beyond] = [radii, radii + step].map((r) => ringAt(r, count));
      const aside = Math.round((step / radii / (2 * Math.PI)) * count);
      for (const [i, height] of here.entries()) {
        along += Number(height < 0 && beyond[i] < 0);
        across += Number(height < 0 && here[(i + aside) % count] < 0);
      }
    }
    expect(along).toBeGreaterThan(1.5 * across);
  });

  test('end in no step, at the edge of a group or of a bin', () => {
    for (const radii of [1.7, 2.5, 3.6, 5]) {
      const heights = ringAt(radii, 30_000);
      const steepest = heights.reduce((most, value, i) => Math.max(most, Math.abs(value - heights.at(i - 1))), 0);
      expect(steepest / ((2 * Math.PI * radii * PARENT.radius) / 30_000)).toBeLessThan(2);
    }
  });

  test('have parents that are really there', () => {
    const young = {
      from: 0,
      to: 0.2,
      share: 0.3,
      step: 2,
      largest: 0.1,
      smallest: 0.02,
      room: REACH,
      reach: REACH,
      bands,
    };
    const parents = largestOf(new Random(3), young, settings);
    const { pits } = bombard(at, new Random(3), unscarred(float(1)), young, settings);
    const depths = run(
      { pits },
      parents.flatMap(({ centre }) => centre),
    ).pits;
    expect(parents.length).toBeGreaterThan(40);
    expect(mean([...depths], (depth) => depth > 5e-4)).toBeGreaterThan(0.9);
  });
});

test.each([1.6, 2, 2.4])('counts follow a slope of %f', (slope) => {
  const { rims, rimsBySize } = population({ ...settings, slope, density: 0.04, transition: 0.01 }, 1.1);
  const sizes = run({ diameter: rimsBySize.div(rims.add(1e-20)) }, evenDirections(150_000), 3e-4).diameter;
  // A sample finds a crater in proportion to its area.
  const count = (from) => sizes.reduce((sum, d) => (d > from && d < 3 * from ? sum + 1 / (d * d) : sum), 0);
  expect(Math.abs(Math.log(count(0.002) / count(0.02)) / Math.LN10 - slope)).toBeLessThan(0.2);
});

describe.each(['moon', 'astra'])('%s', (preset) => {
  test('has its features, and plains that are lower and less cratered', async () => {
    const points = await samplePlanet([], { preset, size: 4096 });
    const features = ['basins', 'rays', 'ejecta', 'hills', 'hummocks', 'rubble'];
    for (const cause of preset === 'astra' ? [...features, 'scarps', 'hollows'] : features) {
      expect(
        mean(points, (point) => point[cause] > 0.3),
        cause,
      ).toBeGreaterThan(1e-4);
    }
    const [plains, highlands] = [1, 0].map((share) => points.filter((point) => point.plains === share));
    expect(plains.length / points.length).toBeGreaterThan(0.08);
    expect(mean(plains, (point) => point.elevation)).toBeLessThan(mean(highlands, (point) => point.elevation) - 0.1);
    const cratering = (ground) => mean(ground, (point) => Math.abs(point.craters));
    expect(cratering(plains)).toBeLessThan(0.5 * cratering(highlands));
    expect(points.filter((point) => point.hollows > 0 && point.craterFloors === 0)).toEqual([]);
  });
});
