/** Whatever is wrong with a plug-in is told under its name. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bake, InputError } from '../../src/index.js';
import { planetgen } from '../cli/executable.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { landform, pluginProject } from './project.js';

const options = (project, preset = {}, files = ['bad.js']) => ({
  preset: { bumps: {}, worldCells: 96, ...preset },
  plugins: files.map((file) => join(project, file)),
  size: 16,
  threads: 1,
  out: join(project, 'out'),
});

test.each([
  ['a syntax error', 'export default {{', /failed/],
  ['a throw as it loads', '\nthrow new Error("no lava");', /\(bad.js:2\): no lava/],
  ['a throw as it builds', landform('throw "no lava";'), /landform bumps .*no lava/],
  ['a throw in a colour', landform('body.deposit({ share: 1, albedo: () => missing });'), /missing is not defined/],
  ['no default export', 'export const a = 1;', /export default defineLandform/],
  ['a plain object', 'export default { name: "bumps", build() {} };', /make it with defineLandform/],
  ['an async build', landform('', 'async build() { throw new Error("late"); },'), /must not be async/],
  ['an unknown phase', landform('', "phase: 'water',"), /phase will not do: use crust, landforms, laterLandforms/],
  ['a key that is no key', landform('', 'keys: { height: 3 },'), /keys.height will not do/],
  ['a default out of range', landform('', "keys: { height: fraction(3, 'H.') },"), /default of keys.height/],
  ["a built-in layer's name", landform('', "name: 'craters',"), /craters, which planetgen itself uses/],
  ["a key's name", landform('', "name: 'extends',"), /extends, which planetgen itself uses/],
  ["an object's own name", landform('', "name: 'constructor',"), /constructor, which planetgen itself uses/],
  ["a map's name for a cause", landform("body.cause('albedo', noise);"), /cause albedo is taken/],
  ["a later cause's name", landform("body.cause('slope', noise);"), /cause slope is taken/],
  ['that name in another case', landform("body.cause('shoredistance', noise);"), /cause shoredistance is taken/],
  ['a path for a cause', landform("body.cause('../up', noise);"), /letters and digits/],
  ['a misspelt deposit', landform('body.deposit({ share: 1, colour: 1 });'), /colour/],
  [
    'text for a colour',
    landform("body.deposit({ share: 1, emission: '#ff0000' });"),
    /emission will not do: use a colour/,
  ],
  ['arithmetic by operators', landform('body.raise(noise * 2);'), /bad.js:\d+\): operators do not work/],
  ['a test by an operator', landform('if (noise > 0) body.raise(0.1);'), /operators do not work/],
  ['a misspelt setting', landform('body.raise(noise.mul({}.height));'), /not undefined/],
  [
    'a misspelt octave',
    landform('fractal(body.at, body.random, { frequency: 3, octave: 2 });'),
    /bad.js:\d+.*settings will not do/,
  ],
  ['a colour with no #', landform("rgb('ff8800');"), /rgb takes a colour such as/],
  ['NaN in a height', landform('body.raise(noise.sqrt());'), /gives NaN for the height at latitude/],
  [
    'NaN at the poles alone',
    landform("body.cause('c', body.at.direction.y.neg().add(0.999).sqrt());"),
    /NaN for the cause c/,
  ],
  ['NaN from close by alone', landform('body.raise(body.at.footprint.div(body.at.footprint));'), /NaN/],
  [
    'infinity in a colour',
    landform("body.deposit({ share: 1, albedo: rgb('#ffffff').scale(float(1).div(noise.max(0))) });"),
    /Infinity/,
  ],
  ['unseeded numbers', landform('body.raise(noise.mul(Math.random()));'), /body.random/],
])('%s', async (_, code, message) => {
  const project = pluginProject({ 'bad.js': code });
  const error = await bake(options(project)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(error.message).toContain(`plug-in ${join(project, 'bad.js')}`);
  expect(existsSync(join(project, 'out/planet-42'))).toBe(false);
});

test('NaN that would be eroded is told, and hangs nothing', async () => {
  const project = pluginProject({ 'bad.js': landform('body.raise(body.elevation.sqrt().mul(0.1));') });
  await expect(bake(options(project, { extends: 'pelagia' }))).rejects.toThrow(/bad.js gives NaN for the height/);
});

test('two that clash are both named', async () => {
  const project = pluginProject({ 'a.js': landform(), 'b.js': landform('') });
  await expect(bake(options(project, {}, ['a.js', 'b.js']))).rejects.toThrow(
    /b.js names a landform bumps, which plug-in .*a.js/,
  );
});

test('one that is missing is told how to mend that', async () => {
  const alone = scratch();
  await expect(bake(options(alone))).rejects.toThrow(/bad.js" is not a JavaScript file/);
  await expect(bake({ plugins: ['no-such-package'] })).rejects.toThrow('nor a package installed here');
});

test('the command exits with 2 and one line, and leaves the world that was there', async () => {
  const project = pluginProject({ 'bad.js': landform() });
  await bake(options(project));
  const before = readFiles(join(project, 'out'));
  writeFiles(project, { 'bad.js': landform('body.raise(noise.sqrt());'), 'planet.json': '{ "bumps": {} }' });
  const { code, stderr } = await planetgen(project, 'bake', '--plugin', 'bad.js', '--preset', 'planet.json', '--quiet');
  expect({ code, stderr }).toEqual({
    code: 2,
    stderr: expect.stringMatching(/^error: landform bumps of plug-in bad.js .*\n$/),
  });
  expect(readFiles(join(project, 'out'))).toEqual(before);
});
