/** A world that glows, from its bake to everything that reads it. The glow is that of the example plug-in. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import sharp from 'sharp';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  type BakeReport,
  exportWorld,
  inspect,
  loadSampler,
  preview,
  type Sampler,
  validate,
} from '../../src/index.js';
import { planetgen } from '../cli/executable.js';
import { bytesOf, complaintsOf, frameAt, imageOf, pixelOf, suiteFolder, transcodeCube } from '../export/read.js';
import { readPanels } from '../preview/painted-world.js';
import { scratch } from '../scratch.js';
import { copyWorld, quickBake, tinyMoon } from '../worlds.js';
import { directionOf, mean, openWorld, texelsOf } from './baked-world.js';

const [SIZE, INTENSITY] = [128, 3];
const out = suiteFolder();
const example = { plugins: ['examples/landform/index.js'], preset: 'examples/landform/preset.json' };
const set = ['craters=null', 'volcanoes=null', 'fissures.frequency=2', `fissures.intensity=${INTENSITY}`];
const bake = (name, options) => quickBake({ ...example, set, size: SIZE, out, name, ...options });
const ONLY_MAPS = ['meshes', 'field', 'preview', 'biomes', 'height', 'normal', 'roughness'];

const toByte = (linear) => 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
/** Pixels of red, green and blue that are plainly orange, which the grey ground never is. */
const glowing = (pixels) => pixels.filter((red, at) => at % 3 === 0 && red > 70 && red > 3 * pixels[at + 2]).length;

let report: BakeReport;
let world: ReturnType<typeof openWorld>;
let sampler: Sampler;
let footprintKm: number;
/** The latitude and longitude of the map's brightest texel. */
let brightest: [number, number];
beforeAll(async () => {
  report = await bake('glowing');
  world = openWorld(report.folder);
  sampler = await loadSampler(report.folder);
  footprintKm = (world.manifest.radiusKm * Math.PI) / 2 / SIZE;
  const red = (texel) => world.map('emission').at(texel)[0];
  const texel = [...texelsOf(SIZE)].reduce((best, texel) => (red(texel) > red(best) ? texel : best));
  const { latitudeDeg, longitudeDeg } = sampler.sample(directionOf(texel, SIZE));
  brightest = [latitudeDeg, longitudeDeg];
});

/** Each sample is a direction and its stored bytes. */
function expectTheFields(samples, footprintKm) {
  expect(samples.filter(([, [red]]) => red > 50).length).toBeGreaterThan(10);
  for (const [direction, bytes] of samples) {
    const { emission } = sampler.sample(direction, { footprintKm });
    for (const [channel, byte] of bytes.entries()) {
      expect(Math.abs(byte - toByte(emission[channel] / INTENSITY))).toBeLessThan(0.6);
    }
  }
}

describe('the map', () => {
  test("is the sRGB of the field's light over its intensity", () => {
    expect(world.manifest.maps.emission).toMatchObject({ size: SIZE, colorSpace: 'srgb', intensity: INTENSITY });
    expect(world.manifest.channels.emission).toEqual({ intensity: INTENSITY });
    const texels = [...texelsOf(SIZE)].filter((_, index) => index % 29 === 0);
    expectTheFields(
      texels.map((texel) => [directionOf(texel, SIZE), world.map('emission').at(texel)]),
      footprintKm,
    );
  });

  test('is left out when asked, and of a body that does not glow', async () => {
    const dark = openWorld((await bake('dark', { size: 16, without: [...ONLY_MAPS, 'emission'] })).folder).manifest;
    expect([Object.keys(dark.maps), dark.channels.emission]).toEqual([['albedo'], { intensity: INTENSITY }]);
    const { folder } = await tinyMoon();
    const { maps, channels } = openWorld(folder).manifest;
    expect([maps.emission, channels.emission]).toEqual([undefined, undefined]);
    expect((await loadSampler(folder)).sample([0, 0, 1]).emission).toEqual([0, 0, 0]);
  });

  test.each([
    ['webp', 512],
    ['ktx2', 32],
  ])('is stored as the albedo is, in %s', async (textures, size) => {
    const { folder } = await bake(textures, { textures, size, without: ONLY_MAPS });
    const { albedo, emission } = openWorld(folder).manifest.maps;
    expect(emission).toEqual({ ...JSON.parse(JSON.stringify(albedo).replaceAll('albedo', 'emission')), intensity: 3 });
    expect([emission.faces[0].endsWith(textures), emission.tiers?.length]).toEqual([true, size > 256 ? 1 : undefined]);
    expect((await validate(folder)).faults).toEqual([]);
  });

  test('weighs as much on the GPU as the albedo, and counts from orbit', async () => {
    const { maps, lods, orbit, channels } = await inspect(report.folder);
    const [albedo, emission] = ['albedo', 'emission'].map((name) => maps.find((map) => map.name === name));
    expect([emission.gpuBytes, channels.emission]).toEqual([albedo.gpuBytes, { intensity: INTENSITY }]);
    const drawn = [...maps.filter(({ gpuBytes }) => gpuBytes > 0), ...lods];
    expect(orbit.downloadBytes).toBe(drawn.reduce((sum, { diskBytes }) => sum + diskBytes, 0));
  });

  test.each([
    [(manifest) => delete manifest.maps.emission.intensity, /maps.emission.intensity: /],
    [(manifest) => delete manifest.channels.emission.intensity, /channels.emission: has no intensity/],
    [(manifest) => manifest.maps.emission.intensity++, /differs from channels.emission.intensity/],
    [(manifest) => manifest.field.entries.fieldSurface.push('glow'), /fieldSurface: names glow/],
    [(manifest) => Object.assign(manifest.field.entries, { fieldGlow: [] }), /declares no function fieldGlow/],
    [(manifest) => Object.assign(manifest.channels, { liquid: {} }), /channels.liquid: the field has no output/],
  ])('validate finds fault %#: %s', async (spoil, message) => {
    const folder = await copyWorld(Promise.resolve(report), scratch());
    const { checksum: _, ...manifest } = openWorld(folder).manifest;
    spoil(manifest);
    writeFileSync(join(folder, 'manifest.json'), JSON.stringify(manifest));
    expect((await validate(folder)).faults.map(({ problem }) => problem)).toEqual([expect.stringMatching(message)]);
  });
});

test('the command sample prints the light', async () => {
  const args = ['--at', brightest.join(), '--footprint-km', `${footprintKm}`];
  const { stdout } = await planetgen(out, 'sample', 'glowing', ...args);
  const [red] = sampler.sample({ latitudeDeg: brightest[0], longitudeDeg: brightest[1] }, { footprintKm }).emission;
  expect(red).toBeGreaterThan(0.1);
  expect(stdout).toContain(`emission    (${Number(red.toPrecision(5))}, `);
});

describe('an export', () => {
  const exported = (options) => exportWorld({ world: report.folder, threads: 1, out: scratch(), ...options });

  async function materialsOf(glb) {
    expect(await complaintsOf(glb)).toEqual([]);
    const document = await new NodeIO().registerExtensions([KHRMaterialsEmissiveStrength]).readBinary(glb);
    expect(document.getRoot().listExtensionsRequired()).toEqual([]);
    return document
      .getRoot()
      .listMaterials()
      .map((material) => ({
        factor: material.getEmissiveFactor(),
        strength: material.getExtension('KHR_materials_emissive_strength')?.getEmissiveStrength(),
        image: decode(material.getEmissiveTexture().getImage()),
      }));
  }

  test('as an equirectangular image holds the same light', async () => {
    const result = await exported({ format: 'equirect', size: 4 * SIZE });
    const { maps } = JSON.parse(readFileSync(join(result.folder, 'export.json'), 'utf8'));
    expect(maps.emission).toEqual({ file: 'emission.png', colorSpace: 'srgb', intensity: INTENSITY });
    const image = imageOf(result, 'emission.png');
    const samples = Array.from({ length: 3000 }, (_, index) => {
      const [x, y] = [(43 * index) % image.width, Math.floor((43 * index) / image.width)];
      const [latitude, longitude] = [0.5 - (y + 0.5) / image.height, (2 * x + 1) / image.width - 1];
      return [frameAt(Math.PI * latitude, Math.PI * longitude)[2], pixelOf(image, x, y)];
    });
    expectTheFields(samples, footprintKm);
  });

  test('as a strip or a KTX2 cube is the baked map', async () => {
    const strip = imageOf(await exported({ format: 'strip', maps: ['emission'] }), 'emission.png');
    const ktx2 = await exported({ format: 'ktx2', maps: ['emission'] });
    const [cube] = await transcodeCube(bytesOf(ktx2, 'emission.ktx2'));
    const lit = [...texelsOf(SIZE)].filter((texel) => world.map('emission').at(texel)[0] > 50);
    const gaps = (redAt) => lit.map((texel) => Math.abs(redAt(texel) - world.map('emission').at(texel)[0]));
    expect(Math.max(...gaps(([face, x, y]) => pixelOf(strip, SIZE * face + x, y)[0]))).toBeLessThanOrEqual(1);
    expect(mean(gaps((texel) => cube.at(texel)[0]))).toBeLessThan(5);
    expect(ktx2.maps.emission.intensity).toBe(INTENSITY);
  });

  test('as a globe has an emissive texture on each face, and its strength', async () => {
    const materials = await materialsOf(bytesOf(await exported({ lod: [3] }), 'lod3.glb'));
    expect(materials).toMatchObject(Array(6).fill({ factor: [1, 1, 1], strength: INTENSITY }));
    const total = (images) => images.reduce((sum, { data }) => sum + glowing(data), 0);
    expect(total(materials.map(({ image }) => image)) / total(world.map('emission').images)).toBeCloseTo(1, 1);
  });

  test('as a patch has the image, and the same on its model', async () => {
    const result = await exported({ at: brightest, widthKm: 300, size: 65 });
    const [{ image, strength }] = await materialsOf(bytesOf(result, 'terrain.glb'));
    expect([strength, result.maps.emission.intensity]).toEqual([INTENSITY, INTENSITY]);
    expect(image.data).toEqual(imageOf(result, 'emission.png').data);
    expect(glowing(image.data)).toBeGreaterThan(20);
  });

  test('of a faint glow needs no extension', async () => {
    const faint = await bake('faint', { size: 16, set: [...set, 'fissures.intensity=0.5'], without: ['preview'] });
    const [material] = await materialsOf(bytesOf(await exported({ world: faint.folder, lod: [3] }), 'lod3.glb'));
    expect(material).toMatchObject({ factor: [0.5, 0.5, 0.5], strength: undefined });
  });
});

describe('a picture', () => {
  test('of the field or of the maps glows at night, and equally', async () => {
    const sheetOf = async (options) =>
      readPanels(await preview({ ...options, at: brightest, panelSize: 160, out: join(scratch(), 'sheet.png') }));
    const sheets = [await sheetOf({ ...example, set }), await sheetOf({ world: report.folder })];
    for (const { albedo, emission, night } of sheets) {
      expect(glowing(albedo.pixels)).toBe(0);
      for (const { pixels } of [emission, night]) expect(glowing(pixels)).toBeGreaterThan(50);
    }
    const [fromField, fromMaps] = sheets.map(({ emission }) => glowing(emission.pixels));
    expect(Math.abs(fromMaps / fromField - 1)).toBeLessThan(0.25);
  });

  test('in the world glows too', async () => {
    expect(glowing(await sharp(join(report.folder, 'preview.png')).raw().toBuffer())).toBeGreaterThan(200);
  });
});
