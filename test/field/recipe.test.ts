/** What the phases promise of any landform, and what the one function that raises ground does. */
import { describe, expect, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { listPresets, openPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { loadSampler } from '../../src/index.js';
import { bell, defineLandform, float, fractal, pow, rgb } from '../../src/landform.js';
import { makeField } from '../../src/modules/make-field.js';
import { hasGround } from '../../src/modules/preset.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { paint, writePng } from '../import/images.js';
import { scratch } from '../scratch.js';
import { presetWorld } from '../worlds.js';
import { mean, most } from './sample.js';

const EVERYWHERE = evenDirections(20_000);

/** Samples a preset, with one more landform if `extra` has its phase and function. */
async function planet(source, { seed = 5, extra = undefined, imported = undefined } = {}) {
  const plugins = extra
    ? [{ name: 'test', kinds: [], landforms: [defineLandform({ name: 'extra', description: '', keys: {}, ...extra })] }]
    : [];
  const preset = (await openPreset(source, extra ? ['extra={}'] : [], plugins))(42);
  const { ground, causes, emission } = await makeField(preset, seed, { detail: 'coarse', plugins, imported });
  const outputs = {
    elevation: ground.elevation,
    surface: ground.surface,
    trees: ground.cover.trees ?? ground.surface,
    ...(emission && { glow: emission.light.x }),
  };
  for (const name of ['rivers', 'lakes', 'vegetation']) if (causes[name]) outputs[name] = causes[name].value;
  const kernel = new Kernel(compileKernel(outputs));
  return Object.assign(
    (directions = EVERYWHERE, footprint = footprintOf(1024)) => evaluateAt(kernel, directions, footprint),
    { preset },
  );
}

const pointAt = (directions, index) => [...directions.subarray(3 * index, 3 * index + 3)];
const indices = (values, test) => [...values.keys()].filter((index) => test(values[index], index));

/** Each direction, moved by `angle` toward the east or the north. */
function moved(directions, way, angle) {
  const result = directions.slice();
  for (let at = 0; at < directions.length; at += 3) {
    const [x, y, z] = [directions[at], directions[at + 1], directions[at + 2]];
    const ring = Math.hypot(x, z);
    const step = way === 'east' ? [z / ring, 0, -x / ring] : [(-y * x) / ring, ring, (-y * z) / ring];
    for (let axis = 0; axis < 3; axis++) result[at + axis] += angle * step[axis];
  }
  return result;
}

function correlation(a, b) {
  const [meanA, meanB] = [mean(a, Number), mean(b, Number)];
  const product = (x, meanX, y, meanY) => mean([...x.keys()], (i) => (x[i] - meanX) * (y[i] - meanY));
  return product(a, meanA, b, meanB) / Math.sqrt(product(a, meanA, a, meanA) * product(b, meanB, b, meanB));
}

test.each((await listPresets()).filter(hasGround))(
  'the slope of $name is that between its texels',
  async ({ name }) => {
    const { field, manifest } = await loadSampler((await presetWorld(name)).folder);
    const sample = (output, directions, footprint) => field.sample(directions, [output], footprint)[0];
    const { ocean, terrainAmplitude, figure } = manifest.preset;
    const land = indices(sample('elevation', EVERYWHERE, footprintOf(1024)), (height) => height > 0 || !ocean);
    const at = Float32Array.from(
      land.filter((_, i) => land.length < 4000 || i % 4 === 0).flatMap((i) => pointAt(EVERYWHERE, i)),
    );
    for (const footprint of [256, 1024, 16384].map(footprintOf)) {
      const [east, north] = ['east', 'north'].map((way) => {
        const [ahead, behind] = [1, -1].map((side) => sample('surface', moved(at, way, side * footprint), footprint));
        // Only a body that is far from round counts its own radius in the run.
        const run = (height) => 2 * footprint * (figure ? 1 + terrainAmplitude * height : 1);
        return ahead.map((height, i) => ((height - behind[i]) * terrainAmplitude) / run(height));
      });
      const [measured, slope] = [
        east.map((rise, i) => Math.hypot(rise, north[i])),
        sample('cause.slope', at, footprint),
      ];
      expect(correlation(measured, slope), `at ${footprint}`).toBeGreaterThan(0.9);
      expect(Math.abs(mean(slope, Number) / mean(measured, Number) - 1), `at ${footprint}`).toBeLessThan(0.2);
    }
  },
);

const swell = (phase) => ({
  phase,
  build: (body) => body.raise(fractal(body.at, body.random, { frequency: 1, octaves: 2 }).mul(0.4).add(0.1)),
});

test.each([
  ['a low hemisphere on continents', { extends: 'pelagia', dichotomy: {} }],
  [
    'every great landform on continents',
    { extends: 'garden', volcanoes: {}, basins: {}, canyons: {}, craters: {}, polarCaps: {} },
  ],
  [
    'lava over nearly all',
    { ocean: {}, continents: { plainHeight: 0 }, plains: { level: 1 }, dichotomy: { share: 0.95, depth: 1 } },
  ],
  ['a low hemisphere among islands', { extends: 'archipelago', dichotomy: {} }],
  ['no sea on rough, low plains', { ocean: { share: 0 }, continents: { plainHeight: 0 }, detail: { frequency: 5 } }],
  ['no land under volcanoes', { ocean: { share: 1 }, continents: {}, volcanoes: { height: 1 } }],
  ['a later landform on continents', 'pelagia', swell('laterLandforms')],
  ['a later landform alone', { ocean: { share: 0.3 } }, swell('laterLandforms')],
])("the ocean's share holds with %s", async (_, source, extra = undefined) => {
  const sample = await planet(source, { extra });
  const { share } = sample.preset.ocean;
  expect(Math.abs(mean(sample().elevation, (height) => height < 0) - share)).toBeLessThanOrEqual(share % 1 ? 0.01 : 0);
});

describe('a volcano in the way of a river', async () => {
  const WET = { extends: 'pelagia', plates: null, climate: { model: 'noise' }, clouds: null, rivers: { width: 5 } };
  const RADIUS = 0.08;
  const plain = await planet(WET);
  const dense = evenDirections(200_000);
  const { rivers, elevation } = plain(dense);
  const [source] = indices(rivers, (share) => share > 0.9)
    .sort((a, b) => elevation[b] - elevation[a])
    .slice(20);
  const summit = pointAt(dense, source);
  const cone = (phase) => ({
    phase,
    build: (body) => body.raise(bell(body.at.direction.sub(summit).length().div(RADIUS)).mul(0.6)),
  });
  const side = 161;
  const around = Float32Array.from(
    Array.from({ length: side * side }, (_, i) => {
      const [east, north] = [i % side, Math.floor(i / side)].map((step) => (step / (side - 1) - 0.5) * 0.6 * RADIUS);
      return [...moved(moved(Float32Array.from(summit), 'east', east), 'north', north)];
    }).flat(),
  );
  const before = plain(around);
  const bed = indices(before.rivers, (share) => share > 0.9);

  test('turns it aside if it comes before the water, and is worn down', async () => {
    const after = (await planet(WET, { extra: cone('landforms') }))(around);
    expect(bed.length).toBeGreaterThan(20);
    expect(mean(bed, (i) => after.rivers[i])).toBeLessThan(0.1);
    // Over all the ground, since the old bed also gains the depth of its valley.
    const rise = mean([...before.elevation.keys()], (i) => after.elevation[i] - before.elevation[i]);
    expect(rise).toBeGreaterThan(0.15);
    expect(rise).toBeLessThan(0.5);
  });

  test('leaves its bed level if it comes later', async () => {
    const after = (await planet(WET, { extra: cone('laterLandforms') }))(around);
    expect(mean(bed, (i) => after.rivers[i])).toBeGreaterThan(0.9);
    expect(Math.abs(mean(bed, (i) => after.elevation[i] - before.elevation[i]))).toBeLessThan(0.03);
    expect(most([...after.elevation.keys()], (i) => after.elevation[i] - before.elevation[i])).toBeGreaterThan(0.3);
  });
});

test('plants grow over a deposit, unless it is on top', async () => {
  const sand = (isOnTop) => ({
    phase: 'laterLandforms',
    build: (body) => body.deposit({ share: float(1), cover: 'sand', isOnTop }),
  });
  const [under, over] = await Promise.all(
    [false, true].map(async (isOnTop) => (await planet('garden', { extra: sand(isOnTop) }))()),
  );
  expect(most([...under.trees], Number)).toBeGreaterThan(0.8);
  expect(most([...over.trees], Number)).toBe(0);
});

test('a whole power of a negative number keeps its sign', () => {
  expect([2, 3].map((exponent) => pow(float(-2), exponent).node.value)).toEqual([4, -8]);
});

describe("on a user's map", () => {
  const imageOptions = (kind) => {
    const file = `${scratch()}/map.png`;
    writePng(
      file,
      256,
      paint(256, (x, y) => (kind === 'landMask' ? 255 * Number(x + 0.3 * y > 0.2) : Math.round(127 + 90 * x + 30 * y))),
    );
    return { [kind]: file, ...(kind === 'heightmap' && { heightRange: [-4000, 4000] }) };
  };
  const read = async (kind) => (await planBake(imageOptions(kind))).imported;

  test('a landform leaves the heights alone, and a later one still glows', async () => {
    const imported = await read('heightmap');
    const plain = (await planet('pelagia', { imported }))();
    const build = (body) => {
      body.raise(0.3);
      body.deposit({ share: body.elevation.mul(0).add(1), emission: rgb('#ffffff'), intensity: 2 });
    };
    const [early, late] = await Promise.all(
      ['landforms', 'laterLandforms'].map(async (phase) =>
        (await planet('pelagia', { imported, extra: { phase, build } }))(),
      ),
    );
    expect([early.elevation, late.elevation]).toEqual([plain.elevation, plain.elevation]);
    expect(early.glow).toBeUndefined();
    // It shows through the forests, and not through the sea.
    const woods = indices(plain.vegetation, (share, i) => share > 0.9 && plain.rivers[i] + plain.lakes[i] === 0);
    expect(mean(woods, (i) => late.glow[i])).toBeCloseTo(2, 1);
    expect(
      most(
        indices(plain.elevation, (height) => height < -0.01),
        (i) => late.glow[i],
      ),
    ).toBe(0);
  });

  test.each(['heightmap', 'landMask'])('no landform moves the coasts of a %s', async (kind) => {
    const imported = await read(kind);
    const [plain, raised] = await Promise.all(
      [undefined, { ...swell('landforms'), isDetail: true }].map(
        async (extra) => (await planet('pelagia', { imported, extra }))().elevation,
      ),
    );
    expect(mean([...plain.keys()], (i) => Math.abs(raised[i] - plain[i]))).toBeGreaterThan(0.03);
    // Valleys fray a painted coast, by a cell of the grid and a pixel of the image at the most.
    const isFrayed = ([x, y]) => Math.abs(x + 0.3 * y - 0.2) < 0.03;
    const moved = indices(plain, (height, i) => height > 0 !== raised[i] > 0);
    if (kind === 'landMask') expect(moved.filter((i) => !isFrayed(pointAt(EVERYWHERE, i)))).toEqual([]);
    else expect(moved.length / plain.length).toBeLessThan(0.001);
  });

  test('a map of a landform that the heights replace is refused', async () => {
    const options = { ...imageOptions('heightmap'), preset: 'verdance', onWarning: () => {} };
    await expect(planBake({ ...options, with: ['lowlands'] })).rejects.toThrow(/--with has lowlands.*height map/);
    expect((await planBake({ ...options, with: ['dust'] })).causes).toEqual(['dust']);
  });
});
