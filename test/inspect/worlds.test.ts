/** `inspect` and `validate`, on a plain world and its KTX2 and meshopt twin. */
import { createHash } from 'node:crypto';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { read, write } from 'ktx-parse';
import sharp from 'sharp';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { compile } from 'watr';
import { checksumOf } from '../../src/files/hash.js';
import { CHANNELS } from '../../src/format/channels.js';
import * as weight from '../../src/format/weight.js';
import { inspect, validate } from '../../src/index.js';
import { directionOf, openWorld, texelsOf } from '../bake/baked-world.js';
import { planetgen } from '../cli/executable.js';
import { readFiles, scratch } from '../scratch.js';
import { copyWorld, roughPelagia } from '../worlds.js';

const SIZE = 32;
const out = mkdtempSync(join(tmpdir(), 'planetgen-inspect-'));
const [plain, packed] = [join(out, 'plain'), join(out, 'packed')];

beforeAll(async () => {
  await copyWorld(roughPelagia(SIZE), plain);
  await copyWorld(roughPelagia(SIZE, { textures: 'ktx2', meshopt: true }), packed);
});
afterAll(() => rmSync(out, { recursive: true }));

test('meshopt takes over a third off a mesh, and three reads the same surface from it', async () => {
  const files = [plain, packed].map((folder) => readFileSync(join(folder, 'meshes/lod3.glb')));
  expect(files[1].length).toBeLessThan((2 / 3) * files[0].length);
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const [before, after] = await Promise.all(
    files.map(async (file) => {
      const { scene } = await loader.parseAsync(new Uint8Array(file).buffer, '');
      return scene.getObjectByProperty('isMesh', true).geometry;
    }),
  );
  for (const [name, most] of Object.entries({ position: 1e-6, normal: 1e-4, color: 0, _surface_direction: 0 })) {
    const [a, b] = [before, after].map((geometry) => geometry.getAttribute(name));
    expect(b.count).toBe(a.count);
    let gap = 0;
    for (let i = 0; i < a.count; i++) {
      for (let axis = 0; axis < 3; axis++)
        gap = Math.max(gap, Math.abs(a.getComponent(i, axis) - b.getComponent(i, axis)));
    }
    expect(gap, name).toBeLessThanOrEqual(most);
  }
  // The codec may start a triangle at another corner, but keeps its winding.
  const triangles = ({ index: { array } }) =>
    Array.from({ length: array.length / 3 }, (_, t) => {
      const corners = [...array.subarray(3 * t, 3 * t + 3)];
      const first = corners.indexOf(Math.min(...corners));
      return [0, 1, 2].map((corner) => corners[(first + corner) % 3]).join();
    }).join(' ');
  expect(triangles(after) === triangles(before)).toBe(true);
});

describe('inspect', () => {
  test('weighs the maps and meshes', async () => {
    const [report, twin] = [await inspect(plain), await inspect(packed)];
    expect(report.diskBytes).toBe(Object.values(readFiles(plain)).join('').length);
    expect(report.lods.map(({ triangles }) => triangles)).toEqual([108_300, 65_712, 38_988, 22_188]);
    const map = ({ maps }, wanted) => maps.find(({ name }) => name === wanted);
    // 1365 texels from 32 x 32 down to 1 x 1, or 87 blocks of 16 bytes.
    expect(map(report, 'albedo')).toMatchObject({ size: SIZE, format: 'png', gpuBytes: 6 * 1365 * 4 });
    expect(map(twin, 'albedo')).toMatchObject({ size: SIZE, format: 'ktx2', gpuBytes: 6 * 87 * 16 });
    expect(map(report, 'height').gpuBytes).toBe(0);
    expect(twin.orbit.downloadBytes).toBeLessThan(report.orbit.downloadBytes);
    expect(report.warnings).toEqual([]);
  });

  test('counts land and biomes by area', async () => {
    const world = openWorld(plain);
    const totals = { all: 0, land: 0, water: 0 };
    for (const texel of texelsOf(SIZE)) {
      const area = Math.max(...directionOf(texel, SIZE).map(Math.abs)) ** 3;
      totals.all += area;
      if (world.heightKm(texel) >= 0) totals.land += area;
      totals.water += (area * world.biomeBytes(texel)[world.biomeNames.indexOf('water')]) / 255;
    }
    const { landShare, biomeShares } = await inspect(plain);
    expect(landShare).toBeCloseTo(totals.land / totals.all, 6);
    expect(biomeShares.water).toBeCloseTo(totals.water / totals.all, 6);
    expect(Object.values(biomeShares).reduce((sum, share) => sum + share)).toBeCloseTo(1, 6);
  });

  test('prints tables, or its report as JSON', async () => {
    const { code, stdout, stderr } = await planetgen(out, 'inspect', packed, '--json');
    expect([code, stderr, JSON.parse(stdout)]).toEqual([0, '', await inspect(packed)]);
    expect((await planetgen(out, 'inspect', 'packed')).stdout).toMatch(/% land.*albedo +32 +ktx2.*108300.*water/s);
  });
});

describe('the warning for phones', () => {
  const resized = (folder, size) => {
    const { manifest } = openWorld(folder);
    for (const [name, map] of Object.entries(manifest.maps)) map.size = Math.min(size, CHANNELS[name]?.maxSize ?? size);
    return manifest;
  };

  test('names the excess, and flags that end it', () => {
    expect(weight.phoneWarnings(resized(plain, 2048))).toEqual([
      expect.stringMatching(/3\d\d MB of GPU memory.*--size 1024 --textures ktx2 --meshopt/),
    ]);
    for (const folder of [plain, packed]) expect(weight.phoneWarnings(resized(folder, 1024))).toEqual([]);
    const large = resized(plain, 1024);
    large.files[large.maps.albedo.faces[0]].bytes = 60e6;
    expect(weight.phoneWarnings(large)).toEqual([expect.stringMatching(/with \d+ MB to download/)]);
  });
});

/** A copy of a world. To keep it quick, it lists no biome maps, and at most the coarsest mesh. */
function copyOf(source, hasMesh = false) {
  const folder = scratch();
  cpSync(source, folder, { recursive: true });
  const edit = (change) => {
    const { manifest } = openWorld(folder);
    change(manifest);
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...manifest, checksum: checksumOf(manifest) }));
  };
  edit((manifest) => {
    for (const { file } of manifest.lods.splice(0, hasMesh ? 3 : 4)) delete manifest.files[file];
    if (hasMesh) manifest.lods[0].fromAltitudeKm = 0;
    for (const name of Object.keys(manifest.maps)) if (name.startsWith('biomes')) delete manifest.maps[name];
  });
  const overwrite = async (path, change) => {
    const bytes = await change(readFileSync(join(folder, path)));
    writeFileSync(join(folder, path), bytes);
    return bytes;
  };
  /** As a faulty tool would: the manifest vouches for the new bytes. */
  const replace = async (path, change) => {
    const bytes = await overwrite(path, change);
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    edit(({ files }) => Object.assign(files[path], { bytes: bytes.length, sha256 }));
  };
  return { folder, edit, overwrite, replace };
}

const halve = (bytes) => bytes.subarray(0, bytes.length >> 1);
const flipBit = (bytes) => bytes.map((byte, index) => (index === 50 ? byte ^ 1 : byte));
const spoilTail = (bytes) => bytes.fill(255, bytes.length >> 1);
const dropMips = (bytes) => write({ ...read(bytes), levelCount: 1, levels: read(bytes).levels.slice(0, 1) });

describe('validate', () => {
  test('passes both worlds, and reports as JSON', async () => {
    const files = Object.keys(readFiles(plain)).length - 1;
    expect(await validate(plain)).toEqual({ folder: plain, valid: true, checkedFiles: files, faults: [] });
    const { code, stdout } = await planetgen(out, 'validate', 'packed', '--json');
    expect([code, JSON.parse(stdout)]).toEqual([0, { folder: 'packed', valid: true, checkedFiles: files, faults: [] }]);
  });

  test.each([
    ['plain', 'overwrite', 'maps/normal/px.png', halve, /bytes, and the manifest lists/],
    ['plain', 'overwrite', 'meshes/lod3.glb', flipBit, /another SHA-256/],
    ['plain', 'overwrite', 'manifest.json', halve, /is not JSON/],
    ['plain', 'overwrite', 'manifest.json', (text) => `${text}`.replace('"seed":42', '"seed":43'), /checksum/],
    ['plain', 'replace', 'maps/albedo/px.png', halve, /cannot be decoded/],
    ['plain', 'replace', 'maps/albedo/px.png', (png) => sharp(png).resize(8).toBuffer(), /is 8 x 8, not 32 x 32/],
    ['plain', 'replace', 'maps/height/px.png', (png) => sharp(png).toBuffer(), /8 bits a channel, not 16/],
    ['plain', 'replace', 'meshes/lod3.glb', spoilTail, /^glTF ACCESSOR_/],
    ['plain', 'replace', 'field/field.wasm', halve, /cannot be decoded/],
    [
      'plain',
      'replace',
      'field/field.wasm',
      () => compile('(import "env" "log" (func))'),
      /imports the function env.log/,
    ],
    [
      'plain',
      'replace',
      'field/field.wasm',
      () => compile('(func (export "evaluate"))'),
      /no function "evaluatePrecise"/,
    ],
    ['plain', 'replace', 'field/field.glsl', () => Buffer.from('void main() {}'), /no function fieldAll/],
    ['plain', 'replace', 'field/data.gzip', halve, /cannot be decoded/],
    ['packed', 'replace', 'maps/albedo/px.ktx2', halve, /cannot be decoded/],
    ['packed', 'replace', 'maps/albedo/px.ktx2', dropMips, /1 mip levels, not 6/],
    ['packed', 'replace', 'maps/albedo/px.ktx2', () => readFileSync(join(packed, 'maps/normal/px.ktx2')), /not sRGB/],
    ['packed', 'replace', 'maps/clouds/px.webp', halve, /cannot be decoded/],
    ['packed', 'replace', 'meshes/lod3.glb', spoilTail, /cannot be decoded/],
  ])('%s: %s %s is caught (%#)', async (name, how, file, change, problem) => {
    const world = copyOf(join(out, name), file.endsWith('.glb'));
    await world[how](file, change);
    const { valid, faults } = await validate(world.folder);
    expect([valid, ...new Set(faults.map((fault) => fault.file))]).toEqual([false, file]);
    expect(faults[0].problem).toMatch(problem);
  });

  test.each([
    [/^radiusKm: expected number/, (manifest) => Object.assign(manifest, { radiusKm: '12' })],
    [/^maps.albedo.faces/, ({ maps }) => maps.albedo.faces.pop()],
    [/names preview.png, which "files" does not list/, ({ files }) => delete files['preview.png']],
    [/has 22188 triangles, not 12/, ({ lods }) => Object.assign(lods[0], { triangles: 12 })],
  ])('a manifest is caught with %s', async (problem, change) => {
    const world = copyOf(plain, true);
    world.edit(change);
    expect((await validate(world.folder)).faults.map((fault) => fault.problem)).toEqual([
      expect.stringMatching(problem),
    ]);
  });

  test('lists every fault, and exits 1', async () => {
    const world = copyOf(plain);
    rmSync(join(world.folder, 'maps/albedo/nz.png'));
    await world.overwrite('preview.png', flipBit);
    const { code, stdout } = await planetgen(out, 'validate', world.folder, '--json');
    const files = JSON.parse(stdout).faults.map(({ file }) => file);
    expect([code, files.sort()]).toEqual([1, ['maps/albedo/nz.png', 'preview.png']]);
  });
});

test.each(['inspect', 'validate'])('%s exits 2 with one line where there is no world', async (command) => {
  const { code, stdout, stderr } = await planetgen(out, command, 'absent', '--json');
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^error: .*absent.*\n$/)]);
});
