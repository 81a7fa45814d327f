import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { redPost } from '../foliage/red-post.js';
import { quickBake } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { watchConsole } from './open-stage.js';

let out: string;
let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];
const requests: string[] = [];

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'planetgen-foliage-'));
  const [model, preset] = [join(out, 'post.glb'), join(out, 'posts.json')];
  await writeFile(model, await redPost());
  const anywhere = { surfaces: ['grass', 'rock'], maxSlopeDeg: 80, maxElevation: 1, coverage: 1, perHectare: 30 };
  const foliage = { palm: { ...anywhere, model }, broadleaf: anywhere, grass: null, cactus: { climates: [] } };
  await writeFile(preset, JSON.stringify({ extends: 'island', foliage }));
  await quickBake({
    preset,
    seed: 1,
    size: 16,
    out,
    name: 'posts',
    set: ['worldCells=96'],
    without: ['meshes', 'preview'],
  });
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await browser.newPage();
  const body = '<link rel="icon" href="data:,">';
  await page.route(server.url, (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.goto(server.url);
  problems = watchConsole(page);
  page.on('request', (request) => requests.push(request.url()));
  const entryPoints = [fileURLToPath(new URL('foliage-page.ts', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(out, { recursive: true, force: true });
});

test("plants, generated and a user's own, are drawn and counted, follow exaggeration and can be hidden", async () => {
  const look = (values) => page.evaluate((values) => lookAtPlants('posts', values), values);
  const [shown, hidden] = [await look({}), await look({ foliage: false })];
  expect(shown.red).toBeGreaterThan(30);
  expect(hidden.red).toBe(0);
  expect(shown.casts).toEqual([false]);
  expect(shown.drawn).toBeGreaterThan(hidden.drawn + 1000);
  for (const { drawn, counted } of [shown, hidden]) expect(counted).toBe(drawn);
  // Plants that stayed where they were would be a hundred metres under this ground.
  expect((await look({ exaggeration: 1.6 })).red).toBeGreaterThan(30);
  // No cactus grows here, so its model is never fetched.
  expect(new Set(requests.flatMap((url) => /foliage\/(\w+)/.exec(url)?.[1] ?? []))).toEqual(
    new Set(['broadleaf', 'palm']),
  );
  expect(problems).toEqual([]);
});

test("plants in a ridge's shadow get no sun", async () => {
  expect((await page.evaluate(() => lookAtPlants('posts', { isShaded: true }))).red).toBe(0);
});

test('a cliff shows level beds, and not upright streaks', async () => {
  const { sideways, upward } = await page.evaluate(() => lookAtCliff());
  expect(upward).toBeGreaterThan(1.2 * sideways);
});
