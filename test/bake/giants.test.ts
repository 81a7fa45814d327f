import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, expect, test } from 'vitest';
import { planBake } from '../../src/bake/options.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { StoredWorld } from '../../src/files/stored-world.js';
import { parseManifest } from '../../src/format/read.js';
import { ringStrip } from '../../src/modules/skies/rings.js';
import { readShadedWorld } from '../../src/render/shaded-world.js';
import { renderGlobe } from '../../src/sampling/pictures/globe.js';
import { mapGround } from '../../src/sampling/pictures/map-ground.js';
import { frameAt } from '../../src/sampling/pictures/views.js';
import { ringTextures } from '../../src/shading/cpu/textures.js';
import { quickBake } from '../worlds.js';

const out = mkdtempSync(join(tmpdir(), 'planetgen-giants-'));
afterAll(() => rmSync(out, { recursive: true }));

async function baked(name, without = []) {
  const { folder } = await quickBake({
    preset: 'ringed-giant',
    seed: 4,
    size: 16,
    out,
    name,
    without: ['meshes', 'field', ...without],
  });
  const read = (path) => readFileSync(join(folder, path));
  return { folder, read, manifest: parseManifest(JSON.parse(read('manifest.json').toString())) };
}

test('a ringed giant has flow and rings unless they are left out', async () => {
  const { folder, read, manifest } = await baked('whole');
  expect(Object.keys(manifest.maps)).toEqual(['albedo', 'roughness', 'flow']);
  const { min, max, unit } = manifest.maps.flow;
  expect([min + ((max - min) * 128) / 255, unit]).toEqual([expect.closeTo(0, 9), 'm/s']);
  expect(manifest.rings).toMatchObject({
    innerRadiusKm: expect.closeTo(1.24 * 58000),
    outerRadiusKm: expect.closeTo(2.27 * 58000),
  });
  expect(decode(read(manifest.rings.color))).toMatchObject({ width: 2048, height: 1, channels: 3 });
  expect(decode(read(manifest.rings.opacity))).toMatchObject({ width: 2048, height: 1, channels: 1 });
  const { ringOpacity } = (await readShadedWorld(await StoredWorld.open(folder))).textures;
  expect([...ringOpacity.values]).toEqual([...ringStrip(manifest.preset, 4).opacity]);
  expect(() => parseManifest({ ...manifest, rings: { ...manifest.rings, color: '../x.png' } })).toThrow(/rings.color/);

  const bare = await baked('bare', ['rings', 'flow']);
  expect(bare.manifest.rings).toBeUndefined();
  expect(Object.keys(bare.manifest.files).filter((path) => /rings|flow/.test(path))).toEqual([]);
  expect(bare.read('preview.png').equals(read('preview.png'))).toBe(false);
});

test.each([0, 1, 4, 16])('rings on any body have the %i gaps asked for', async (gaps) => {
  const preset = await loadPreset('pelagia', [`rings={"gaps":${gaps}}`]);
  for (let seed = 0; seed < 20; seed++) {
    const filled = [...ringStrip(preset, seed).opacity].map((value) => (value ? 'x' : ' ')).join('');
    expect(filled.trim().split(/ +/), `seed ${seed}`).toHaveLength(gaps + 1);
  }
});

test('rings and globe shade each other', () => {
  const world = {
    manifest: { radiusKm: 1, preset: {}, channels: {}, maps: {}, rings: { innerRadiusKm: 1.2, outerRadiusKm: 2 } },
    textures: ringTextures({ color: new Uint8Array(30).fill(255), opacity: new Uint8Array(10).fill(255) }),
  };
  const drawn = (latitudeDeg, sun) => {
    const frame = frameAt({ latitudeDeg, longitudeDeg: 0 });
    const picture = renderGlobe(mapGround([], 0), world, frame, 100, { sun, footprint: 0.04 });
    return (east, north) => picture.pixels[3 * (100 * Math.floor(50 - 25 * north) + Math.floor(50 + 25 * east))];
  };
  const fromAbove = drawn(90, [-0.96, 0, 0.28]);
  expect(fromAbove(-1.5, 0)).toBeGreaterThan(150);
  expect(fromAbove(1.5, 0)).toBeLessThan(80);
  const fromEquator = drawn(0, [0, 0.6, 0.8]);
  expect(fromEquator(0, 0.4)).toBeGreaterThan(100);
  expect(fromEquator(0, -0.4)).toBeLessThan(30);
});

test.each([
  [{ preset: 'gas-giant', set: ['ocean={}'] }, /a giant has no ground, so it cannot have ocean; set that to null/],
  [{ preset: 'pelagia', set: ['giant={}'] }, /cannot have continents, .*ocean/],
  [{ preset: 'ice-giant', heightmap: 'map.png' }, /--heightmap shapes ground, and ice-giant has none/],
  [{ preset: 'ice-giant', landMask: 'map.png' }, /--land-mask shapes ground/],
])('refuses %j', (options, message) => expect(planBake(options)).rejects.toThrow(message));
