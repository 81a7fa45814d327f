/** The map baker on small fields whose every texel can be worked out by hand. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Job } from '../../src/bake/job.js';
import { keyed } from '../../src/bake/kernel-cache.js';
import { bakeMaps, facesInFlight } from '../../src/bake/maps/bake-maps.js';
import { compileNormalKernel, normalSources } from '../../src/bake/maps/normals.js';
import { toByte, toHeight } from '../../src/bake/maps/quantise.js';
import { bandsOf, evaluateTile, tilesOf } from '../../src/bake/maps/tile.js';
import { Pool } from '../../src/bake/pool.js';
import { writeManifest } from '../../src/bake/write-manifest.js';
import { compileKernel } from '../../src/graph/compile.js';
import { intOutput, Kernel } from '../../src/graph/kernel.js';
import { float, input, select } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { CubeMap, degreesBetween, directionOf, minus, openWorld, texelsOf, times } from './baked-world.js';
import { findSeams } from './seams.js';

const SIZE = 64;
const preset = { name: 'plain', radiusKm: 100, terrainAmplitude: 0.2 };

const point = ['x', 'y', 'z'].map((name) => input(name));
const length = point
  .map((part) => part.mul(part))
  .reduce((sum, square) => sum.add(square))
  .sqrt();
const [x, y, z] = point.map((part) => part.div(length));
const half = (part) => part.mul(0.5).add(0.5);

/** Land that rises along `RISE`, with sea on the other side and a lake on a slope. */
const RISE = [0.48, 0.6, -0.64];
const elevation = x.mul(RISE[0]).add(y.mul(RISE[1])).add(z.mul(RISE[2]));
const water = select(elevation.lt(0), float(1), select(y.gt(0.95), float(1), float(0)));
const third = float(1).sub(water).div(3);
const ground = { elevation, surface: elevation.max(0), biomes: { a: third, b: third, c: third, water }, cover: {} };
const field = {
  ground,
  albedo: vec3(half(x), half(y), half(z)),
  roughness: y.mul(2),
  causes: {
    heat: { kind: 'scalar', value: x.mul(40), min: -20, max: 60, unit: '°C' },
    wind: { kind: 'vector', value: vec3(z.mul(8), float(0), x.mul(-8)), min: -10, max: 10, unit: 'm/s' },
    zone: { kind: 'class', value: select(y.gt(0), float(2), float(1)), classes: [null, 'south', 'north'] },
  },
};

const root = mkdtempSync(join(tmpdir(), 'planetgen-maps-'));
const pool = new Pool('bake/tasks', 1);
afterAll(async () => {
  await pool.close();
  rmSync(root, { recursive: true });
});

async function bakeField(body, { causes = [], without = [], size = SIZE } = {}) {
  const job = new Job(
    { preset, plugins: [], seed: 1, size, causes, textures: 'png', without: new Set(without) },
    mkdtempSync(join(root, 'w')),
    pool,
  );
  await bakeMaps(job, body, () => {});
  writeManifest(job);
  return openWorld(job.folder);
}

let world = null;
beforeAll(async () => {
  world = await bakeField(field, { causes: ['heat', 'wind', 'zone'] });
});

const elevationAt = (direction) => direction.reduce((sum, part, axis) => sum + part * RISE[axis], 0);
const byte = (share) => 255 * Math.min(1, Math.max(0, share));

function worstError(actual, expected) {
  let worst = 0;
  for (const texel of texelsOf(SIZE)) {
    const wanted = expected(directionOf(texel, SIZE));
    worst = Math.max(worst, ...actual(texel).map((value, channel) => Math.abs(value - wanted[channel])));
  }
  return worst;
}

test.each([
  ['albedo', (direction) => direction.map((part) => byte(part / 2 + 0.5))],
  ['roughness', ([, y]) => [byte(2 * y)]],
  ['heat', ([x]) => [byte((40 * x + 20) / 80)]],
  ['wind', ([x, , z]) => [8 * z, 0, -8 * x].map((speed) => byte((speed + 10) / 20))],
  ['zone', ([, y]) => [y > 0 ? 2 : 1]],
])('%s holds the nearest byte to the field at each texel centre', (name, expected) => {
  expect(worstError((texel) => world.map(name).at(texel), expected)).toBeLessThan(0.501);
});

test('the manifest says how to read each cause and biome', () => {
  expect(world.manifest.maps).toMatchObject({
    heat: { min: -20, max: 60, unit: '°C' },
    wind: { min: -10, max: 10, unit: 'm/s' },
    zone: { classes: [null, 'south', 'north'] },
    biomes0: { channels: ['a', 'b', 'c'] },
    biomes1: { channels: ['water', null, null] },
  });
});

test('height decodes to the displacement, within a step', () => {
  const error = worstError(
    (texel) => [world.heightKm(texel)],
    (direction) => [20 * elevationAt(direction)],
  );
  expect(error).toBeLessThan(20 / 32767);
});

test('height keeps the sign of the smallest elevations and holds the largest', () => {
  const kernel = new Kernel(compileKernel({ height: toHeight(input('x')) }));
  kernel.input('x').set([-2, -1, -1e-12, -0, 0, 1e-12, 1, 2]);
  kernel.run(8);
  expect([...intOutput(kernel, 'height').subarray(0, 8)]).toEqual([1, 1, 32767, 32768, 32768, 32769, 65535, 65535]);
});

test('normals are the true ones on land up to the edges of faces, and radial on sea and lake', () => {
  let worst = 0;
  for (const texel of texelsOf(SIZE)) {
    const direction = directionOf(texel, SIZE);
    const height = elevationAt(direction);
    const isWater = height < 0 || direction[1] > 0.95;
    // Land beside the sea has a neighbour on the other side of the crease.
    if (!isWater && height < 2.5 / SIZE) continue;
    const uphill = times(minus(RISE, times(direction, height)), 0.2 / (1 + 0.2 * height));
    worst = Math.max(worst, degreesBetween(world.normal(texel), isWater ? direction : minus(direction, uphill)));
  }
  expect(worst).toBeLessThan(0.4);
});

test('a face is the same however it is cut into tiles', () => {
  const kernel = keyed(compileKernel({ grey: toByte(half(elevation)), ...normalSources(ground) }));
  const normalKernel = keyed(compileNormalKernel(0.2, SIZE));
  const face = (side) => {
    const [grey, normal] = [1, 3].map((bytes) => new Uint8Array(bytes * SIZE * SIZE));
    for (let top = SIZE - side; top >= 0; top -= side) {
      for (let left = 0; left < SIZE; left += side) {
        evaluateTile(
          { face: 2, size: SIZE, left, top, width: side, height: side },
          { field: kernel, normal: normalKernel },
          [
            { name: 'grey', storage: 'grey8', texels: grey.subarray(top * SIZE) },
            { name: 'normal', storage: 'rgb8', texels: normal.subarray(3 * top * SIZE) },
          ],
        );
      }
    }
    return [[...grey], [...normal]];
  };
  expect(face(16)).toEqual(face(SIZE));
  expect(face(16)[1]).toEqual([...world.map('normal').images[2].data]);
});

test.each([16, 256, 2048, 8192])('tiles cover a face of %i once', (size) => {
  const tiles = bandsOf(0, size).flatMap(tilesOf);
  expect(new Set(tiles.map(({ left, top }) => `${left},${top}`)).size).toBe(tiles.length);
  expect(tiles.every(({ left, top, width, height }) => left + width <= size && top + height <= size)).toBe(true);
  expect(tiles.reduce((area, { width, height }) => area + width * height, 0)).toBe(size * size);
});

test('faces in flight keep the threads busy, unless whole faces would take too much memory', () => {
  for (const threads of [2, 16]) {
    expect(facesInFlight(1e6, 8, threads) * 8).toBeGreaterThanOrEqual(threads + 8);
    expect(facesInFlight(8 * 8192 * 8192, 64, threads)).toBe(1);
  }
});

test('a body with no ground has no height, normal or biome maps', async () => {
  const giant = await bakeField({ ...field, ground: null }, { size: 16 });
  expect(Object.keys(giant.manifest.maps)).toEqual(['albedo', 'roughness']);
});

test.each([
  [['albedo', 'roughness', 'height', 'biomes'], ['normal']],
  [
    ['normal', 'biomes'],
    ['albedo', 'roughness', 'height'],
  ],
  [['albedo', 'roughness', 'normal', 'height', 'biomes'], []],
])('leaving out %j changes nothing in %j', async (without, kept) => {
  const { manifest } = await bakeField(field, { without });
  expect(Object.keys(manifest.maps)).toEqual(kept);
  expect(Object.keys(manifest.files)).toHaveLength(6 * kept.length);
  expect(world.manifest.files).toMatchObject(manifest.files);
});

test('the seam check finds a step, a trench and a mirrored face', () => {
  const [px, ...others] = world.map('albedo').images;
  const seamsWith = (change) => {
    const data = px.data.map((value, i) => change(value, Math.floor(i / 3) % SIZE, i));
    return findSeams(new CubeMap([{ ...px, data }, ...others])).seams;
  };
  expect(seamsWith((value) => value)).toEqual([]);
  expect(seamsWith((value) => value - 16).filter((name) => name.startsWith('edge'))).toHaveLength(4);
  expect(seamsWith((value) => value - 16).filter((name) => name.startsWith('corner'))).toHaveLength(4);
  expect(seamsWith((value, column) => (column === 0 ? value - 16 : value))).toContain('edge 0,4');
  expect(seamsWith((_, column, i) => px.data[i + 3 * (SIZE - 1 - 2 * column)])).toContain('edge 0,5');
});
