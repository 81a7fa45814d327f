import { once } from 'node:events';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { viewCommand } from '../../src/cli/view.js';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { loadPreset } from '../../src/files/presets/load.js';
import { InputError } from '../../src/recipe/input-error.js';
import { start } from '../cli/executable.js';
import { WORLDS } from '../format-1/stored.js';
import { scratch } from '../scratch.js';
import { copyWorld, tinyMoon } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { paintWorld } from './painted-world.js';
import { openViewer, patiently } from './viewer-page.js';

const ODD_NAME = '<b>50% & #1, é';
let root: string;
let worlds: string;
let server: ViewServer;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-view-'));
  worlds = join(root, 'worlds');
  await paintWorld(join(worlds, ODD_NAME), { without: ['albedo'] });
  await paintWorld(join(worlds, 'newest'));
  await paintWorld(join(root, 'future'), { overrides: { format: 2 } });
  await paintWorld(join(root, 'weather'), { overrides: { preset: await loadPreset('pelagia') } });
  await mkdir(join(worlds, 'notes'));
  for (const path of ['private.txt', 'worlds/private.txt', 'worlds/notes/private.txt', 'worlds/newest/.private']) {
    await writeFile(join(root, path), 'private');
  }
  await symlink(join(root, 'private.txt'), join(worlds, 'newest/link.txt'));
  server = await serveWorlds(worlds, 0);
});

afterAll(async () => {
  await server?.close();
  await rm(root, { recursive: true, force: true });
});

/** Sends the path as written, which fetch would tidy first. */
async function statusOf(path, headers = {}) {
  const [response] = await once(get(server.url, { path, headers }), 'response');
  response.resume();
  return response.statusCode;
}

describe('the server', () => {
  test('serves a world on loopback', async () => {
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await statusOf('/newest/maps/albedo/px.png?v=1')).toBe(200);
    expect(await statusOf('/newest/manifest.json', { host: 'planets.example' })).toBe(403);
  });

  test.each([
    '/private.txt',
    '/notes/private.txt',
    '/newest/../../private.txt',
    '/newest/..%2f..%2fprivate.txt',
    '/newest/link.txt',
    '/newest/.private',
    '/newest/maps',
    '/newest/%',
    '/newest/%00',
  ])('does not serve %s', async (path) => {
    expect(await statusOf(path)).toBe(404);
  });

  test('takes a single world, and lists what is baked after it starts', async () => {
    const single = await serveWorlds(join(worlds, 'newest'), 0);
    onTestFinished(single.close);
    expect(await (await fetch(`${single.url}worlds.json`)).json()).toMatchObject([{ name: 'newest', url: 'newest/' }]);
    expect((await fetch(`${single.url}newest/meshes/lod0.glb`)).status).toBe(200);

    await paintWorld(join(worlds, 'later'));
    onTestFinished(() => rm(join(worlds, 'later'), { recursive: true }));
    const list = await (await fetch(`${server.url}worlds.json`)).json();
    expect(list.map(({ name }) => name)).toEqual(['later', 'newest', ODD_NAME]);
  });

  test('moves on from a busy default port, but not from one that was asked for', async () => {
    const first = await serveWorlds(worlds);
    onTestFinished(first.close);
    const second = await serveWorlds(worlds);
    onTestFinished(second.close);
    expect(second.url).not.toBe(first.url);
    await expect(serveWorlds(worlds, Number(new URL(first.url).port))).rejects.toThrow(/port \d+ is in use/);
  });

  test.each([
    [['absent'], /absent does not exist/],
    [['private.txt'], /is not a folder/],
    [['worlds/notes'], /holds no world/],
    [['future'], /format 2/],
    [['worlds', '--port', '70000'], /--port is "70000"/],
    [['worlds', '--port', 'http'], /--port is "http"/],
  ])('view %s gets one clear line', async ([dir, ...flags], message) => {
    const error = await viewCommand()
      .parseAsync([join(root, dir), ...flags], { from: 'user' })
      .catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

describe('the page', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await sharedChromium();
  });
  afterAll(() => browser?.close());

  const open = (query = '', { from = server, ...options } = {}) => openViewer(browser, from.url + query, options);

  test('puts what the panel sets in the picture and the address', async () => {
    const { page, ready, parameter, middle } = await open();
    const day = await middle();
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByLabel('Longitude').fill('180');
    await page.getByRole('button', { name: 'Settings' }).click();
    await expect.poll(() => Math.abs(parameter('sunLon')), patiently).toBe(180);
    await ready();
    // The night is dark, and not black.
    await expect.poll(async () => (await middle())[2], patiently).toBeLessThan(day[2] / 2);
    expect((await middle())[2]).toBeGreaterThan(20);

    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByRole('combobox').selectOption('albedo');
    await expect.poll(() => parameter('view'), patiently).toBe('albedo');
    await page.reload();
    await ready();
    expect((await middle())[2]).toBeGreaterThan(150);
  });

  test('ignores bad values in the address', async () => {
    const bad = await open('?lat=91&lon=east&altitudeKm=-1&sunLon=Infinity&sunLat=&view=constructor&exaggeration=NaN');
    const plain = await open();
    expect(await bad.readout()).toBe(await plain.readout());
    expect(await bad.middle()).toEqual(await plain.middle());
    expect(bad.problems).toEqual([]);
  });

  test('changes world from the gallery, and goes back to the view that it left', async () => {
    const { page, problems, ready, middle, parameter, readout } = await open();
    expect(parameter('world')).toBe('newest');
    await page.keyboard.press('ArrowUp');
    await page.getByRole('link', { name: ODD_NAME }).click();
    await ready();
    expect(await page.textContent('h1')).toBe(ODD_NAME);
    const [red, , blue] = await middle();
    expect(red).toBeGreaterThan(blue + 40);
    await page.goBack();
    await expect.poll(readout, patiently).toMatch(/^20\.0° N/);
    expect(await page.textContent('h1')).toBe('newest');
    expect(problems).toEqual([]);
  });

  test('keeps its settings when the current card is clicked', async () => {
    const { page, parameter, readout } = await open('?lat=40&view=albedo', { draws: false });
    const entries = await page.evaluate(() => history.length);
    await page.getByRole('link', { name: 'newest' }).click();
    expect([parameter('view'), await page.evaluate(() => history.length)]).toEqual(['albedo', entries]);
    expect(await readout()).toMatch(/^40\.0° N/);
  });

  test('leaves only the picture with ui=0, which stays in the address', async () => {
    const { page, parameter } = await open('?ui=0&view=slope&world=absent', { draws: false });
    expect(await page.locator('body :visible').evaluateAll((all) => all.map(({ id }) => id))).toEqual(['view']);
    await page.keyboard.press('ArrowUp');
    await expect.poll(() => parameter('lat'), patiently).toBe('20');
    expect(parameter('ui')).toBe('0');
  });

  test('offers only the views that show something, and opens the others from a link', async () => {
    const from = await serveWorlds(await copyWorld(tinyMoon(), join(root, 'moon')), 0);
    onTestFinished(from.close);
    const { page } = await open('?view=cause.cavity', { from, draws: false });
    const offers = () => page.locator('option').allTextContents();
    await expect.poll(offers, patiently).not.toContain('cause.exposure');
    const offered = await offers();
    expect(offered).toEqual(expect.arrayContaining(['cause.craters', 'cause.rays', 'biomes', 'cause.cavity']));
    expect(offered.filter((view) => /rubble|exposure|shoreDistance/.test(view))).toEqual([]);
  });

  test('leaves a scratch cause out of the menu, unless the link names it', async () => {
    const from = await serveWorlds(WORLDS, 0);
    onTestFinished(from.close);
    const offeredAt = async (query) =>
      (await open(query, { from, draws: false })).page.locator('option').allTextContents();
    const climates = async (query) => (await offeredAt(query)).filter((view) => view.endsWith('Climate'));
    expect(await climates('?world=tiny')).toEqual([]);
    expect(await climates('?world=tiny&view=cause.borealClimate')).toEqual(['cause.borealClimate']);
  });

  test('tells of damaged worlds, in the terminal and in a notice that closes', async () => {
    const dir = scratch();
    for (const name of ['good', 'broken', 'lost', 'partial']) await paintWorld(join(dir, name));
    await writeFile(join(dir, 'broken/manifest.json'), '{"format": 1, "gen');
    for (const path of ['lost/manifest.json', 'partial/meshes/lod0.glb']) await rm(join(dir, path));
    const { child, finished } = start(dir, ['view', '.', '--port', '0']);
    onTestFinished(() => child.kill());
    const [url] = await once(child.stdout, 'data');
    const { page, state } = await open('?world=good', { from: { url: url.trim() }, draws: false });
    expect(await page.getByRole('alert').textContent()).toMatch(/broken cannot be shown.*broken JSON.*lost cannot be/s);
    await page.getByRole('button', { name: 'Close' }).click();
    expect([await page.isVisible('#message'), await state()]).toEqual([false, 'ready']);
    child.kill();
    expect((await finished).stderr).toMatch(/left out broken.*left out lost.*partial has 1 of its 23 files missing/s);
  });

  test.each([
    ['moves', '', 'no-preference', true],
    ['rests when the address holds time', '?time=5', 'no-preference', false],
    ['rests for reduced motion', '', 'reduce', false],
  ])('a world with weather %s', async (_, query, reducedMotion, moves) => {
    const from = await serveWorlds(join(root, 'weather'), 0);
    onTestFinished(from.close);
    const { page } = await open(query, { from, reducedMotion, draws: false, viewport: { width: 120, height: 100 } });
    const framesAskedFor = await page.evaluate(async () => {
      const request = requestAnimationFrame;
      let count = 0;
      globalThis.requestAnimationFrame = (draw) => request(draw, count++);
      for (let frame = 0; frame < 4; frame++) await new Promise(request);
      return count;
    });
    expect(framesAskedFor > 0).toBe(moves);
  });

  test('says so if there is no WebGL2', async () => {
    const script = () => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null });
    const { page, problems } = await open('', { script });
    expect(await page.getByRole('alert').textContent()).toMatch(/needs WebGL2/);
    expect(problems).toEqual([]);
  });
});
