import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Ray, Vector3 } from 'three';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { StoredWorld } from '../../src/files/stored-world.js';
import { Kernel } from '../../src/graph/kernel.js';
import { cellAt, childrenOf, FLOAT32_LEVEL } from '../../src/sampling/chunks/address.js';
import { buildChunk } from '../../src/sampling/chunks/build-chunk.js';
import { chunkIndices, MESH_SIDE } from '../../src/sampling/chunks/chunk-mesh.js';
import { kindsOf, TOP_TIER } from '../../src/sampling/plants/kinds.js';
import { plotsOf } from '../../src/sampling/plants/plots.js';
import { PLANT, PLANT_FLOATS, scatter } from '../../src/sampling/plants/scatter.js';
import { Sampler } from '../../src/sampling/sampler.js';
import { RUN_UP, surfDepthOf } from '../../src/shading/sea/sea.js';
import { facePoint } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { quickBake } from '../worlds.js';

const out = mkdtempSync(join(tmpdir(), 'planetgen-scatter-'));
afterAll(() => rmSync(out, { recursive: true }));

const FOOTPRINT = cellAt(FLOAT32_LEVEL);
const LEVEL = new Float32Array(3 * MESH_SIDE * MESH_SIDE);
const CLIMATES = { pine: 'boreal', broadleaf: 'temperate', palm: 'tropical', cactus: 'desert', grass: 'temperate' };
const spread = evenDirections(6000);
const directions = Array.from({ length: 6000 }, (_, index) => [...spread.subarray(3 * index, 3 * index + 3)]);

async function open(preset, seed, set = []) {
  const without = ['meshes', 'maps', 'preview'];
  const { folder } = await quickBake({ preset, seed, out, size: 16, set: ['worldCells=96', ...set], without });
  const stored = await StoredWorld.open(folder);
  const { manifest } = stored;
  const data = new Uint8Array(gunzipSync(await stored.read(manifest.field.data))).buffer;
  const makeField = async () => Kernel.create(manifest.field, await stored.read(manifest.field.wasm), data);
  const field = await makeField();
  // On the cube, as the scatter reads: banks and crags are so sharp that another rounding can cross one.
  const onCube = (place) => place.map((part) => part / most(place.map(Math.abs)));
  const read = (name, places) => [...field.sample(places.flatMap(onCube), [name], FOOTPRINT)[0]];
  return { manifest, field, makeField, read };
}

/** The manifest with one kind alone, and with other values for some of its keys. */
const only = (manifest, name, keys = {}) => ({
  ...manifest,
  preset: { ...manifest.preset, stones: null, foliage: { [name]: { ...manifest.preset.foliage[name], ...keys } } },
});

function addressAt([x, y, z], level) {
  const [face, s, t] = facePoint(x, y, z);
  const [column, row] = [s, t].map((value) => Math.floor(((value + 1) / 2) * 2 ** level));
  return { face, level, column, row };
}

/** The plants of one kind in the chunks over some places. */
function plantsAt({ manifest, field }, name, places, keys = {}) {
  const narrowed = only(manifest, name, keys);
  const [{ level }] = kindsOf(narrowed);
  const task = scatter(field, narrowed);
  return places.flatMap((place) => {
    const floats = task({ address: addressAt(place, level), origin: place, highest: 1, heights: LEVEL })?.[name] ?? [];
    return Array.from({ length: floats.length / PLANT_FLOATS }, (_, index) => {
      const foot = new Vector3().fromArray(floats, index * PLANT_FLOATS + PLANT.foot).add(new Vector3(...place));
      return { foot, up: foot.clone().normalize().toArray() };
    });
  });
}

/** Some of the places where a value lies between two others. */
function placesWhere(world, name, low, high, count) {
  const values = world.read(name, directions);
  const all = directions.filter((_, index) => values[index] > low && values[index] < high);
  return all.filter((_, index) => index % Math.ceil(all.length / count) === 0);
}

const upsOf = (plants) => plants.map(({ up }) => up);
const least = (values) => values.reduce((a, b) => Math.min(a, b));
const most = (values) => values.reduce((a, b) => Math.max(a, b));

test.each([1, 2, 'three'])('the garden of seed %s has every kind, and each in its own climate', async (seed) => {
  const world = await open('garden', seed);
  for (const [name, climate] of Object.entries(CLIMATES)) {
    // Chunks on a climate's border are among them. Kinds that follow a cover would mingle there.
    const ups = upsOf(plantsAt(world, name, placesWhere(world, `biome.${climate}`, 0.2, 2, 12), { covers: [] }));
    expect(ups.length, name).toBeGreaterThan(40);
    const weights = world.manifest.preset.foliage[name].climates.map((one) => world.read(`cause.${one}Climate`, ups));
    expect(least(ups.map((_, at) => weights.reduce((sum, one) => sum + one[at], 0))), name).toBeGreaterThan(0.49);
    expect(most(world.read('biome.water', ups)), name).toBeLessThan(0.01);
    for (const surface of ['rock', 'snow', 'ice']) expect(most(world.read(`biome.${surface}`, ups))).toBeLessThan(0.51);
  }
});

describe('on the island', () => {
  let world: Awaited<ReturnType<typeof open>>;
  let shore: number[][];
  let hills: number[][];
  beforeAll(async () => {
    world = await open('island', 1);
    shore = placesWhere(world, 'elevation', -0.002, 0.02, 12);
    hills = placesWhere(world, 'elevation', 0.05, 1, 10);
  });

  test('palms come down to the beach, but never into the sea or the surf', () => {
    const ups = upsOf(plantsAt(world, 'palm', shore));
    expect(world.read('biome.beach', ups).filter((share) => share > 0.5).length).toBeGreaterThan(10);
    expect(least(world.read('elevation', ups))).toBeGreaterThan(1.99 * RUN_UP * surfDepthOf(world.manifest));
  });

  test.each(['rock', 'beach'])('a plant that is kept to %s stands on nothing else', (surface) => {
    const keys = { surfaces: [surface], maxSlopeDeg: 80 };
    const ups = upsOf(plantsAt(world, 'broadleaf', surface === 'rock' ? hills : shore, keys));
    expect(ups.length).toBeGreaterThan(20);
    expect(least(world.read(`biome.${surface}`, ups))).toBeGreaterThan(0.49);
  });

  test('plants keep under their altitude and their slope', () => {
    const sampler = new Sampler(world.manifest, world.field);
    const slopes = (maxSlopeDeg) =>
      upsOf(plantsAt(world, 'grass', hills, { maxSlopeDeg, perHectare: 4000 }))
        .map((up) => sampler.sample(up).slopeDeg)
        .sort((a, b) => a - b);
    const [gentle, any] = [slopes(25), slopes(80)];
    expect(gentle.length).toBeGreaterThan(20);
    // The query measures slope with other neighbours, so the two part on the roughest ground.
    expect(gentle[Math.floor(0.95 * gentle.length)]).toBeLessThan(30);
    expect(any[any.length >> 1]).toBeGreaterThan(30);
    const highest = (maxElevation) =>
      most(world.read('elevation', upsOf(plantsAt(world, 'broadleaf', hills, { maxElevation }))));
    expect(highest(0.2)).toBeLessThan(0.2);
    expect(highest(1)).toBeGreaterThan(0.3);
  });

  test('plants stand on the triangles that are drawn', () => {
    const plants = plantsAt(world, 'broadleaf', hills);
    expect(plants.length).toBeGreaterThan(100);
    const indices = chunkIndices();
    for (const { foot, up } of plants.filter((_, index) => index % Math.ceil(plants.length / 30) === 0)) {
      const { origin, positions } = buildChunk(world.field, world.manifest, addressAt(up, FLOAT32_LEVEL));
      const ray = new Ray(new Vector3(), new Vector3(...up));
      const corner = (at) => new Vector3().fromArray(positions, 3 * indices[at]).add(new Vector3(...origin));
      const hit = new Vector3();
      for (let at = 0; at < indices.length; at += 3) {
        if (ray.intersectTriangle(corner(at), corner(at + 1), corner(at + 2), false, hit)) break;
      }
      expect(hit.distanceTo(foot) * 6000).toBeLessThan(0.002);
    }
  });

  test('a chunk gets the same plants from any worker, whatever it built before', async () => {
    const { level } = kindsOf(world.manifest).find(({ name }) => name === 'broadleaf');
    const chunks = hills.slice(0, 4).map((place) => buildChunk(world.field, world.manifest, addressAt(place, level)));
    const forward = chunks.map(scatter(world.field, world.manifest));
    const backward = chunks.toReversed().map(scatter(await world.makeField(), world.manifest));
    expect(forward.some((plants) => plants?.broadleaf.length > 0)).toBe(true);
    expect(backward.toReversed()).toEqual(forward);
  });

  test.each([
    ['a face', [0.01, 0.01, 1]],
    ['a corner', [1, 0.999, 0.999]],
  ])('the tiers share out each spot once, at the density asked for, on %s of the cube', (_, place) => {
    const [kind] = kindsOf(only(world.manifest, 'palm', { coverage: 1, perHectare: 150 }));
    const spotsIn = plotsOf(kind, 1, 6);
    const top = addressAt(place, kind.level - TOP_TIER);
    const gather = (address) =>
      address.level > kind.level + 1 ? [] : [...spotsIn(address), ...childrenOf(address).flatMap(gather)];
    const spots = gather(top);
    expect(new Set(spots.map(({ s, t }) => `${s} ${t}`)).size).toBe(spots.length);
    for (const { up } of spots) expect(addressAt(up, top.level)).toEqual(top);
    const width = 2 / 2 ** top.level;
    const [s, t] = [top.column, top.row].map((index) => (index + 0.5) * width - 1);
    const hectares = ((6000 * width) ** 2 * (1 + s * s + t * t) ** -1.5) / 1e4;
    expect(spots.length / hectares / 150).toBeCloseTo(1, 1);
    expect((16 * spotsIn(top).length) / spots.length).toBeCloseTo(1, 0);
    expect(plotsOf(kind, 2, 6)(top).map(({ s }) => s)).not.toEqual(spotsIn(top).map(({ s }) => s));
  });

  test('every kind grows at any radius, but on an early world not where it is smaller than the finest cell', () => {
    const kindsAt = (radiusKm, field) => kindsOf({ ...world.manifest, radiusKm, field }).map(({ name }) => name);
    const early = { ...world.manifest.field, precise: undefined };
    expect(kindsAt(1e6, world.manifest.field)).toEqual(['broadleaf', 'palm', 'grass']);
    expect(kindsAt(6, early)).toEqual(['broadleaf', 'palm', 'grass']);
    expect(kindsAt(60, early)).toEqual(['broadleaf', 'palm']);
    expect(kindsAt(6371, early)).toEqual([]);
  });
});

test('with the climate off, pines and cacti share the same ground', async () => {
  const world = await open('garden', 42, ['climate.model=off', 'erosion=null', 'rivers=null']);
  const places = placesWhere(world, 'cause.vegetation', 0.8, 2, 12);
  for (const name of ['pine', 'cactus']) expect(plantsAt(world, name, places).length, name).toBeGreaterThan(0);
});
