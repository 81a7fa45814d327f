/** The channels of an ocean world, as its manifest, maps, stored field, queries and exports each give them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { exportWorld, loadSampler, type Sample } from '../../src/index.js';
import { imageOf, pixelOf } from '../export/read.js';
import { scratch } from '../scratch.js';
import { roughPelagia, tinyMoon } from '../worlds.js';
import { directionOf, mean, openWorld, texelsOf } from './baked-world.js';

const SIZE = 256;
const TEXELS = [...texelsOf(SIZE)].filter((_, index) => index % 211 === 0);

let folder: string;
let world: ReturnType<typeof openWorld>;
let sampleAt: (texel: number[]) => Sample;
beforeAll(async () => {
  ({ folder } = await roughPelagia(SIZE));
  world = openWorld(folder);
  const sampler = await loadSampler(folder);
  const footprintKm = (world.manifest.radiusKm * Math.PI) / 2 / SIZE;
  sampleAt = (texel) => sampler.sample(directionOf(texel, SIZE), { footprintKm });
});

test('a dry body has no liquid in its manifest, its maps or its samples', async () => {
  const moon = (await tinyMoon()).folder;
  const { channels, maps } = openWorld(moon).manifest;
  const sample = (await loadSampler(moon)).sample([0, 0, 1], { footprintKm: 1 });
  for (const holder of [channels, maps, sample]) expect(holder).not.toHaveProperty('liquid');
  expect([channels.regolith, sample.regolith]).toEqual([{}, 1]);
});

test('the liquid map is the share that a query gives, which names its kind', () => {
  expect(world.manifest.channels.liquidKind).toEqual({ classes: ['water'] });
  expect(world.manifest.maps).not.toHaveProperty('liquidKind');
  const samples = TEXELS.map(sampleAt);
  for (const [index, { liquid, liquidKind, cover }] of samples.entries()) {
    expect(Math.abs(world.map('liquid').at(TEXELS[index])[0] - 255 * liquid)).toBeLessThan(1);
    expect(liquidKind).toBe(liquid > 0 ? 'water' : null);
    expect(Object.values(cover).reduce((sum, share) => sum + share, liquid)).toBeLessThan(1.001);
  }
  expect(new Set(samples.map(({ liquidKind }) => liquidKind)).size).toBe(2);
});

test('the wetness map is small, and each texel is the mean of those that it covers', () => {
  const map = world.map('wetness');
  expect([world.manifest.maps.wetness.size, map.size]).toEqual([128, 128]);
  const texels = [...texelsOf(128)].filter((_, index) => index % 97 === 0);
  for (const [face, x, y] of texels) {
    const covered = [0, 1, 2, 3].map((corner) => sampleAt([face, 2 * x + (corner & 1), 2 * y + (corner >> 1)]).wetness);
    expect(Math.abs(map.at([face, x, y])[0] - 255 * mean(covered))).toBeLessThan(1.5);
  }
  expect(texels.some((texel) => map.at(texel)[0] > 100)).toBe(true);
});

test('the surface entry gives every output but biomes and causes', () => {
  const { inputs, outputs, entries, glsl } = world.manifest.field;
  expect(entries.fieldSurface.toSorted()).toEqual(outputs.filter((name) => !/^(biome|cause)\./.test(name)).sort());
  const source = readFileSync(join(folder, glsl), 'utf8');
  for (const [name, { length }] of Object.entries({ ...entries, fieldAll: outputs })) {
    expect(source).toContain(`void ${name}(float inputs[${inputs.length}], out float outputs[${length}])`);
  }
});

test('an export writes liquid and cover only when asked', async () => {
  const options = { world: folder, format: 'strip', threads: 1, out: scratch() } as const;
  const usual = await exportWorld({ ...options, size: 16 });
  expect(Object.keys(usual.maps).filter((name) => /liquid|wetness|cover/.test(name))).toEqual([]);

  const result = await exportWorld({ ...options, maps: ['liquid', 'liquidKind', 'cover'] });
  expect(result.maps.liquidKind.classes).toEqual(['water']);
  const covers = ['cover0', 'cover1'].map((name) => ({ ...result.maps[name], image: imageOf(result, `${name}.png`) }));
  expect(covers.flatMap(({ channels }) => channels ?? []).filter(Boolean)).toHaveLength(4);
  const liquid = imageOf(result, 'liquid.png');
  for (const texel of TEXELS) {
    const [sample, place] = [sampleAt(texel), [SIZE * texel[0] + texel[1], texel[2]]];
    expect(Math.abs(pixelOf(liquid, ...place)[0] - 255 * sample.liquid)).toBeLessThan(1.5);
    for (const { channels, image } of covers) {
      for (const [channel, byte] of pixelOf(image, ...place).entries()) {
        expect(Math.abs(byte - 255 * (sample.cover[channels[channel]] ?? 0))).toBeLessThan(2);
      }
    }
  }
});
