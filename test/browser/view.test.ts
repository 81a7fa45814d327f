import { once } from 'node:events';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { viewCommand } from '../../src/cli/view.js';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { InputError } from '../../src/preset/input-error.js';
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
    expect(await (await fetch(`${single.url}worlds.json`)).json()).toEqual([{ name: 'newest', url: 'newest/' }]);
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

test('the page shows the newest world, orbits, zooms, rests, and changes world', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
  const problems = watchConsole(page);
  const origins = new Set();
  page.on('request', (request) => origins.add(`${new URL(request.url()).origin}/`));
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.frameCount = 0;
    globalThis.requestAnimationFrame = (draw) => request((time) => draw(time, globalThis.frameCount++));
  });
  const readout = () => page.textContent('#readout');
  const patiently = { timeout: 60_000 };
  const middle = async () =>
    sharp(await page.screenshot({ clip: { x: 160, y: 120, width: 1, height: 1 } }))
      .raw()
      .toBuffer();

  await page.goto(server.url);
  await expect.poll(readout, patiently).toMatch(/0\.0° E .* LOD 3/);
  const [red, , blue] = await middle();
  expect(blue).toBeGreaterThan(red + 40);

  await page.mouse.move(220, 130);
  await page.mouse.down();
  await page.mouse.move(160, 130);
  await page.mouse.up();
  await expect.poll(readout, patiently).toMatch(/[1-9]\d\.\d° E/);
  await page.mouse.wheel(0, -5000);
  await expect.poll(readout, patiently).toMatch(/altitude 240 km · LOD 0/);

  await page.selectOption('#worlds', { label: ODD_NAME });
  await page.reload();
  await expect.poll(readout, patiently).toMatch(/LOD 3/);
  expect(await page.title()).toContain(ODD_NAME);
  const [vertexRed, , vertexBlue] = await middle();
  expect(vertexRed).toBeGreaterThan(vertexBlue + 40);

  const frames = await page.evaluate('frameCount');
  await page.waitForTimeout(300);
  expect(await page.evaluate('frameCount')).toBe(frames);
  expect(problems).toEqual([]);
  expect([...origins]).toEqual([server.url]);
});
