/** No frame waits for a link, with a mock of KHR_parallel_shader_compile that holds links back. */
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { WORLDS } from '../format-1/stored.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';

let server: ViewServer;
let browser: Browser;
const pages: Record<string, Page> = {};
let problems: string[][];

beforeAll(async () => {
  [server, browser] = await Promise.all([serveWorlds(WORLDS, 0), sharedChromium()]);
  for (const three of ['three', 'three-oldest']) {
    pages[three] = await openStage(browser, server.url, 'linking-page.ts', three === 'three' ? {} : { three });
  }
  problems = Object.values(pages).map(watchConsole);
});
afterEach(() => expect(problems.flatMap((list) => list.splice(0))).toEqual([]));
afterAll(() => Promise.all([browser?.close(), server?.close()]));

test('on the way to the ground, the last picture stays until chunks, plants and the pass are linked', async () => {
  const { first, held, released, last, above, mostAtOnce } = await pages.three.evaluate(async () => {
    const view = await stage.open('tiny', { hasTerrain: true, hasPass: true });
    const sampler = await view.planet.loadSampler();
    const grassy = Array.from({ length: 400 }, (_, at) =>
      sampler.sample({ latitudeDeg: (at % 20) * 4 - 38, longitudeDeg: at * 0.9 - 180 }),
    )
      .filter(({ heightKm }) => heightKm > 0)
      .sort((a, b) => b.biomes.grass - a.biomes.grass)[0];
    view.up = new stage.THREE.Vector3(...grassy.direction);
    const low = (grassy.heightKm + 0.002) / view.planet.radiusKm;
    const first = view.frame(3);
    const held = await view.hold(low);
    const released = await view.release();
    const last = view.frame();
    const above = [0.3, 0.08, 3].map((altitude) => view.frame(altitude));
    view.planet.dispose();
    return { first, held, released, last, above, mostAtOnce: stage.mostAtOnce() };
  });
  expect(first.drawn).toEqual(['air', 'surface']);
  for (const frame of held) expect(frame).toEqual({ ...first, waitedFor: [] });
  expect(released).toEqual({ wasLoaded: false, hasChanged: true });
  expect(last.drawn).toEqual(expect.arrayContaining(['air pass', expect.stringMatching(/^grass/), 'surface chunk']));
  expect([last, ...above].flatMap(({ waitedFor }) => waitedFor)).toEqual([]);
  expect(above.at(-1).hashes).toEqual(first.hashes);
  expect(mostAtOnce).toBe(1);
});

test.each(['three', 'three-oldest'])(
  'in %s, rings and the near field wait, and then draw as they do with no extension',
  async (three) => {
    const { held, released, last, plain } = await pages[three].evaluate(async () => {
      const view = await stage.open('ringed');
      view.planet.show.rings = false;
      const first = view.frame(3);
      view.planet.show.rings = true;
      const held = [first, ...(await view.hold(0.05))];
      const released = await view.release();
      const last = view.frame();
      view.planet.dispose();

      const other = await stage.open('ringed', { hasExtension: false });
      other.frame(0.05);
      await other.planet.whenLoaded();
      const plain = other.frame();
      other.planet.dispose();
      return { held, released, last, plain };
    });
    for (const frame of held.slice(1)) expect(frame).toEqual({ ...held[0], waitedFor: [] });
    expect(released).toEqual({ wasLoaded: false, hasChanged: true });
    expect(plain.drawn).toEqual(expect.arrayContaining(['rings', 'surface field']));
    expect(last).toEqual({ ...plain, waitedFor: [] });
  },
);

test('a diagnostic view, its end, another renderer and a clone all draw at once, with links held', async () => {
  const frames = await pages.three.evaluate(async () => {
    const view = await stage.open('tiny');
    const { planet, scene } = view;
    view.frame(3);
    await view.hold(1);
    planet.view = 'normals';
    const frames = [view.frame()];
    planet.view = null;
    frames.push(view.frame(), view.frame(1, view.newRenderer()));
    const clone = planet.clone();
    scene.add(clone);
    planet.dispose();
    frames.push(view.frame());
    clone.dispose();
    return frames.map(({ drawn }) => drawn);
  });
  expect(frames).toEqual([['surface view'], ...Array(3).fill(['air', 'surface'])]);
});

test('near detail is linked on the way down, and again after a change of lights or a lost context', async () => {
  const descents = await pages.three.evaluate(async () => {
    const view = await stage.open('tiny');
    const { planet, renderer, scene } = view;
    planet.show.atmosphere = planet.show.clouds = false;
    const event = (name) =>
      new Promise((resolve) => renderer.domElement.addEventListener(name, resolve, { once: true }));
    const upsets = [
      () => {},
      () => scene.add(new stage.THREE.PointLight()),
      async () => {
        const lost = event('webglcontextlost');
        renderer.forceContextLoss();
        await lost.then(() => stage.sleep(0));
        renderer.forceContextRestore();
        await event('webglcontextrestored');
      },
    ];
    const descents = [];
    for (const upset of upsets) {
      view.frame(1.5);
      await upset();
      const far = view.frame();
      view.frame();
      // Links are made in turn, so this one ends after any that those frames began.
      await Promise.all(planet.linker.prepare(planet.linkRequestWith({})));
      stage.gpu.isHeld = true;
      const near = view.frame(0.49);
      stage.gpu.isHeld = false;
      descents.push({ isNew: near.hashes[0] !== far.hashes[0], waitedFor: near.waitedFor });
    }
    return descents;
  });
  expect(descents).toEqual(Array(3).fill({ isNew: true, waitedFor: [] }));
});

test('a planet that is disposed of during a link leaves no program, no event and no promise behind', async () => {
  const left = await pages['three-oldest'].evaluate(async () => {
    const view = await stage.open('tiny', { hasPass: true });
    view.frame(3);
    await view.hold(0.3);
    const loading = view.planet.whenLoaded();
    view.planet.dispose();
    const { changes } = view;
    await loading;
    stage.gpu.isHeld = false;
    await stage.sleep(200);
    const names = view.renderer.info.programs.map(({ name }) => name);
    return { programs: names.filter((name) => ['surface', 'air'].includes(name)), changes: view.changes - changes };
  });
  expect(left).toEqual({ programs: [], changes: 0 });
});

test('the viewer opens, deep in the air, without waiting for a link', async () => {
  const entryPoints = [fileURLToPath(new URL('linking-page.ts', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false });
  const page = await browser.newPage({ viewport: { width: 16, height: 48 } });
  await page.addInitScript(`${outputFiles[0].text}; stage.gpu.isHeld = true;`);
  await page.goto(`${server.url}?world=tiny&altitudeKm=0.2&time=0&ui=0`);
  await page.waitForFunction(() => [...stage.programs.values()].some(({ isLinking }) => isLinking));
  await page.evaluate(() => stage.sleep(200));
  expect(await page.evaluate(() => stage.seen())).toMatchObject({ drawn: [], waitedFor: [] });
  await page.evaluate(() => Object.assign(stage.gpu, { isHeld: false }));
  await page.waitForSelector('body[data-state="ready"]', { state: 'attached' });
  const { drawn, waitedFor } = await page.evaluate(() => stage.seen());
  expect(drawn).toEqual(expect.arrayContaining(['air pass', 'surface', 'surface chunk']));
  expect(waitedFor).toEqual([]);
});

test("with no extension, the viewer links a low view's programs before it draws with any of them", async () => {
  const page = await browser.newPage({ viewport: { width: 16, height: 48 } });
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { shaderSource } = gl;
    globalThis.events = [];
    gl.shaderSource = function (shader, text) {
      events.push(...['meshSurface', 'chunkSurface', 'passFragment'].filter((entry) => text.includes(entry)));
      shaderSource.call(this, shader, text);
    };
    // Only the stars are drawn without indices.
    gl.drawElements = () => void events.push('draw');
  });
  await page.goto(`${server.url}?world=tiny&altitudeKm=0.2&time=0&ui=0&foliage=0`);
  await page.waitForSelector('body[data-state="ready"]', { state: 'attached' });
  const events = await page.evaluate(() => globalThis.events);
  expect(events.slice(0, 4)).toEqual(['meshSurface', 'passFragment', 'chunkSurface', 'draw']);
  expect(events.slice(4).filter((event) => event !== 'draw')).toEqual([]);
});
