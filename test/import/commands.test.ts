import { createHash } from 'node:crypto';
import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bake } from '../../src/bake/bake.js';
import type { BakeOptions } from '../../src/bake/options.js';
import { InputError } from '../../src/recipe/input-error.js';
import { preview } from '../../src/render/preview.js';
import { planetgen } from '../cli/executable.js';
import { readFiles, scratch } from '../scratch.js';
import { paint, writePng, writeTiff } from './images.js';

const LEVELS = paint(64, (x, y, z) => Math.round(128 + 120 * Math.sin(4 * x + y) * z));
const AIRLESS = ['--set', 'climate=null', '--set', 'clouds=null'];
const heightRange = [-5000, 5000] as const;

test('what will not do is refused in one line, with nothing written', async () => {
  const folder = scratch({ 'text.png': 'not an image' });
  const at = (name: string) => join(folder, name);
  const good = writePng(at('good.png'), 64, LEVELS);
  truncateSync(writePng(at('cut.png'), 64, LEVELS), 300);
  const cases: [BakeOptions, RegExp][] = [
    [{ heightmap: at('missing.png'), heightRange }, /cannot read .*no such file/],
    [{ heightmap: folder, heightRange }, /not a readable PNG/],
    [{ heightmap: at('text.png'), heightRange }, /not a readable PNG/],
    [{ heightmap: at('cut.png'), heightRange }, /damaged or cut short/],
    [
      { heightmap: writePng(at('square.png'), 64, [...LEVELS, ...LEVELS], { height: 64 }), heightRange },
      /64 x 64, not 2:1.*--bounds/,
    ],
    [{ landMask: writePng(at('vast.png'), 60_000, [0]) }, /60000 x 30000, past the limit of 24000 x 12000/],
    [{ heightmap: good }, /needs --height-range/],
    [{ heightmap: good, heightRange: [5, 5] }, /LOW under HIGH/],
    [{ heightmap: good, heightRange: [0, Number.NaN] }, /LOW under HIGH/],
    [{ heightRange }, /needs --heightmap/],
    [{ bounds: [0, 0, 1, 1] }, /needs --heightmap or --land-mask/],
    [{ landMask: good, bounds: [0, 10, 5, 5] }, /SOUTH must be under NORTH/],
    [{ landMask: good, bounds: [40, -120, 50, -100] }, /latitudes run from -90 to 90/],
    [{ landMask: good, bounds: [0, 0, 1] }, /WEST,SOUTH,EAST,NORTH/],
    [{ heightmap: good, heightRange, invertMask: true }, /needs --land-mask/],
    [{ heightmap: good, heightUnit: 'km' }, /needs --height-range.*is for a TIFF/],
    [{ heightmap: good, heightUnit: 'miles' }, /use m, km, ft/],
    [{ heightmap: good, heightRange, heightUnit: 'ft' }, /both scale the heights/],
    [{ heightmap: good, heightRange, landMask: good }, /keep one/],
    [{ heightmap: writeTiff(at('m.tif'), 64, Float32Array.from(LEVELS)), heightRange }, /drop --height-range/],
    [{ heightmap: writeTiff(at('void.tif'), 64, new Float32Array(2048).fill(Number.NaN)) }, /no data in any pixel/],
    [
      {
        landMask: writePng(
          at('blank.png'),
          64,
          LEVELS.map((level) => 250 + (level & 3)),
        ),
      },
      /all one colour/,
    ],
    [{ landMask: good, set: ['continents=null'] }, /raises continents/],
  ];
  for (const [options, message] of cases) {
    for (const attempt of [
      () => bake({ ...options, out: at('out') }),
      () => preview({ ...options, out: at('out/a.png') }),
    ]) {
      const error = await attempt().catch((reason) => reason);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(message);
      expect(error.message).not.toContain('\n');
    }
  }
  expect(existsSync(at('out'))).toBe(false);
});

test.each([
  ['heightmap', ['--heightmap', 'mine.png', '--height-range', '-500,500'], { heightRangeM: [-500, 500] }],
  ['landMask', ['--land-mask', 'mine.png'], {}],
])('a %s bakes the same bytes on any thread count, and the manifest names no path', async (kind, flags, more) => {
  const folder = scratch();
  const file = writePng(join(folder, 'mine.png'), 64, LEVELS);
  const small = ['--size', '16', '--without', 'meshes', '--set', 'worldCells=128', ...AIRLESS];
  const runs = await Promise.all(
    ['1', '3'].map((threads) => planetgen(folder, 'bake', ...flags, ...small, '--threads', threads, '--name', threads)),
  );
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
  expect(/^warning: .*peakHeightKm=/m.test(runs[0].stderr)).toBe(kind === 'heightmap');
  const [one, three] = ['1', '3'].map((name) => readFiles(join(folder, 'out', name))['manifest.json']);
  expect(one).toBe(three);
  expect(one).not.toContain('mine');
  const sha256 = createHash('sha256').update(readFileSync(file)).digest('hex');
  expect(JSON.parse(one).imported).toEqual({ kind, sha256, width: 64, height: 32, ...more });
});

test('every seed on a sheet is drawn from the image', async () => {
  const folder = scratch();
  writePng(join(folder, 'a.png'), 64, LEVELS);
  const small = ['--seed', '1,2', '--panel-size', '64', '--threads', '1', ...AIRLESS];
  const sheet = async (out: string, ...flags: string[]) => {
    const { code } = await planetgen(folder, 'preview', ...small, '--out', out, ...flags);
    expect(code).toBe(0);
    return readFileSync(join(folder, out));
  };
  const [painted, plain] = await Promise.all([sheet('painted.png', '--land-mask', 'a.png'), sheet('plain.png')]);
  expect(painted.equals(plain)).toBe(false);
});

test('a batch reads a TIFF on its worker threads, with the options of a job file', async () => {
  const job = { heightmap: 'km.tif', heightUnit: 'km', bounds: [0, 0, 40, 20], seed: '1..2', size: 16 };
  const preset = { relief: {}, worldCells: 96 };
  const folder = scratch({ 'jobs.json': JSON.stringify([{ ...job, preset, without: ['meshes', 'maps'] }]) });
  writeTiff(
    join(folder, 'km.tif'),
    64,
    Float32Array.from(LEVELS, (level) => level / 50),
  );
  const { code, stderr } = await planetgen(folder, 'bake', '--jobs', 'jobs.json', '--threads', '2', '--quiet');
  expect([code, stderr]).toEqual([0, '']);
  const { imported } = JSON.parse(readFileSync(join(folder, 'out/planet-2/manifest.json'), 'utf8'));
  expect(imported).toMatchObject({ heightUnit: 'km', boundsDeg: [0, 0, 40, 20] });
});
