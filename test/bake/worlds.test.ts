/** What must hold of the files of every built-in planet. */
import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listPresets, loadPreset } from '../../src/files/presets/load.js';
import { presetOptions, presetWorld, quickBake, roughPelagia, SMALL_PREVIEW, smallPresetWorld } from '../worlds.js';
import {
  CubeMap,
  cross,
  degreesBetween,
  directionOf,
  dot,
  mean,
  minus,
  openWorld,
  texelsOf,
  times,
} from './baked-world.js';
import { findSeams } from './seams.js';

const SIZE = 256;
const FIFTH_COLUMNS = [...texelsOf(SIZE)].filter(([, x, y]) => x % 5 === 1 && y > 0 && y < SIZE - 1);

const out = mkdtempSync(join(tmpdir(), 'planetgen-worlds-'));
afterAll(() => rmSync(out, { recursive: true }));

function chunkTypes(png) {
  const types = [];
  for (let at = 8; at < png.length; at += png.readUInt32BE(at) + 12) types.push(png.toString('latin1', at + 4, at + 8));
  return types;
}

function correlation(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  const covariance = (x, meanX, y, meanY) => mean(x.map((value, i) => (value - meanX) * (y[i] - meanY)));
  return covariance(a, meanA, b, meanB) / Math.sqrt(covariance(a, meanA, a, meanA) * covariance(b, meanB, b, meanB));
}

/** One channel of a map, averaged into a map of `size`. */
function averaged(map, size, channel = 0) {
  const { size: width, channels } = map;
  const block = width / size;
  const sums = new Float64Array(6 * size * size);
  const addRow = (data, from, to) => {
    for (let x = 0; x < width; x++) sums[to + ((x / block) | 0)] += data[from + x * channels];
  };
  for (const [face, { data }] of map.images.entries()) {
    for (let y = 0; y < width; y++)
      addRow(data, y * width * channels + channel, (face * size + ((y / block) | 0)) * size);
  }
  return sums.map((sum) => sum / block / block);
}

function addTo(sums, values) {
  for (let at = 0; at < sums.length; at++) sums[at] += values[at];
}

const meanDifference = (a, b) => mean(a.map((value, i) => Math.abs(value - b[i])));

let made = 0;
const baked = async (options) =>
  openWorld((await quickBake({ ...options, out, name: `${made++}` }, SMALL_PREVIEW)).folder);
const opened = async (baking) => openWorld((await baking).folder);
/** All but the albedo, height, liquid and clouds. */
const EXTRAS = ['meshes', 'field', 'preview', 'biomes', 'normal', 'roughness', 'wetness'];

/** `other` is the next seed. */
function expectOnePlanet(small, large, other) {
  for (const name of Object.keys(small.manifest.maps)) {
    const [ofSmall, ofLarge, ofNext] = [small, large, other].map((each) => averaged(each.map(name), 32));
    expect(correlation(ofSmall, ofLarge), name).toBeGreaterThan(0.99);
    expect(meanDifference(ofSmall, ofLarge), name).toBeLessThan(meanDifference(ofSmall, ofNext) / 4);
  }
}

const nextSeed = (preset) => baked({ preset, seed: 43, size: 128, set: ['worldCells=96'], without: EXTRAS });

describe.each(await listPresets())('$name', (preset) => {
  let [world, everything] = [];
  beforeAll(async () => {
    const report = await presetWorld(preset.name);
    [world, everything] = [{ ...openWorld(report.folder), report }, await presetOptions(preset.name)];
  });
  afterAll(() => {
    world = null;
  });
  const needGround = ({ skip }) => skip(!world.manifest.maps.height, 'a giant has no ground');

  test('has the same maps on 5 threads as on 1', async () => {
    const { manifest } = await baked({ ...everything, with: [], size: 128, threads: 5, without: EXTRAS });
    expect(manifest.files).toEqual((await opened(smallPresetWorld(preset.name))).manifest.files);
  });

  test('lists every file in its manifest, with its size and hash', () => {
    const { files, maps, lods, field, foliage = {} } = world.manifest;
    expect([...Object.keys(files), 'manifest.json'].sort()).toEqual(world.list());
    for (const [path, entry] of Object.entries(files)) {
      const contents = world.read(path);
      expect(entry, path).toEqual({
        bytes: contents.length,
        sha256: createHash('sha256').update(contents).digest('hex'),
      });
    }
    const cubes = Object.values(maps).flatMap((map) => [map, ...(map.tiers ?? [])]);
    const models = [...lods, ...Object.values(foliage)];
    const named = [...cubes.flatMap(({ faces }) => faces), ...models.map(({ file }) => file)];
    if (preset.rings) named.push(world.manifest.rings.color, world.manifest.rings.opacity);
    if (preset.rivers) named.push(world.manifest.geography.rivers);
    expect([...named, field.wasm, field.glsl, field.data, 'preview.png'].sort()).toEqual(Object.keys(files));
    expect(world.report.bytes).toBe(world.list().reduce((sum, path) => sum + world.read(path).length, 0));
  });

  test('says what it is, and nothing about where it was made', async () => {
    expect(world.manifest).toMatchObject({ format: 1, generator: { name: 'planetgen' }, seed: 42 });
    expect(world.manifest.preset).toEqual(await loadPreset(preset.name, everything.set));
    expect(world.manifest.radiusKm).toBe(preset.radiusKm);
    expect(world.manifest.lods).toHaveLength(4);
    expect(Object.keys(world.manifest.maps)).toEqual(
      expect.arrayContaining(['albedo', 'roughness', ...everything.with]),
    );
    expect(world.read('manifest.json').toString()).not.toContain('planetgen-shared-');
  });

  test('stores maps with no alpha, profile or gamma', () => {
    for (const [name, entry] of Object.entries(world.manifest.maps)) {
      expect(entry.faces).toEqual(['px', 'nx', 'py', 'ny', 'pz', 'nz'].map((face) => `maps/${name}/${face}.png`));
      const isColor = ['albedo', 'normal'].includes(name) || entry.channels;
      const isGrey = ['roughness', 'height'].includes(name) || entry.classes;
      for (const [face, { width, height, depth, channels }] of world.map(name).images.entries()) {
        expect([width, height, depth], name).toEqual([SIZE, SIZE, name === 'height' ? 16 : 8]);
        expect(isColor ? [3] : isGrey ? [1] : [1, 3], name).toContain(channels);
        const others = chunkTypes(world.read(entry.faces[face])).filter((type) => !/IHDR|pHYs|IDAT|IEND/.test(type));
        expect(others, name).toEqual([]);
      }
    }
  });

  test('has no seam in any map', () => {
    for (const name of Object.keys(world.manifest.maps)) {
      expect(findSeams(world.map(name)), name).toEqual({ seams: [], edges: 12, corners: 8 });
    }
  });

  test('would show a seam if a face were wrong', () => {
    const [px, nx, ...others] = world.map('albedo').images;
    const turned = new CubeMap([px, nx, others[0], others[1], others[2], { ...px, data: px.data.toReversed() }]);
    expect(findSeams(turned).seams).not.toEqual([]);
    // A step must be twice those beside it, and ridged ice is streaked from texel to texel.
    const brighter = new CubeMap([
      { ...px, data: Uint8ClampedArray.from(px.data, (level) => level + (preset.lineae ? 24 : 8)) },
      nx,
      ...others,
    ]);
    expect(findSeams(brighter).seams).toContainEqual(expect.stringMatching(/^edge 0,/));
  });

  test('has normals that follow the slope of its heights', (context) => {
    needGround(context);
    const water = world.biomeNames.indexOf('water');
    const waters = water < 0 ? [] : world.biomePlane(water);
    const visibleKm = (texel) => (preset.ocean ? Math.max(0, world.heightKm(texel)) : world.heightKm(texel));
    const point = (texel) => times(directionOf(texel, SIZE), preset.radiusKm + visibleKm(texel));
    const stepKm = (2 * world.manifest.maps.height.maxKm) / 65535;
    const errors = [];
    const tilts = [];
    for (const texel of FIFTH_COLUMNS) {
      const [face, x, y] = texel;
      if (waters[(face * SIZE + y) * SIZE + x] > 125 || (preset.ocean && world.heightKm(texel) < 0)) continue;
      const east = minus(point([face, x + 1, y]), point([face, x - 1, y]));
      const north = minus(point([face, x, y - 1]), point([face, x, y + 1]));
      const slope = cross(east, north);
      // The frame is a GPU's, in which every face is seen mirrored or none is.
      const outward = times(slope, Math.sign(dot(slope, directionOf(texel, SIZE))));
      // Heights are stored in steps too, which shows where they span much of the radius.
      const stepDeg = ((stepKm / Math.hypot(...east)) * 180) / Math.PI;
      errors.push(degreesBetween(outward, world.normal(texel)) - stepDeg);
      tilts.push(degreesBetween(outward, directionOf(texel, SIZE)));
    }
    // Eight bits hold a direction to 0.39 degrees.
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.6);
    expect(tilts.filter((tilt) => tilt > 2).length).toBeGreaterThan(50);
  });

  test('has biomes, water, normals and heights that agree', (context) => {
    needGround(context);
    // Lava that has frozen over is the biome of solid flows.
    const [water, ice, crust] = ['water', 'ice', 'lava'].map((name) => world.biomeNames.indexOf(name));
    const faults = { sum: 0, unused: 0, drySea: 0, tiltedWater: 0 };
    const counts = { sea: 0, land: 0, wetLand: 0 };
    const weights = world.biomeNames.map((_, biome) => world.biomePlane(biome));
    const sums = new Uint16Array(6 * SIZE * SIZE);
    for (const [biome, plane] of weights.entries()) {
      addTo(sums, plane);
      if (world.biomeNames[biome] === null) faults.unused += plane.filter(Boolean).length;
    }
    faults.sum = sums.filter((sum) => sum !== 255).length;
    const [waters, ices, crusts] = [water, ice, crust].map((biome) => weights[biome] ?? new Uint8Array(sums.length));
    let at = -1;
    for (const texel of preset.ocean ? texelsOf(SIZE) : []) {
      at++;
      const isSea = world.heightKm(texel) < 0;
      const isWater = waters[at] > 128;
      if (isSea && waters[at] + ices[at] + crusts[at] < 127) faults.drySea++;
      if ((isSea || isWater) && degreesBetween(world.normal(texel), directionOf(texel, SIZE)) > 0.4)
        faults.tiltedWater++;
      counts[isSea ? 'sea' : 'land']++;
      if (!isSea && isWater) counts.wetLand++;
    }
    expect(faults).toEqual({ sum: 0, unused: 0, drySea: 0, tiltedWater: 0 });
    expect(water >= 0).toBe(Boolean(preset.ocean));
    if (!preset.ocean) return;
    expect(Math.min(counts.sea, counts.land)).toBeGreaterThan(0);
    // Lakes and rivers are water above sea level, but never much of the land.
    expect(counts.wetLand / counts.land).toBeLessThan(0.1);
  });

  test('has 0 km on a whole step of its height map', (context) => {
    needGround(context);
    const { minKm, maxKm } = world.manifest.maps.height;
    const zero = (-minKm / (maxKm - minKm)) * 65535;
    expect(zero).toBeCloseTo(Math.round(zero), 8);
    expect(maxKm).toBeCloseTo(preset.terrainAmplitude * preset.radiusKm, 8);
  });

  test('is the same planet at 128, and another with the next seed', async () => {
    expectOnePlanet(await opened(smallPresetWorld(preset.name)), world, await nextSeed(preset));
  });
});

test('Pelagia has the same bytes in every file on 1, 2 and 5 threads', async () => {
  const one = await opened(roughPelagia(256, { textures: 'webp' }));
  for (const threads of [2, 5]) {
    const other = await baked({ size: 256, set: ['worldCells=96'], textures: 'webp', threads });
    expect(other.list()).toEqual(one.list());
    for (const path of one.list()) expect(other.read(path).equals(one.read(path)), path).toBe(true);
  }
});

test('Pelagia is the same planet at 128 as at 1024, which has a small copy of its albedo', async () => {
  const small = await opened(smallPresetWorld('pelagia'));
  const large = await baked({ size: 1024, without: EXTRAS });
  expectOnePlanet(small, large, await nextSeed('pelagia'));

  expect(small.manifest.maps.albedo.tiers).toBeUndefined();
  const [tier] = large.manifest.maps.albedo.tiers;
  const copy = large.load(tier);
  expect([tier.size, copy.size]).toEqual([256, 256]);
  expect(large.list()).toEqual(expect.arrayContaining(tier.faces));
  expect(findSeams(copy).seams).toEqual([]);
  for (const channel of [0, 1, 2]) {
    expect(meanDifference(averaged(copy, 256, channel), averaged(large.map('albedo'), 256, channel))).toBeLessThan(1);
  }
});
