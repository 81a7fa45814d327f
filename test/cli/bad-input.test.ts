import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles, scratch } from '../scratch.js';
import { planetgen } from './executable.js';

const FILES = {
  'misspelt.json': '{ "extends": "pelagia",\n  "ocean": { "shaer": 0.5 } }',
  'dune.json': '{ "extends": "pelagia", "ocean": { "share": 70 } }',
  'broken.json': '{ "extends": "pelagia"\n  "radiusKm": 6371 }',
  'two-lines.json': '{ "radius\\nKm": 1 }',
  'photos/holiday.jpg': 'mine',
  'out/drier/manifest.json': '{}',
};

it.each([
  ['bake --preset pelagio', 'unknown preset "pelagio"; did you mean pelagia?'],
  ['bake --preset dunes.json', 'no preset file dunes.json; did you mean dune.json?'],
  ['bake --preset misspelt.json', 'misspelt.json:2: unknown key ocean.shaer; did you mean ocean.share?'],
  ['bake --preset dune.json', 'dune.json:1: ocean.share is 70; use a fraction from 0 to 1, such as 0.7'],
  ['bake --preset broken.json', 'broken.json:2: broken JSON at "radiusKm"; a comma is missing'],
  ['bake --size 1000', 'size is 1000; use a power of two from 16 to 8192, such as 1024'],
  ['bake --size 4k', 'size is "4k"; use a power of two from 16 to 8192, such as 4096'],
  ['bake --seed 2..1', 'seed range is "2..1"; use two whole numbers, the lower first'],
  ['bake --with temprature', 'did you mean temperature?'],
  ['bake --without mesh', 'did you mean meshes?'],
  ['bake --out dune.json/worlds', 'not a directory; give --out a folder you can write to'],
  ['bake --out . --name photos', 'photos is not a baked world'],
  ['bake --sede 1', '--seed'],
  ['export drier', `such as ${join('out', 'drier')}`],
  ['validate out', `such as ${join('out', 'drier')}`],
  ['bak', 'bake'],
  ['presets two-lines.json', 'did you mean radiusKm?'],
])('%s is refused in one line, with nothing written', async (command, message) => {
  const folder = scratch(FILES);
  const before = readdirSync(folder);
  const { code, stdout, stderr } = await planetgen(folder, ...command.split(' '));
  expect(stderr).toMatch(/^error: [^\n]+\n$/);
  expect(stderr).toContain(message);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(readdirSync(folder)).toEqual(before);
  expect(readFiles(folder)).toEqual(FILES);
});

// Permissions do not bind root, and Windows has no such mode.
it.runIf(process.getuid?.())('a read-only folder is refused in one line', async () => {
  const folder = scratch();
  chmodSync(folder, 0o555);
  expect(await planetgen(folder, 'bake')).toEqual({
    code: 2,
    stdout: '',
    stderr: 'error: cannot write to out/pelagia-42: permission denied; give --out a folder you can write to\n',
  });
});
