/** `view --watch` as a user runs it, without a browser. */
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { planetgen } from '../cli/executable.js';
import { landform, pluginProject } from '../plugins/project.js';
import { readFiles, scratch, writeFiles } from '../scratch.js';
import { PATIENCE, startWatch } from './watching.js';

test('it follows a preset and what that extends, outlasts mistakes, and leaves nothing behind', async () => {
  const folder = scratch({ 'my.json': '{ "radiusKm": 100' });
  const { url, temporary, stop, json, state, manifest } = await startWatch(folder, 'my.json', '--seed', 'moss');
  const save = (file, values) => writeFiles(folder, { [file]: JSON.stringify(values) });
  const untilMistake = (words) => expect.poll(async () => (await state()).mistake ?? '', PATIENCE).toMatch(words);
  const untilRadius = (radiusKm) => expect.poll(async () => (await manifest())?.radiusKm, PATIENCE).toBe(radiusKm);

  await untilMistake('my.json:1: broken JSON');
  expect(await json('worlds.json')).toEqual([]);
  expect((await fetch(url)).status).toBe(200);
  save('my.json', { extends: 'parts/base.json' });
  await untilMistake('there is no preset file');
  save('parts/base.json', { radiusKm: 200 });
  await untilRadius(200);
  expect((await state()).mistake).toBeUndefined();
  // The draft comes first.
  expect((await manifest()).lods).toHaveLength(1);

  save('parts/base.json', { radiusKm: -1 });
  await untilMistake('radiusKm is -1');
  await untilRadius(200);
  for (const radiusKm of [300, 400, 500]) {
    save('parts/base.json', { radiusKm });
    await untilRadius(radiusKm);
  }
  save('parts/base.json', { radiusKm: 600 });
  save('my.json', { radiusKm: 700, name: 'dune' });
  await expect.poll(state, PATIENCE).toMatchObject({ isBaking: false, edition: { name: 'dune-moss', detail: 'full' } });
  expect(await manifest()).toMatchObject({ radiusKm: 700, seed: 'moss', lods: { length: 4 } });
  const [root] = readdirSync(temporary);
  await expect.poll(() => readdirSync(join(temporary, root)).length, PATIENCE).toBeLessThanOrEqual(4);

  // Undoing a mistake needs no bake.
  const { edition } = await state();
  rmSync(join(folder, 'my.json'));
  await untilMistake('there is no preset file my.json');
  save('my.json', { name: 'dune', radiusKm: 700 });
  await expect.poll(state, PATIENCE).toEqual({ edition, isBaking: false });

  const statusOf = async (path, headers = {}) => (await once(get(url, { path, headers }), 'response'))[0].statusCode;
  expect(await statusOf(`/${edition.url}manifest.json`)).toBe(200);
  expect(await statusOf('/.events', { host: 'example.com' })).toBe(403);
  expect(await statusOf(`/${edition.url}..%2f..%2f`)).toBe(404);
  expect(await statusOf('/my.json')).toBe(404);

  const { code, stdout, stderr } = await stop();
  expect({ code, stdout }).toEqual({ code: 130, stdout: `${url}\n` });
  expect(stderr).toMatch(/^error: .*radiusKm is -1/m);
  expect(readdirSync(temporary)).toEqual([]);
  expect(Object.keys(readFiles(folder)).sort()).toEqual(['my.json', 'parts/base.json']);
});

test("it follows a plug-in's imports and a plant's model, and gets past a plug-in that hangs", async () => {
  const head = "import { word } from './word.js'; import other from './other.cjs'; throw new Error(word + other);";
  const folder = pluginProject({
    'my.json': '{ "extends": "pelagia", "foliage": { "grass": { "model": "grass.glb" } } }',
    'bumps.js': landform(undefined, '', head),
    'other.cjs': "module.exports = require('./deep.json');",
    'deep.json': '"one"',
  });
  const { state } = await startWatch(folder, 'my.json', '--plugin', 'bumps.js');
  const untilMistake = (words) => expect.poll(async () => (await state()).mistake ?? '', PATIENCE).toMatch(words);

  await untilMistake(/plug-in bumps.js.*word.js/);
  writeFiles(folder, { 'word.js': "export const word = 'red ';" });
  await untilMistake('red one');
  writeFiles(folder, { 'deep.json': '"two"' });
  await untilMistake('red two');
  const hanging = "import fs from 'node:fs'; export const word = fs.writeFileSync('stuck', ''); for (;;);";
  writeFiles(folder, { 'word.js': hanging });
  await expect.poll(() => readdirSync(folder), PATIENCE).toContain('stuck');
  writeFiles(folder, { 'bumps.js': landform() });
  await untilMistake(/grass.glb" is not a file/);
  writeFiles(folder, { 'grass.glb': 'not a model' });
  await untilMistake('is not a whole glTF');
});

test.each([
  [['--seed', '7'], '--seed needs --watch'],
  [['out', '--watch', 'moon'], 'leave out one of the two'],
  [['--watch', 'moon', '--size', '100'], 'size is 100; use a power of two'],
  [['--watch', 'mooon'], 'did you mean moon?'],
])('view %j is refused at once', async (args, message) => {
  const { code, stdout, stderr } = await planetgen(scratch(), 'view', ...args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(message);
});
