import { appendFileSync, cpSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadSampler, type Sampler } from '../../src/index.js';
import { finestFootprintOf } from '../../src/sampling/chunks/address.js';
import { tangentsAt } from '../../src/sampling/place.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { degreesBetween, directionOf, mean, minus, openWorld, texelsOf, times, unit } from '../bake/baked-world.js';
import { planetgen } from '../cli/executable.js';
import { scratch } from '../scratch.js';
import { copyWorld, sharedWorld, smallPelagia } from '../worlds.js';

const SIZE = 64;
const out = mkdtempSync(join(tmpdir(), 'planetgen-query-'));
const spread = evenDirections(120);
const directions = Array.from({ length: 120 }, (_, i) => unit([...spread.subarray(3 * i, 3 * i + 3)]));
let world: ReturnType<typeof openWorld>;
let sampler: Sampler;
let land: number[][];
const radiusAt = (point) => 1 + sampler.sample(point).surfaceKm / world.manifest.radiusKm;

beforeAll(async () => {
  world = openWorld(await copyWorld(smallPelagia(), join(out, 'pelagia-42')));
  sampler = await loadSampler(world.folder);
  land = directions.filter((direction) => sampler.heightKm(direction) > 0);
  expect(land.length).toBeGreaterThan(20);
});
afterAll(() => rmSync(out, { recursive: true }));

describe('sample', () => {
  test('finds no plants, sand or snow of the land at sea', () => {
    const atSea = directions.map((direction) => sampler.sample(direction)).filter(({ elevation }) => elevation < -0.01);
    expect(atSea.length).toBeGreaterThan(50);
    for (const name of ['vegetation', 'rock', 'desertSand', 'beachSand', 'snow', 'wetness']) {
      expect(Math.max(...atSea.map(({ causes }) => causes[name])), name).toBe(0);
    }
  });

  test("gives the maps' heights, biomes and normals at their footprint", () => {
    const { radiusKm, maps } = world.manifest;
    const footprintKm = (radiusKm * Math.PI) / 2 / SIZE;
    const [normalErrors, slopes] = [[], []];
    for (const texel of [...texelsOf(SIZE)].filter((_, index) => index % 7 === 0)) {
      const sample = sampler.sample(directionOf(texel, SIZE), { footprintKm });
      expect(Math.abs(sample.heightKm - world.heightKm(texel))).toBeLessThan((2 * maps.height.maxKm) / 65535);
      for (const [index, byte] of world.biomeBytes(texel).entries()) {
        expect(Math.abs(byte - 255 * (sample.biomes[world.biomeNames[index]] ?? 0))).toBeLessThan(2);
      }
      if (sample.slopeDeg < 1.5) continue;
      normalErrors.push(degreesBetween(sample.normal, world.normal(texel)));
      slopes.push(sample.slopeDeg);
    }
    // The map differences along a face's uneven texels, so the two part at the finest wavelengths. Radial would give 1.
    expect(mean(normalErrors) / mean(slopes)).toBeLessThan(0.65);
  });

  test('gives a normal that is square to the ground', () => {
    const finest = finestFootprintOf(world.manifest);
    const { radiusKm } = world.manifest;
    const radiusAt = (point) => 1 + sampler.sample(point, { footprintKm: finest * radiusKm }).surfaceKm / radiusKm;
    for (const direction of land) {
      const { normal, biomes } = sampler.sample(direction);
      if (biomes.water > 0) continue;
      for (const tangent of tangentsAt(direction)) {
        const [a, b] = [finest, -finest].map((step) => unit(minus(direction, times(tangent, step))));
        const chord = minus(times(a, radiusAt(a)), times(b, radiusAt(b)));
        expect(Math.abs(degreesBetween(normal, unit(chord)) - 90)).toBeLessThan(1);
      }
    }
  });

  test('gives heights that do not jitter on a walk in steps of 10 cm, over a pole and the edges of the cube too', async () => {
    // Rounding grows with the cells of the grid. On the coarsest it passes this limit on a few cliffs under the sea.
    const usual = await loadSampler((await sharedWorld({ size: 16, without: ['maps', 'meshes', 'preview'] })).folder);
    const radiusM = 1000 * world.manifest.radiusKm;
    const onEdges = directions.flatMap(([x, y]) => [unit([1, y, 1]), unit([x, -1, 1])]);
    const walks = [
      ...land.map((start) => [sampler, start]),
      ...[...land, ...onEdges, [0, 1, 0], unit([1, 1, 1])].map((start) => [usual, start]),
    ];
    for (const [ground, start] of walks) {
      const [east, north] = tangentsAt(start);
      const way = unit(minus(east, times(north, 0.7)));
      const heightsM = [-3, -2, -1, 0, 1, 2, 3].map(
        (step) => 1000 * ground.heightKm(minus(start, times(way, (0.1 * step) / radiusM))),
      );
      for (let at = 1; at < 6; at++) {
        expect(Math.abs(heightsM[at] - (heightsM[at - 1] + heightsM[at + 1]) / 2), `${start}`).toBeLessThan(0.02);
      }
    }
  });

  test('gives the same heights whether or not all else is skipped', () => {
    for (const direction of directions) expect(sampler.heightKm(direction)).toBe(sampler.sample(direction).heightKm);
  });

  test('takes a place in any form, and reports the climate', () => {
    const east = sampler.sample({ latitudeDeg: 0, longitudeDeg: 90 });
    expect(sampler.heightKm([5, 0, 0])).toBe(sampler.sample([1, 0, 0]).heightKm);
    expect(east.heightKm).toBeCloseTo(sampler.heightKm([5, 0, 0]), 9);
    expect(sampler.sample(new Vector3(2, 0, 0))).toMatchObject({ latitudeDeg: 0, longitudeDeg: 90 });
    const pole = sampler.sample([0, 1, 0]);
    expect(pole.normal[1]).toBeGreaterThan(0.5);
    expect(pole.climate.temperature).toBeLessThan(east.climate.temperature - 0.3);
    expect(sampler.sample(land[land.length >> 1]).climate.koppen).toMatch(/^[A-E]/);
  });

  test.each([
    [[0, 0, 0]],
    [[1, 2]],
    [[Number.NaN, 0, 1]],
    [{ latitudeDeg: 91, longitudeDeg: 0 }],
    [{ lat: 1 }],
    [null],
  ])('refuses the place %j', (place) => expect(() => sampler.sample(place)).toThrow(RangeError));
});

describe('raycast', () => {
  test('stops at the surface under a ray from above, or at the floor if told to pass the sea', () => {
    for (const direction of directions) {
      const ray = [times(direction, 3), times(direction, -7)];
      expect(sampler.raycast(...ray).distance).toBeCloseTo(3 - radiusAt(direction), 6);
      const floor = (2 * sampler.heightKm(direction)) / world.manifest.radiusKm;
      expect(sampler.raycast(...ray, { sea: false, exaggeration: 2 }).distance).toBeCloseTo(2 - floor, 6);
    }
  });

  test('finds the first ground that a slanting ray meets', () => {
    for (const direction of land) {
      const target = times(direction, radiusAt(direction) - 1e-4);
      const above = unit(minus(direction, [0.02, 0.01, 0.015]));
      const origin = times(above, radiusAt(above) + 0.002);
      const { point, distance } = sampler.raycast(origin, minus(target, origin));
      expect(Math.abs(Math.hypot(...point) - radiusAt(point))).toBeLessThan(1e-6);
      for (let step = 0; step < 50; step++) {
        const passed = minus(origin, times(minus(origin, point), step / 50));
        expect(Math.hypot(...passed)).toBeGreaterThan(radiusAt(passed));
      }
      expect(sampler.raycast(origin, minus(target, origin), { maxDistance: 0.99 * distance })).toBeNull();
    }
  });

  test('misses when it points away or passes by, and hits at once from inside', () => {
    expect(sampler.raycast([0, 0, 3], [0, 0, 1])).toBeNull();
    expect(sampler.raycast([0, 1.1, 3], [0, 0, -1])).toBeNull();
    expect(sampler.raycast([0, 0, 0], [0, 0, 1]).distance).toBe(0);
  });
});

describe('planetgen sample', () => {
  test('prints what the API gives', async () => {
    const { stdout } = await planetgen(out, 'sample', 'pelagia-42', '--at', '-35.5, 120', '--json');
    const sample = sampler.sample({ latitudeDeg: -35.5, longitudeDeg: 120 });
    expect(JSON.parse(stdout)).toEqual(JSON.parse(JSON.stringify(sample)));
    const text = await planetgen(out, 'sample', 'pelagia-42', '--at', '-35.5,120');
    expect(text.stdout).toContain(`height      ${Number(sample.heightKm.toPrecision(5))} km`);
  });

  test.each([
    [['pelagia-42', '--at', '35,5,120,2'], /--at is "35,5,120,2"; use LAT,LON/],
    [['pelagia-42', '--at', '1,2', '--footprint-km', '2,5'], /--footprint-km is "2,5"/],
    [['absent', '--at', '1,2'], /cannot read absent.manifest\.json/],
  ])('refuses %j', async (args, message) => {
    expect(await planetgen(out, 'sample', ...args)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });

  test('refuses a field that is damaged, or that lies outside the world', async () => {
    const root = scratch();
    const [copy, wasm] = [join(root, 'copy'), join(root, 'copy', world.manifest.field.wasm)];
    cpSync(world.folder, copy, { recursive: true });
    renameSync(wasm, join(root, 'outside.wasm'));
    symlinkSync(join(root, 'outside.wasm'), wasm);
    await expect(loadSampler(copy)).rejects.toThrow(/link to outside/);
    renameSync(join(root, 'outside.wasm'), wasm);
    appendFileSync(wasm, '!');
    await expect(loadSampler(copy)).rejects.toThrow(/not the file that the manifest lists/);
  });
});
