/** Where people live, how roads join them, and how both look by day and by night. */
import { beforeAll, describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { makeField } from '../../src/modules/make-field.js';
import { Random } from '../../src/noise/random.js';
import { channelsOf } from '../../src/recipe/field.js';
import { compileShader, PictureShader } from '../../src/shading/cpu/shader.js';
import { cubeTexture } from '../../src/shading/cpu/textures.js';
import { routeRoads } from '../../src/simulation/settlement/roads.js';
import { findSites } from '../../src/simulation/settlement/sites.js';
import { foundTowns } from '../../src/simulation/settlement/towns.js';
import { blankWorld } from '../../src/simulation/world.js';
import { footprintOf, type Triple } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { latticeOf } from '../../src/sphere/lattice.js';

type Samples = Record<string, Float32Array>;
type Where = (at: number) => boolean;

const SEED = 61;
const everywhere: Where = () => true;
const sumOf = (values: Float32Array, where = everywhere): number =>
  values.reduce((sum, value, at) => (where(at) ? sum + value : sum), 0);
const meanOf = (values: Float32Array, where = everywhere): number =>
  sumOf(values, where) / values.filter((_, at) => where(at)).length;

describe('an inhabited world', () => {
  const directions = evenDirections(120_000);
  let kernel: Kernel;
  let globe: Samples;
  const isLand: Where = (at) => globe.elevation[at] > 0;

  beforeAll(async () => {
    const preset = await loadPreset('inhabited-world', [], { seed: SEED });
    const { ground, albedo, emission, causes } = await makeField(preset, SEED, { detail: 'coarse' });
    if (!ground || !emission) throw new Error('it has no ground, or no light');
    const named = ['cities', 'farmland', 'cleared', 'shoreDistance', 'humidity', 'rivers', 'temperatureC'];
    const outputs = {
      ...Object.fromEntries(named.map((name) => [name, causes[name].value])),
      ...ground.cover,
      elevation: ground.elevation,
      ice: ground.biomes.ice.add(ground.biomes.snow),
      light: emission.light.x,
      green: albedo.y,
      blue: albedo.z,
    };
    kernel = new Kernel(compileKernel(outputs));
    globe = evaluateAt(kernel, directions, footprintOf(1024));
  });

  /** Samples scattered within `reach` radians of the brightest places. */
  function aroundCities(reach: number, footprint: number): Samples {
    const brightest = [...globe.light.keys()].sort((a, b) => globe.light[b] - globe.light[a]).slice(0, 8);
    const random = new Random(SEED);
    const places = brightest.flatMap((at) =>
      Array.from({ length: 3000 }, (_, i) => directions[3 * at + (i % 3)] + random.between(-reach, reach)),
    );
    return evaluateAt(kernel, Float32Array.from(places), footprint);
  }

  test('has nine tenths of its light on land, and none on ice', () => {
    const all = sumOf(globe.light);
    expect(sumOf(globe.light, isLand) / all).toBeGreaterThan(0.9);
    const isIce: Where = (at) => globe.ice[at] > 0.5;
    expect(meanOf(globe.ice, isLand)).toBeGreaterThan(0.01);
    expect(sumOf(globe.light, isIce) / all).toBeLessThan(0.001);
    const bright = globe.light.map((light) => Number(light > 0.15));
    expect(meanOf(bright, isLand)).toBeGreaterThan(0.005);
    expect(meanOf(bright, isLand)).toBeLessThan(0.05);
  });

  test('is brightest on coasts, lowland and mild ground, and along the rivers of its deserts', () => {
    const { light, shoreDistance, elevation, humidity, rivers, temperatureC } = globe;
    const onLand = (where: Where): number => meanOf(light, (at) => isLand(at) && where(at));
    expect(onLand((at) => shoreDistance[at] < 100)).toBeGreaterThan(1.5 * onLand((at) => shoreDistance[at] > 100));
    expect(onLand((at) => elevation[at] < 0.02)).toBeGreaterThan(4 * onLand((at) => elevation[at] > 0.08));
    expect(onLand((at) => temperatureC[at] > 5)).toBeGreaterThan(5 * onLand((at) => temperatureC[at] < -2));
    const isDesert: Where = (at) => humidity[at] < 0.25 && shoreDistance[at] > 200;
    const desert = onLand((at) => isDesert(at) && rivers[at] === 0);
    expect(desert).toBeLessThan(0.15 * onLand((at) => humidity[at] > 0.5));
    expect(onLand((at) => isDesert(at) && rivers[at] > 0.01)).toBeGreaterThan(4 * desert);
  });

  test('has grey cities, with fields about them', () => {
    const { cities, farmland, green, blue, elevation } = aroundCities(0.012, 3e-5);
    const saturation = green.map((value, at) => 1 - blue[at] / value);
    expect(meanOf(saturation, (at) => cities[at] > 0.9)).toBeLessThan(0.2);
    expect(meanOf(saturation, (at) => farmland[at] > 0.5)).toBeGreaterThan(0.35);
    expect(meanOf(farmland, (at) => elevation[at] > 0 && cities[at] < 0.1)).toBeGreaterThan(0.25);
  });

  test('keeps its mean light on approach, as that gathers on the streets', () => {
    const [far, ...nearer] = [6e-4, 6e-5, 8e-6, 4e-7].map((footprint) => aroundCities(0.004, footprint));
    for (const { light } of nearer) expect(Math.abs(meanOf(light) / meanOf(far.light) - 1)).toBeLessThan(0.2);
    const { light, cities, cleared, trees } = nearer[2];
    const isDark = light.map((value) => Number(value < 0.2 * meanOf(far.light.subarray(0, 64))));
    expect(meanOf(isDark, (at) => cities[at] > 0.99)).toBeGreaterThan(0.3);
    expect(meanOf(trees, (at) => cleared[at] > 0.99)).toBeLessThan(0.01);
  });
});

test('roads join all the towns of a landmass, keep to land, and go round mountains', async () => {
  // Two lands, north and south of a sea. A deep bay cuts into the northern one, and a range stands in the southern.
  const isSea = (x: number, y: number, z: number): boolean =>
    Math.abs(y) < 0.4 || (y > 0 && x > 0 && Math.abs(z) < 0.1);
  const isRange = (x: number, y: number, z: number): boolean => y < 0 && Math.abs(x) < 0.35 && Math.abs(z) < 0.12;
  const survey = async (places: Float32Array) => {
    const map = (of: (x: number, y: number, z: number) => number): Float32Array =>
      Float32Array.from({ length: places.length / 3 }, (_, i) =>
        of(places[3 * i], places[3 * i + 1], places[3 * i + 2]),
      );
    const appeal = map((...at) => Number(!isRange(...at)));
    const toil = appeal.map((good) => (good ? 1 : 8));
    return { appeal, toil, fertility: appeal, elevation: map(() => 0), water: map((...at) => Number(isSea(...at))) };
  };
  const sites = await findSites(latticeOf(48), survey, new Random(SEED));
  const towns = foundTowns(sites, 0.1, 0.03, new Random(SEED));
  const roads = await routeRoads(sites, towns, survey);
  const placeOf = (spot: number): Triple => [...sites.spots.subarray(3 * spot, 3 * spot + 3)] as Triple;
  const middles = roads.map(
    ({ from, to }) => placeOf(from).map((part, axis) => (part + placeOf(to)[axis]) / 2) as Triple,
  );
  expect(middles.filter((at) => isSea(...at)).length).toBeLessThan(0.002 * roads.length);
  expect(middles.filter((at) => isRange(...at)).length).toBeLessThan(0.004 * roads.length);

  const parents = new Map<number, number>();
  const rootOf = (spot: number): number => (parents.has(spot) ? rootOf(parents.get(spot) as number) : spot);
  for (const { from, to } of roads) if (rootOf(from) !== rootOf(to)) parents.set(rootOf(from), rootOf(to));
  expect(new Set(towns.slice(0, 40).map(({ spot }) => rootOf(spot))).size).toBe(2);
  // Ten times the rank is about 0.4 of the width.
  expect(towns[1000].radius / towns[100].radius).toBeCloseTo(0.4, 1);
});

describe('lamps', () => {
  /** What a lamp at +Z adds to the light that reaches an eye high over it. */
  async function lampSeen(sun: Triple, cloud: number, nightOnly = true): Promise<number> {
    const preset = await loadPreset('inhabited-world');
    const channels = { surface: {}, emission: { intensity: 1, nightOnly } };
    const manifest = { radiusKm: preset.radiusKm, preset, channels, maps: { clouds: { size: 16 } } };
    const cloudsCube = cubeTexture(16, new Uint8Array(6 * 16 * 16).fill(255 * cloud));
    const shader = new PictureShader(compileShader({ manifest, textures: { cloudsCube } }));
    shader.aim({ eye: [0, 0, 3], sun, pixel: [1e-3, 0], time: 0 });
    for (const name of ['hit', 'point.z', 'normal.z']) shader.input(name).fill(1);
    shader.input('ray.z').fill(-1);
    const [off, on] = [0, 0.3].map((light) => {
      shader.input('emission.x').fill(light);
      shader.run(4);
      return shader.output('light.x')[0];
    });
    return on - off;
  }
  const [NOON, MIDNIGHT]: Triple[] = [
    [0, 0, 1],
    [0, 0, -1],
  ];

  test('shine by night and not by day, and cloud dims them', async () => {
    const clear = await lampSeen(MIDNIGHT, 0);
    expect(clear).toBeGreaterThan(0.2);
    expect(await lampSeen(NOON, 0)).toBeCloseTo(0, 5);
    const clouded = await lampSeen(MIDNIGHT, 1);
    expect(clouded).toBeLessThan(0.2 * clear);
    expect(clouded).toBeGreaterThan(0.02 * clear);
    expect(await lampSeen(NOON, 0, false)).toBeGreaterThan(0.2);
  });

  test('mark the emission channel as theirs, unless something else glows', async () => {
    const entryOf = async (name: string, set: string) =>
      channelsOf(buildField(blankWorld(await loadPreset(name, [set])))).find((channel) => channel.name === 'emission')
        ?.entry;
    expect((await entryOf('moon', 'cities={}'))?.nightOnly).toBe(true);
    expect(await entryOf('moon', 'cities={"brightness":0}')).toBeUndefined();
    expect(await entryOf('lava-world', 'cities={}')).toEqual({ intensity: expect.any(Number) });
  });
});
