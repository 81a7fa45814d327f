/** Plants and stones on bodies whose ground float32 directions cannot place. */
import { gunzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { StoredWorld } from '../../src/files/stored-world.js';
import { Kernel } from '../../src/graph/kernel.js';
import { finestFootprintOf, finestLevelOf, shareAcross } from '../../src/sampling/chunks/address.js';
import { buildChunk } from '../../src/sampling/chunks/build-chunk.js';
import { MESH_SIDE, meshHeightAt } from '../../src/sampling/chunks/chunk-mesh.js';
import { kindsOf } from '../../src/sampling/plants/kinds.js';
import { PLANT, PLANT_FLOATS, scatter } from '../../src/sampling/plants/scatter.js';
import { facePoint } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { smallPelagia, tinyMoon } from '../worlds.js';

const LEVEL = new Float32Array(3 * MESH_SIDE * MESH_SIDE);
const spread = evenDirections(4000);
const directions = Array.from({ length: 4000 }, (_, index) => [...spread.subarray(3 * index, 3 * index + 3)]);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function addressAt(place, level) {
  const [face, s, t] = facePoint(...place);
  const [column, row] = [s, t].map((value) => Math.floor(((value + 1) / 2) * 2 ** level));
  return { face, level, column, row };
}

async function open(baked) {
  const stored = await StoredWorld.open((await baked).folder);
  const { manifest } = stored;
  const data = new Uint8Array(gunzipSync(await stored.read(manifest.field.data))).buffer;
  const field = await Kernel.create(manifest.field, await stored.read(manifest.field.wasm), data);
  const read = (name, places) => [...field.sample(places.flat(), [name], finestFootprintOf(manifest))[0]];
  const task = scatter(field, manifest);
  const kindOf = (name) => kindsOf(manifest).find((kind) => kind.name === name);

  /** Those of one kind's commonest tier, in the chunk over a place. */
  const plantsAt = (name, origin) => {
    const floats = task({ address: addressAt(origin, kindOf(name).level), origin, highest: 1, heights: LEVEL })?.[name];
    return Array.from({ length: (floats?.length ?? 0) / PLANT_FLOATS }, (_, index) => {
      const plant = floats.subarray(index * PLANT_FLOATS);
      return { foot: origin.map((part, axis) => part + plant[PLANT.foot + axis]), height: plant[PLANT.height] };
    });
  };
  /** The places with the most of two outputs together, there and across a chunk of trees about them. */
  const best = (first, second, count) => {
    const step = 0.5 / 2 ** (kindOf('broadleaf')?.level ?? 0);
    const nearby = [0, 1, 2].flatMap((axis) =>
      [-step, step].map((by) => directions.map((place) => place.with(axis, place[axis] + by))),
    );
    const [a, b] = [first, second].map((name) =>
      [directions, ...nearby]
        .map((places) => read(name, places))
        .reduce((least, values) => least.map((value, index) => Math.min(value, values[index]))),
    );
    const order = directions.map((_, index) => index).sort((i, j) => a[j] * b[j] - a[i] * b[i]);
    return order.slice(0, count).map((index) => directions[index]);
  };
  return { manifest, field, read, kindOf, plantsAt, best };
}

let pelagia: Awaited<ReturnType<typeof open>>;
beforeAll(async () => {
  pelagia = await open(smallPelagia());
});

test.each([
  ['boreal', 'pine', 'palm'],
  ['temperate', 'broadleaf', 'pine'],
  ['tropical', 'broadleaf', 'pine'],
])("Pelagia's %s woods are full of %s, and have no %s", (climate, name, stranger) => {
  const { read, plantsAt, kindOf, best } = pelagia;
  const places = best(`biome.${climate}`, 'cover.trees', 4);
  const { level, density } = kindOf(name);
  // The commonest tier has three plants of four. A face's middle is the widest part of it.
  const asked = (place) => 0.75 * density * (2 / 2 ** level) ** 2 * Math.max(...place.map(Math.abs)) ** 3;
  const woods = places.map((place) => plantsAt(name, place));
  const filled = mean(woods.map((trees, index) => trees.length / asked(places[index])));
  expect(filled).toBeGreaterThan(0.6);
  expect(filled).toBeLessThan(1.05);
  const feet = woods.flat().map(({ foot }) => foot);
  expect(mean(read('cover.trees', feet))).toBeGreaterThan(0.8);
  expect(mean(read('liquid', feet))).toBeLessThan(1e-4);
  expect(mean(woods.flat().map(({ height }) => height)) * 12e6).toBeGreaterThan(14);
  expect(places.flatMap((place) => plantsAt(stranger, place))).toEqual([]);
});

test('its meadows have grass and few trees, and its dunes neither', () => {
  const { plantsAt, best } = pelagia;
  const count = (name, places) => mean(places.map((place) => plantsAt(name, place).length));
  const [meadows, woods] = ['grass', 'trees'].map((cover) => best('biome.temperate', `cover.${cover}`, 4));
  const dunes = best('biome.desert', 'cover.sand', 4);
  expect(count('grass', meadows)).toBeGreaterThan(100);
  expect(count('broadleaf', meadows)).toBeLessThan(0.25 * count('broadleaf', woods));
  for (const name of ['grass', 'broadleaf', 'cactus']) expect(count(name, dunes), name).toBeLessThan(1);
});

test.each([
  ['broadleaf', 'trees'],
  ['grass', 'grass'],
])('its %s stands within a millimetre of the finest mesh', (name, cover) => {
  const { manifest, field, plantsAt, best } = pelagia;
  const level = finestLevelOf(manifest);
  const [place] = best('biome.temperate', `cover.${cover}`, 1);
  // Feet are float32, so they are precise only beside their origin.
  const { origin } = buildChunk(field, manifest, addressAt(place, level));
  const plants = plantsAt(name, origin).slice(0, 8);
  expect(plants).toHaveLength(8);
  for (const { foot } of plants) {
    const [address, [, s, t]] = [addressAt(foot, level), facePoint(...foot)];
    const { positions, origin } = buildChunk(field, manifest, address);
    // The chunk's own heights are float32, which is coarser than its positions.
    const heights = Float64Array.from(positions, (_, at) =>
      at % 3 ? 0 : Math.hypot(...origin.map((part, axis) => part + positions[at + axis])),
    );
    const drawn = meshHeightAt(heights, shareAcross(level, address.column, s), shareAcross(level, address.row, t));
    expect(Math.abs(Math.hypot(...foot) - drawn) * 12e6).toBeLessThan(0.001);
  }
});

test('a moon has stones of its stated size, and no plants', async () => {
  const { manifest, plantsAt } = await open(tinyMoon());
  expect(kindsOf(manifest).map(({ name }) => name)).toEqual(['stone']);
  const stones = directions.slice(0, 4).flatMap((place) => plantsAt('stone', place));
  expect(stones.length).toBeGreaterThan(100);
  const sizes = stones.map(({ height }) => (height * 1000 * manifest.radiusKm) / manifest.preset.stones.heightM);
  expect(Math.min(...sizes)).toBeGreaterThan(0.69);
  expect(Math.max(...sizes)).toBeLessThan(2.01);
});
