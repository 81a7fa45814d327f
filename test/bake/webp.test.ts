import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { openWorld } from '../../src/render/baked-world.js';
import { roughPelagia } from '../worlds.js';

const meanGap = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

async function baked(textures) {
  const without = textures === 'png' ? ['meshes', 'field', 'preview', 'biomes'] : [];
  const { folder } = await roughPelagia(256, { textures, without });
  const { maps, files } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const read = (path, size?) => sharp(join(folder, path)).resize(size).toColourspace('srgb').raw().toBuffer();
  return { folder, maps, read, bytes: (name) => files[maps[name].faces[4]].bytes };
}

test('WebP keeps data exact, makes pictures small, and previews as PNG does', async () => {
  const [png, webp] = [await baked('png'), await baked('webp')];
  const faces = (name) => Promise.all([png, webp].map(({ maps, read }) => read(maps[name].faces[4])));
  for (const name of ['normal', 'roughness']) {
    expect(webp.maps[name].faces[4]).toBe(`maps/${name}/pz.webp`);
    const [exact, stored] = await faces(name);
    expect(stored.equals(exact), name).toBe(true);
    const [tier] = webp.maps[name].tiers;
    expect(meanGap(await webp.read(tier.faces[4]), await png.read(png.maps[name].faces[4], tier.size))).toBeLessThan(3);
  }
  for (const name of ['albedo', 'clouds']) {
    expect(meanGap(...(await faces(name))), name).toBeLessThan(3);
    expect(webp.bytes(name), name).toBeLessThan(png.bytes(name) / 2);
  }
  expect(webp.maps.height).toEqual(png.maps.height);

  const sampled = async ({ folder }) => {
    const world = await openWorld(folder);
    const ground = await world.ground(['normal', 'roughness', 'albedo'], 0.01);
    const [x, y, z] = [Float32Array.of(0, 0.6, 0), Float32Array.of(0, 0.8, -0.6), Float32Array.of(1, 0, -0.8)];
    const planes = Object.fromEntries(['normal.x', 'roughness', 'albedo.y'].map((name) => [name, new Float32Array(3)]));
    ground.sample({ x, y, z, footprint: new Float32Array(3).fill(0.01) }, Int32Array.of(0, 1, 2), planes);
    return { ...planes, clouds: (await world.shadedWorld(64)).textures.cloudsCube.values };
  };
  const [expected, seen] = [await sampled(png), await sampled(webp)];
  expect(Math.min(...expected.roughness)).toBeGreaterThan(0.1);
  expect([seen['normal.x'], seen.roughness]).toEqual([expected['normal.x'], expected.roughness]);
  expect(meanGap(seen['albedo.y'], expected['albedo.y'])).toBeLessThan(0.02);
  expect(meanGap(seen.clouds, expected.clouds) / 255).toBeLessThan(0.02);
});

test('an unknown format is refused with the known ones', async () => {
  await expect(planBake({ textures: 'jpg' })).rejects.toThrow(/textures is .*jpg.*; use png or webp/);
  expect((await planBake({ textures: 'WebP' })).textures).toBe('webp');
});
