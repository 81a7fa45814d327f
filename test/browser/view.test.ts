import { once } from 'node:events';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { viewCommand } from '../../src/cli/view.js';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { InputError } from '../../src/preset/input-error.js';
import { loadPreset } from '../../src/preset/load.js';
import { launchChromium } from './chromium.js';
import { watchConsole } from './open-stage.js';
import { paintWorld } from './painted-world.js';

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
  const patiently = { timeout: 60_000 };
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(query = '', { from = server, script = () => {}, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 360, height: 320 }, ...options });
    const problems = watchConsole(page);
    onTestFinished(() => page.close());
    await page.addInitScript(script);
    await page.goto(from.url + query);
    const ready = () => page.waitForSelector('[data-state=ready], [data-state=failed]', { state: 'attached' });
    await ready();
    return {
      page,
      problems,
      ready,
      readout: () => page.textContent('#readout'),
      parameter: (name) => new URL(page.url()).searchParams.get(name),
      middle: async () =>
        sharp(
          await page.screenshot({ clip: { x: 160, y: 140, width: 40, height: 40 }, style: '#legend { opacity: 0 }' }),
        )
          .resize(2, 2)
          .raw()
          .toBuffer(),
    };
  }

  test('orbits by mouse and keys, and its address brings the same picture back', async () => {
    const { page, problems, ready, readout, parameter, middle } = await open();
    expect(await page.title()).toBe('newest · planetgen');
    expect(await readout()).toMatch(/^15\.0° N, 0\.0° E/);
    const opening = await middle();
    expect(opening[2]).toBeGreaterThan(opening[0] + 40);

    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('ArrowLeft');
    await expect.poll(readout, patiently).toMatch(/^20\.0° N, 5\.0° W/);
    await page.mouse.move(260, 130);
    await page.mouse.down();
    await page.mouse.move(140, 130);
    await page.mouse.up();
    await page.mouse.wheel(0, -5000);
    await expect.poll(() => parameter('altitudeKm'), patiently).toBe('240');
    expect(Number(parameter('lon'))).toBeGreaterThan(30);
    expect(parameter('lon') - parameter('sunLon')).toBeCloseTo(36, 2);

    await ready();
    const [place, picture] = [await readout(), await middle()];
    expect(picture).not.toEqual(opening);
    await page.reload();
    await ready();
    expect(await readout()).toBe(place);
    expect(await middle()).toEqual(picture);
    expect(problems).toEqual([]);
  });

  test('flies to a point that is double-clicked, and looks around with the right button', async () => {
    const { page, parameter } = await open('?lat=0&lon=0&altitudeKm=36000');
    await page.mouse.dblclick(230, 160);
    await expect.poll(() => parameter('altitudeKm'), patiently).toBe('6000');
    expect(Number(parameter('lon'))).toBeGreaterThan(10);
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(198, 192);
    await page.mouse.up({ button: 'right' });
    await expect.poll(() => Number(parameter('heading')), patiently).toBeCloseTo(9, 1);
    expect(Number(parameter('tilt'))).toBeGreaterThan(8);
  });

  test('turns with one finger and zooms with two', async () => {
    const { page, parameter } = await open('?altitudeKm=30000', { hasTouch: true, isMobile: true });
    const device = await page.context().newCDPSession(page);
    async function swipe(from, to) {
      const points = (columns) => columns.map((x) => ({ x, y: 140 }));
      await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: points(from) });
      await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: points(to) });
      await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await swipe([240], [160]);
    await expect.poll(() => Number(parameter('lon')), patiently).toBeGreaterThan(10);
    await swipe([140, 220], [120, 240]);
    await expect.poll(() => Number(parameter('altitudeKm')), patiently).toBeLessThan(25000);
  });

  test('puts what the panel sets in the picture and the address', async () => {
    const { page, ready, parameter, middle } = await open();
    await page.getByRole('button', { name: 'Settings' }).click();
    await page.getByLabel('Longitude').fill('180');
    await page.getByRole('button', { name: 'Settings' }).click();
    await expect.poll(() => Math.abs(parameter('sunLon')), patiently).toBe(180);
    await ready();
    await expect.poll(async () => (await middle())[2], patiently).toBeLessThan(20);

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

  test('changes world from the gallery, and goes back', async () => {
    const { page, problems, ready, middle } = await open();
    await page.getByRole('link', { name: ODD_NAME }).click();
    await ready();
    expect(await page.textContent('h1')).toBe(ODD_NAME);
    const [red, , blue] = await middle();
    expect(red).toBeGreaterThan(blue + 40);
    await page.goBack();
    await expect.poll(() => page.textContent('h1'), patiently).toBe('newest');
    expect(problems).toEqual([]);
  });

  test.each([
    ['moves', '', 'no-preference', true],
    ['rests when the address holds time', '?time=5', 'no-preference', false],
    ['rests for reduced motion', '', 'reduce', false],
  ])('a world with weather %s', async (_, query, reducedMotion, moves) => {
    const from = await serveWorlds(join(root, 'weather'), 0);
    onTestFinished(from.close);
    const { page } = await open(query, { from, reducedMotion, viewport: { width: 120, height: 100 } });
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
