/** Faults common in planet generators that a small bake cannot show: those of large sizes, poles and other engines. */
import { describe, expect, test, vi } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { inspect, listPresets, loadSampler } from '../../src/index.js';
import { makeField } from '../../src/modules/make-field.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { directionOf, FACES, mean, openWorld, unit } from '../bake/baked-world.js';
import { mockWorld } from '../bake/mock-world.js';
import { findSeams } from '../bake/seams.js';
import { scratch } from '../scratch.js';
import { quickBake } from '../worlds.js';

const LARGEST = 8192;
const TEXEL = 2 / LARGEST;
const EVERYWHERE = evenDirections(4000);
const SIGNS = [-1, 1];

/** Every scalar that a map can hold, at the footprint of the largest bake. */
async function fieldOf(preset) {
  const { ground, albedo, roughness, causes } = await makeField({ ...preset, worldCells: 96 }, 7, { detail: 'coarse' });
  const outputs = { red: albedo.x, green: albedo.y, blue: albedo.z, roughness, ...ground?.biomes };
  if (ground) outputs.elevation = ground.elevation;
  for (const [name, { kind, value }] of Object.entries(causes)) if (kind !== 'vector') outputs[`cause ${name}`] = value;
  const kernel = new Kernel(compileKernel(outputs));
  return (directions) => evaluateAt(kernel, Float32Array.from(directions), footprintOf(LARGEST));
}

const rangeOf = (values) => Math.max(...values) - Math.min(...values);

/** Each line is eight samples in a row, with the place under test between the middle two. */
const lineThrough = (point, across, spacing = TEXEL) =>
  Array.from({ length: 8 }, (_, i) => unit(point.map((value, axis) => value + (i - 3.5) * spacing * across[axis])));
const turned = (vector, turn) => vector.map((_, axis) => vector[(axis + turn) % 3]);

const PLACES = {};
for (const a of SIGNS) {
  for (const b of SIGNS) {
    for (const turn of [0, 1, 2]) {
      PLACES[`edge ${turned([a, b, 0], turn)}`] = Array.from({ length: 64 }, (_, i) =>
        lineThrough(turned([a, b, (i + 0.5) / 32 - 1], turn), turned([a, -b, 0], turn)),
      );
    }
  }
}
for (const point of [
  [0, 1, 0],
  [0, -1, 0],
  ...SIGNS.flatMap((x) => SIGNS.flatMap((y) => SIGNS.map((z) => [x, y, z]))),
]) {
  PLACES[`${point[0] ? 'corner' : 'pole'} ${point}`] = Array.from({ length: 16 }, (_, i) => {
    const [x, z] = [Math.cos((Math.PI * i) / 16), Math.sin((Math.PI * i) / 16)];
    // One point may lie on the steepest part of a smooth slope. That flattens at closer range, and a tear does not.
    return lineThrough(point, [x, -(x * point[0] + z * point[2]) / point[1], z], TEXEL / 48);
  });
}

/** Where the step across a place is well above the steps beside it. One level in 255 is allowed for rounding. */
function findSteps(field) {
  const ranges = Object.fromEntries(Object.entries(field(EVERYWHERE)).map(([name, values]) => [name, rangeOf(values)]));
  return Object.entries(PLACES).flatMap(([place, lines]) =>
    Object.entries(field(lines.flat(2))).flatMap(([name, values]) => {
      const step = (line, i) => Math.abs(values[8 * line + i + 1] - values[8 * line + i]);
      // The median, since a coast or a crater's rim may cross any one line there.
      const excesses = lines.map((_, line) => step(line, 3) - 2 * Math.max(...[0, 1, 5, 6].map((i) => step(line, i))));
      const median = excesses.sort((a, b) => a - b)[lines.length / 2];
      return median > ranges[name] / 255 + 1e-6 ? [`${name} at ${place}`] : [];
    }),
  );
}

test('the search for steps finds a raised face and a torn pole', () => {
  const made = (value) => (xyz) => ({
    made: Array.from({ length: xyz.length / 3 }, (_, i) => value(...xyz.slice(3 * i, 3 * i + 3))),
  });
  expect(findSteps(made((x, y) => x + y))).toEqual([]);
  expect(findSteps(made((x, y, z) => y + 0.02 * Number(x > Math.max(Math.abs(y), Math.abs(z)))))).toContain(
    'made at edge 1,1,0',
  );
  expect(findSteps(made((x, _, z) => x / Math.hypot(x, z)))).toEqual(['made at pole 0,1,0', 'made at pole 0,-1,0']);
});

/** The language leaves the last bit of these to the engine. */
const INEXACT = 'sin cos tan asin acos atan atan2 sinh cosh tanh exp expm1 log log2 log10 log1p pow cbrt hypot';

describe.each(await listPresets())('$name', (preset) => {
  let made: ReturnType<typeof fieldOf>;
  const usual = () => (made ??= fieldOf(preset));

  test(`has no step at an edge, a corner or a pole at ${LARGEST}`, async () => {
    expect(findSteps(await usual())).toEqual([]);
  });

  test('is the same planet on an engine that rounds otherwise', async () => {
    const expected = (await usual())(EVERYWHERE);
    const other = Object.defineProperties({}, Object.getOwnPropertyDescriptors(Math));
    for (const name of INEXACT.split(' ')) {
      const real = Math[name];
      other[name] = (...args) => {
        const value = real(...args);
        return Number.isInteger(value) ? value : value * (1 - Number.EPSILON);
      };
    }
    vi.stubGlobal('Math', other);
    const field = await fieldOf(preset).finally(vi.unstubAllGlobals);
    for (const [name, values] of Object.entries(field(EVERYWHERE))) {
      const error = mean(values.map((value, i) => Math.abs(value - expected[name][i])));
      expect(error, name).toBeLessThanOrEqual(rangeOf(expected[name]) / 2550);
    }
  });
});

test('a face of many bands and tiles holds its heights in every one, with no terraces', async () => {
  const size = 2048;
  const preset = { relief: {}, worldCells: 96 };
  const without = ['albedo', 'roughness', 'normal', 'biomes', 'meshes', 'preview'];
  const { folder } = await quickBake({ preset, size, without, out: scratch() });
  const [world, { field }] = [openWorld(folder), await loadSampler(folder)];
  // Every row and every column of every face.
  const texels = FACES.flatMap((face) => Array.from({ length: size }, (_, y) => [face, (y * 389) % size, y]));
  const directions = texels.flatMap((texel) => directionOf(texel, size));
  const [elevations] = field.sample(directions, ['elevation'], footprintOf(size));
  const { minKm, maxKm } = world.manifest.maps.height;
  const stepKm = (maxKm - minKm) / 65535;
  expect(texels.filter((texel, i) => Math.abs(world.heightKm(texel) - elevations[i] * maxKm) > stepKm)).toEqual([]);
  expect(new Set(texels.map((texel) => world.heightKm(texel))).size).toBeGreaterThan(2000);
  expect(findSeams(world.map('height')).seams).toEqual([]);
});

test.each([
  [1024, []],
  [4096, [expect.stringMatching(/too heavy for phones, with \d+ MB of GPU memory/)]],
])('inspect says whether textures of %i suit a phone', async (size, warnings) => {
  const faces = FACES.map((face) => `maps/albedo/${face}.png`);
  const files = mockWorld(Object.fromEntries(faces.map((path) => [path, ''])));
  const manifest = { ...JSON.parse(files['manifest.json']), maps: { albedo: { size, faces } } };
  const report = await inspect(scratch({ ...files, 'manifest.json': JSON.stringify(manifest) }));
  expect(report.warnings).toEqual(warnings);
});
