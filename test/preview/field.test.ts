import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { renderThumbnail } from '../../src/bake/thumbnail.js';
import { float, input, select } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { InputError, preview } from '../../src/index.js';
import type { Preset } from '../../src/modules/preset.js';
import { parseSeedList } from '../../src/recipe/seed.js';
import { MAX_SEEDS } from '../../src/render/defaults.js';
import { compileScene } from '../../src/sampling/pictures/field-scene.js';
import { quickBake } from '../worlds.js';
import { meanDifference, readPanels } from './painted-world.js';

const root = await mkdtemp(join(tmpdir(), 'planetgen-preview-'));
afterAll(() => rm(root, { recursive: true }));

test('a sheet from the field shows the planet that a bake holds', async () => {
  const planet = { seed: 7, set: ['worldCells=96'] };
  const { folder } = await quickBake({ ...planet, size: 128, out: root, without: ['meshes', 'field', 'preview'] });
  const framing = { at: [20, 50], widthKm: 20000, panelSize: 128 };
  const baked = await readPanels(await preview({ world: folder, ...framing }));
  const direct = await readPanels(await preview({ ...planet, out: join(root, 'direct.png'), ...framing }));
  expect(Object.keys(direct)).toEqual(Object.keys(baked));
  for (const name of Object.keys(direct)) {
    expect(meanDifference(direct[name].pixels, baked[name].pixels), name).toBeLessThan(6);
  }
});

describe('several seeds', () => {
  test('are set side by side in the order given, alike on any number of threads', async () => {
    const options = { seed: 'moss,1..2', set: ['climate.model=noise', 'clouds=null'], panelSize: 64 };
    const one = await preview({ ...options, threads: 1, out: join(root, 'one.png') });
    const two = await preview({ ...options, threads: 2, out: join(root, 'new/two.png') });
    expect(one.panels.map(({ label }) => label)).toEqual(['Seed moss', 'Seed 1', 'Seed 2']);
    const panels = await readPanels(one);
    expect(meanDifference(panels[1].pixels, panels[2].pixels)).toBeGreaterThan(6);
    expect((await readFile(two.file)).equals(await readFile(one.file))).toBe(true);
  });

  test('take a row for each of several presets, and each seed draws its own values', async () => {
    const drawn = { name: 'drawn', colors: { soil: { between: ['#ff0000', '#0000ff'] } } };
    const sheet = await preview({
      preset: [drawn, 'ice-giant'],
      seed: '1,2',
      panelSize: 64,
      threads: 1,
      out: join(root, 'rows.png'),
    });
    expect(sheet.panels.map(({ name }) => name)).toEqual(['drawn-1', 'drawn-2', 'ice-giant-1', 'ice-giant-2']);
    expect(sheet.panels.map(({ top }) => top === sheet.panels[0].top)).toEqual([true, true, false, false]);
    const panels = await readPanels(sheet);
    expect(meanDifference(panels['drawn-1'].pixels, panels['drawn-2'].pixels)).toBeGreaterThan(6);
    await expect(preview({ preset: 'moon,astra', seed: '1..33' })).rejects.toThrow(/66 planets.*at most 64/);
  });

  test('stop when aborted, and write nothing', async () => {
    const controller = new AbortController();
    const out = join(root, 'aborted.png');
    const onProgress = () => controller.abort(new Error('enough'));
    const options = {
      preset: 'moon',
      seed: '1..64',
      panelSize: 64,
      threads: 1,
      out,
      signal: controller.signal,
      onProgress,
    };
    await expect(preview(options)).rejects.toThrow('enough');
    expect(existsSync(out)).toBe(false);
  });

  test.each([
    [42, [42]],
    ['042,42', [42]],
    ['3..5, moss', [3, 4, 5, 'moss']],
    [
      [7, '1..2'],
      [7, 1, 2],
    ],
    ['9007199254740991..9007199254740992', [9007199254740991, '9007199254740992']],
  ])('%j is %j', (list, seeds) => expect(parseSeedList(list, MAX_SEEDS, 'a sheet')).toEqual(seeds));

  test.each([
    ['5..1', /the lower first/],
    ['a..c', /two whole numbers/],
    ['1..', /two whole numbers/],
    ['1,,2', /seed is ""/],
    ['1..65', /at most 64 seeds/],
    ['1..99999999999999999999', /at most 64 seeds/],
    [[], /empty list/],
  ])('%j is refused', (list, message) => {
    expect(() => parseSeedList(list, MAX_SEEDS, 'a sheet')).toThrow(message);
    expect(() => parseSeedList(list, MAX_SEEDS, 'a sheet')).toThrow(InputError);
  });
});

describe('the thumbnail', () => {
  const [x, y, z] = ['x', 'y', 'z'].map((name) => input(name));
  const pixelsOf = async (field, layers = {}) => {
    const preset = { radiusKm: 1000, terrainAmplitude: 0.01, ...layers } as Preset;
    const { png, place } = renderThumbnail({ ...compileScene(field, preset, null), size: 512 });
    const pixels = await sharp(png).raw().toBuffer();
    const at = (column, row) => [...pixels.subarray(3 * (512 * row + column), 3 * (512 * row + column + 1))];
    return { at, place };
  };

  test('turns to the land, with north up and east to the right', async () => {
    // The land lies about longitude -90, where east is +Z.
    const surface = select(x.lt(-0.7), float(0.01), float(0));
    const albedo = vec3(select(z.gt(0), float(0.6), float(0)), select(y.gt(0), float(0.6), float(0)), surface.mul(60));
    const { at, place } = await pixelsOf({
      ground: { elevation: surface, surface, biomes: {}, cover: {} },
      albedo,
      roughness: float(1),
      causes: {},
    });
    expect(place).toEqual({ latitudeDeg: 0, longitudeDeg: -90 });
    const isOn = (color) => color.map((value) => value > 60);
    expect(isOn(at(300, 212))).toEqual([true, true, true]);
    expect(isOn(at(212, 300))).toEqual([false, false, true]);
    expect(isOn(at(50, 230))).toEqual([false, true, false]);
  });

  test('draws a body with no ground, under its clouds, with a soft limb', async () => {
    const clouds = { kind: 'scalar', value: select(y.gt(0.3), float(100), float(0)), min: 0, max: 100, unit: '%' };
    const albedo = vec3(float(0.8), float(0.4), float(0.1));
    const { at } = await pixelsOf(
      { ground: null, albedo, roughness: float(1), causes: { clouds } },
      { clouds: { altitudeKm: 8, color: '#ffffff' } },
    );
    expect(at(256, 150)[2]).toBeGreaterThan(200);
    expect(at(256, 350)[2]).toBeLessThan(50);
    const limb = [...Array(256).keys()].find((column) => at(column, 256)[0] > at(0, 256)[0] + 20);
    const nearLimb = Array.from({ length: 60 }, (_, row) => at(limb, 226 + row)[0]);
    expect(new Set(nearLimb).size).toBeGreaterThan(10);
  });
});

describe('the command', () => {
  const run = (...args) =>
    promisify(execFile)(process.execPath, [join(import.meta.dirname, '../../bin/planetgen.js'), 'preview', ...args], {
      cwd: root,
    });

  test('takes a southern place and an override, and reports as JSON', async () => {
    const { stdout } = await run(
      ...'--preset moon --seed 3 --at -33.5,-70 --width-km 900 --panel-size 64 --set name=mine --json'.split(' '),
    );
    const { file, bytes, panels } = JSON.parse(stdout);
    expect(file).toBe(join('out', 'mine-3-sheet.png'));
    expect((await readFile(join(root, file))).length).toBe(bytes);
    expect(panels.map(({ label }) => label)).toContain('Crop at -33.5,-70, 900 km wide');
  });

  test.each([
    ['--at north', /^error: --at is "north"; use LAT,LON.*\n$/],
    ['--seed 1..3 --width-km 500', /^error: --width-km sets the crop.*\n$/],
    ['--preset pelagea', /^error: .*pelagia.*\n$/],
  ])('refuses %s in one line', async (args, message) => {
    await expect(run(...args.split(' '))).rejects.toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });
});

test("a ringed planet's globe is lit on both sides of its rings", async () => {
  const world = 'test/format-1/worlds/ringed';
  const { file, panels } = await preview({ world, out: join(root, 'ringed.png'), panelSize: 128 });
  const { left, top } = panels.find(({ name }) => name === 'lit');
  const column = await sharp(file)
    .extract({ left: left + 58, top, width: 1, height: 128 })
    .extractChannel(0)
    .raw()
    .toBuffer();
  const lit = [...column.keys()].filter((row) => column[row] > 60);
  expect(Math.abs((lit[0] + lit.at(-1)) / 2 - 63.5)).toBeLessThan(1.5);
});
