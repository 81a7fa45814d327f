import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { InputError } from '../../src/recipe/input-error.js';
import { openWorld } from '../../src/render/baked-world.js';
import { layOut } from '../../src/render/layout.js';
import { preview } from '../../src/render/preview.js';
import { sampleChannels } from '../../src/sampling/pictures/survey.js';
import { meanDifference, paintWorld, RADIUS_KM, readPanels } from './painted-world.js';

const root = await mkdtemp(join(tmpdir(), 'planetgen-preview-'));
afterAll(() => rm(root, { recursive: true }));
const world = await paintWorld(join(root, 'painted'));
let made = 0;
const sheetOf = async (options) =>
  readPanels(await preview({ world, panelSize: 128, out: join(root, `${made++}.png`), ...options }));
const variant = async (painting, options) =>
  sheetOf({ world: await paintWorld(join(root, `world-${made++}`), painting), ...options });

const expectDirection = (color, direction) => {
  for (const [axis, value] of direction.entries()) expect(Math.abs(color[axis] / 127.5 - 1 - value)).toBeLessThan(0.05);
};

describe('a contact sheet of baked maps', () => {
  let front: Awaited<ReturnType<typeof readPanels>>;
  beforeAll(async () => {
    front = await sheetOf({ at: [0, 0] });
  });

  test('has eight panels, no two alike', () => {
    const names = ['lit', 'albedo', 'grazing', 'silhouette', 'biomes', 'normals', 'crop', 'map'];
    expect(Object.keys(front)).toEqual(names);
    expect(new Set(names.map((name) => front[name].pixels.toString('hex'))).size).toBe(8);
  });

  test('draws the globe with north up and east to the right', () => {
    expectDirection(front.albedo.at(0.5, 0.5), [0, 0, 1]);
    expectDirection(front.albedo.at(0.5 + 0.6 * 0.46, 0.5), [0.6, 0, 0.8]);
    expectDirection(front.albedo.at(0.5, 0.5 - 0.6 * 0.46), [0, 0.6, 0.8]);
  });

  test('draws the flat map with north up and longitude 0 in the middle', () => {
    expectDirection(front.map.at(0.5, 0.5), [0, 0, 1]);
    expectDirection(front.map.at(0.75, 0.5), [1, 0, 0]);
    expectDirection(front.map.at(0.25, 0.5), [-1, 0, 0]);
    expectDirection(front.map.at(0, 0.5), [0, 0, -1]);
    expectDirection(front.map.at(0.3, 0), [0, 1, 0]);
    expectDirection(front.map.at(0.3, 0.999), [0, -1, 0]);
  });

  test.each([
    [
      [90, 0],
      [0, 1, 0],
    ],
    [
      [-90, 40],
      [0, -1, 0],
    ],
    [
      [35.26, -135],
      [-0.577, 0.577, -0.577],
    ],
  ])('looks straight down on %j', async (at, direction) => {
    expectDirection((await sheetOf({ at })).albedo.at(0.5, 0.5), direction);
  });

  test('shows land in the outline at its true height, and not the floor of the sea', () => {
    const { pixels, width } = front.silhouette;
    const ink = (from, to) => {
      let sum = 0;
      for (let x = from; x < to; x++) sum += 1 - pixels[3 * ((width / 2) * width + x)] / 255;
      return sum;
    };
    expect(front.silhouette.at(0, 0)).toEqual([255, 255, 255]);
    expect(ink(width / 2, width) / ink(0, width / 2)).toBeCloseTo(1.039, 2);
  });

  test('turns to the land, and lights its hill from the upper left', async () => {
    const { lit, crop, biomes, grazing } = await sheetOf({});
    expect(lit.label).toBe('Lit, above 0,90');
    const [latitude, longitude] = /at (-?\d+),(-?\d+)/.exec(crop.label).slice(1).map(Number);
    expect(
      Math.min(Math.hypot(latitude, longitude - 90) / 29, Math.hypot(latitude, Math.abs(longitude) - 180) / 12),
    ).toBeLessThan(1);
    expect(biomes.at(0.5, 0.5)).toEqual([255, 255, 255]);
    const level = grazing.at(0.85, 0.5)[0];
    expect(grazing.at(0.42, 0.44)[0]).toBeGreaterThan(level + 10);
    expect(grazing.at(0.58, 0.56)[0]).toBeLessThan(level - 10);
  });

  test('crops the width asked for, unmirrored', async () => {
    const { crop } = await sheetOf({ at: [0, 0], widthKm: RADIUS_KM });
    const narrow = (await sheetOf({ at: [0, 0], widthKm: RADIUS_KM / 2 })).crop;
    expect(crop.label).toBe('Crop at 0,0, 1000 km wide');
    expect(meanDifference(crop.at(0.7, 0.3), narrow.at(0.9, 0.1))).toBeLessThan(2);
    const redShare = ([red, , blue]) => red / blue;
    const greenShare = ([, green, blue]) => green / blue;
    expect(redShare(crop.at(0.9, 0.5))).toBeGreaterThan(1.5 * redShare(crop.at(0.1, 0.5)));
    expect(greenShare(crop.at(0.5, 0.1))).toBeGreaterThan(1.5 * greenShare(crop.at(0.5, 0.9)));
  });

  test("glints on a smooth sea, about the sun's reflection", async () => {
    const matt = await variant({ maps: ['albedo', 'height'] }, { at: [0, 0] });
    expect(front.lit.at(0.38, 0.43)[0]).toBeGreaterThan(matt.lit.at(0.38, 0.43)[0] + 20);
    expect(meanDifference(front.lit.at(0.85, 0.5), matt.lit.at(0.85, 0.5))).toBeLessThan(3);
  });

  test('draws air beyond the limb only if the preset has it', async () => {
    const airy = await variant(
      { preset: { atmosphere: { heightKm: 40, density: 1, color: '#5c96ff', haze: 0, hazeColor: '#ffffff' } } },
      { at: [0, 0] },
    );
    expect(airy.lit.at(0.032, 0.5)[2]).toBeGreaterThan(60);
    expect(front.lit.at(0.032, 0.5)[2]).toBeLessThan(20);
  });

  test('lays clouds on the lit globe and nowhere else', async () => {
    const cloudy = await variant(
      {
        maps: ['albedo', 'roughness', 'height', 'biomes0', 'clouds'],
        preset: { clouds: { altitudeKm: 8, color: '#ffffff' } },
      },
      { at: [0, 0] },
    );
    expect(Math.min(...cloudy.lit.at(0.5, 0.3))).toBeGreaterThan(220);
    expect(cloudy.lit.at(0.5, 0.7)).toEqual(front.lit.at(0.5, 0.7));
    for (const name of ['albedo', 'crop', 'map']) expect(cloudy[name].pixels.equals(front[name].pixels)).toBe(true);
  });

  test.each([
    [['albedo', 'roughness'], 'lit albedo silhouette crop map'],
    [['height'], 'lit grazing silhouette normals crop'],
    [['normal'], 'lit grazing silhouette normals crop'],
    [['biomes0'], 'lit silhouette biomes crop'],
  ])('with only %j has the panels %s', async (maps, names) => {
    expect(Object.keys(await variant({ maps, size: 16 })).join(' ')).toBe(names);
  });

  test('lands beside the world by default', async () => {
    expect((await preview({ world: `${world}/`, panelSize: 64 })).file).toBe(join(root, 'painted-sheet.png'));
  });
});

test('keeps all 16 bits of a height map that it reduces', async () => {
  const subject = await openWorld(await paintWorld(join(root, 'large'), { maps: ['height'], size: 520 }));
  const angles = [0.1, 0.101, 0.102, 0.103];
  const { surface: height } = sampleChannels(
    await subject.ground([], 0.01),
    Float32Array.from(angles.flatMap((a) => [Math.cos(a), 0, Math.sin(a)])),
    0.01,
  );
  // One step of an 8-bit map would be 0.31 km.
  for (const [i, angle] of angles.entries())
    expect(Math.abs(height[i] * RADIUS_KM - (40 - 80 * angle))).toBeLessThan(0.05);
});

test('sets markup in a label as plain text', async () => {
  const picture = { width: 512, height: 8, pixels: new Uint8Array(3 * 512 * 8) };
  const inkOf = async (text) => {
    const { png } = await layOut(
      text,
      [{ name: 'a', label: text, legend: new Map([[text, '#ffffff']]), picture }],
      512,
      1,
    );
    const pixels = await sharp(png).raw().toBuffer();
    expect(pixels.some((red, i) => i % 3 === 0 && red > pixels[i + 1] + 60)).toBe(false);
    return pixels.filter((value) => value > 128).length;
  };
  expect(await inkOf('<span foreground="red">x</span>')).toBeGreaterThan(5 * (await inkOf('x')));
  expect(await inkOf('a & b < c\u0000\n\ud800')).toBeGreaterThan(0);
});

describe('refuses, writing nothing,', () => {
  const out = join(root, 'refused', 'sheet.png');
  const withManifest = async (name, text) => {
    await mkdir(join(root, name));
    await writeFile(join(root, name, 'manifest.json'), text);
    return join(root, name);
  };
  const withTornFace = async () => {
    const torn = await paintWorld(join(root, 'torn'), { size: 16 });
    const face = join(torn, 'maps/albedo/nz.png');
    await writeFile(face, (await readFile(face)).subarray(0, 100));
    return torn;
  };
  const withFolder = async () => {
    await mkdir(join(root, 'folder.png'));
    return join(root, 'folder.png');
  };

  test.each([
    ['a missing world', () => ({ world: join(root, 'none') }), /cannot read .*manifest.json: no such file/],
    ['broken JSON', async () => ({ world: await withManifest('broken', '{') }), /broken JSON/],
    ["another program's manifest", async () => ({ world: await withManifest('app', '{}') }), /not the manifest/],
    ['a world with no maps', async () => ({ world: await paintWorld(join(root, 'bare'), { maps: [] }) }), /no albedo/],
    ['a torn face', async () => ({ world: await withTornFace() }), /nz.png is missing or is not a whole image/],
    ['a seed beside a world', () => ({ seed: 3 }), /--seed cannot change the baked world/],
    ['a latitude past the pole', () => ({ at: [91, 0] }), /--at is "91,0"; use LAT,LON/],
    ['half a place', () => ({ at: [10] }), /--at is "10"/],
    ['a crop of no width', () => ({ widthKm: 0 }), /--width-km is 0; use 4 to 3140/],
    ['a huge panel', () => ({ panelSize: 5000 }), /--panel-size is 5000; use a whole number from 64 to 1024/],
    ['a file that is no PNG', () => ({ out: join(root, 'notes.txt') }), /name a PNG file/],
    ['a file inside the world', () => ({ out: join(world, 'maps/albedo/px.png') }), /inside the world/],
    ['a folder as the file', async () => ({ out: await withFolder() }), /it is a folder/],
    ['a file under a file', () => ({ out: join(world, 'manifest.json/a.png') }), /not a directory/],
    ['a misspelt option', () => ({ panelsize: 64 }), /did you mean panelSize/],
  ])('%s', async (_name, options, message) => {
    const error = await preview({ world, out, panelSize: 64, ...(await options()) }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(existsSync(join(root, 'refused'))).toBe(false);
  });
});
