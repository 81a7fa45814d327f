/** A real bake, with every part, from its first picture to its disposal. */
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { copyWorld, roughPelagia } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { HOLD_DRAWING, openStage, watchConsole } from './open-stage.js';
import { paintWorld } from './painted-world.js';

let out: string;
let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];
const requested: string[] = [];

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'planetgen-lifecycle-'));
  await copyWorld(roughPelagia(256, { textures: 'webp' }), join(out, 'world'));
  await paintWorld(join(out, 'painted'));
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  problems = watchConsole(page);
  await page.evaluate(`${HOLD_DRAWING} isDrawing = true;`);
  page.on('request', (request) => requested.push(new URL(request.url()).pathname));
  await page.evaluate(() => {
    const { renderer, scene, camera } = stage;
    stage.draw = (distance = 3) => {
      Object.assign(camera, { fov: 50, near: 0.01, far: 100 }).updateProjectionMatrix();
      camera.position.set(0, 0, distance);
      renderer.render(scene, camera);
      const gl = renderer.getContext();
      const pixels = new Uint8Array(4 * gl.drawingBufferWidth * gl.drawingBufferHeight);
      gl.readPixels(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return [...pixels].filter((_, i) => i % 4 < 3);
    };
    /** Drawing asks for files, and their arrival may ask for more. */
    stage.settle = async (distance) => {
      for (let round = 0; round < 2; round++) {
        stage.draw(distance);
        await Promise.all(scene.children.map((planet) => planet.whenLoaded()));
      }
      return stage.draw(distance);
    };
    stage.add = async (url, options) => {
      const planet = await stage.runtime.loadPlanet(url, options);
      scene.add(planet);
      return planet;
    };
  });
});

afterEach(async () => {
  await page.evaluate(() => [...stage.scene.children].map((planet) => planet.dispose()));
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  requested.length = 0;
  expect(problems.splice(0).filter((problem) => !problem.includes('404'))).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(out, { recursive: true, force: true });
});

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const gap = (a, b) => mean(a.map((level, i) => Math.abs(level - b[i])));
const meshesRequested = () => requested.flatMap((path) => path.match(/lod\d/) ?? []);

/** Keeps the matching requests waiting until the returned function is called. */
async function hold(pattern) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

test('the first picture needs only the smallest copies, and looks like the last', async () => {
  const release = await hold(/meshes|field|maps\/(?!albedo)\w+\/[pn][xyz]/);
  const first = await page.evaluate(async () => {
    stage.planet = await stage.add('world');
    return stage.draw();
  });
  const normalSize = () => page.evaluate(() => stage.planet.assets.cube('normal').value.images[0].width);
  expect(await normalSize()).toBe(64);
  release();
  const last = await page.evaluate(() => stage.settle());
  expect(await normalSize()).toBe(256);
  expect(mean(last)).toBeGreaterThan(10);
  expect(gap(first, last)).toBeLessThan(mean(last) / 5);
  expect(meshesRequested()).toEqual(['lod3']);
  expect(requested.filter((path) => /height|biomes|field/.test(path))).toEqual([]);
});

test('a level is fetched when the camera comes to it, and the nearest stands in meanwhile', async () => {
  const { lods } = await page.evaluate(async () => {
    stage.planet = await stage.add('painted');
    await stage.settle();
    return stage.planet.manifest;
  });
  const release = await hold(/lod0/);
  const trianglesFromLowOrbit = () =>
    page.evaluate(() => {
      stage.draw(1.1);
      return stage.renderer.info.render.triangles;
    });
  expect(await trianglesFromLowOrbit()).toBe(lods[3].triangles);
  release();
  await page.evaluate(() => stage.planet.whenLoaded());
  expect(await trianglesFromLowOrbit()).toBe(lods[0].triangles);
  expect(meshesRequested()).toEqual(['lod3', 'lod0']);
});

test('a file that fails after the first picture is reported, and the planet goes on', async () => {
  await page.route(/normal\/px/, (route) => route.fulfill({ status: 404 }));
  const { events, rejection, picture } = await page.evaluate(async () => {
    const [planet, events] = [await stage.add('world'), []];
    planet.addEventListener('error', ({ error }) => events.push(String(error)));
    return { events, rejection: await planet.whenLoaded().catch(String), picture: stage.draw() };
  });
  expect(rejection).toMatch(/^PlanetLoadError: .*normal\/px\.webp: the server answered 404/);
  expect(events).toEqual([rejection]);
  expect(mean(picture)).toBeGreaterThan(10);
});

test('a world replaced on the server under an open page is refused, not mixed in', async () => {
  await cp(join(out, 'painted'), join(out, 'replaced'), { recursive: true });
  await page.evaluate(() => stage.add('replaced').then(() => void 0));
  await page.evaluate(() => stage.settle());
  const [mesh, manifestFile] = ['meshes/lod0.glb', 'manifest.json'].map((path) => join(out, 'replaced', path));
  const [bytes, manifest] = [await readFile(mesh), JSON.parse(await readFile(manifestFile, 'utf8'))];
  // Two bakes' meshes have the same length.
  bytes[bytes.length - 4] ^= 1;
  manifest.files['meshes/lod0.glb'].sha256 = '0'.repeat(64);
  await Promise.all([writeFile(mesh, bytes), writeFile(manifestFile, JSON.stringify(manifest))]);
  expect(await page.evaluate(() => stage.settle(1.1).catch(String))).toMatch(/lod0\.glb: the world has been replaced/);
});

test('dispose stops the downloads in silence; the signal of a finished load does not', async () => {
  await hold(/meshes/);
  const cancelled = page.waitForEvent('requestfailed', (request) => request.url().includes('lod3'));
  const events = await page.evaluate(async () => {
    const [controller, events] = [new AbortController(), []];
    const planet = await stage.add('world', { signal: controller.signal });
    controller.abort();
    await planet.assets.cube('normal').loaded;
    planet.addEventListener('error', ({ error }) => events.push(String(error)));
    const loaded = planet.whenLoaded();
    planet.dispose();
    await loaded;
    return events;
  });
  await cancelled;
  expect(events).toEqual([]);
});

test('loading and disposing ten times leaves the renderer as it was', async () => {
  const { before, during, after } = await page.evaluate(async () => {
    const { memory, programs } = stage.renderer.info;
    const counts = () => [memory.geometries, memory.textures, programs.length];
    // three keeps a look-up table of its own from its first standard material.
    const painted = await stage.add('painted');
    stage.draw();
    painted.dispose();
    const before = counts();
    let during: number[];
    // A frame takes the same memory whether or not its triangles are drawn.
    isDrawing = false;
    for (let round = 0; round < 10; round++) {
      const planet = await stage.add('world');
      // Some rounds end with downloads under way, and one goes near the ground.
      if (round % 2) await stage.settle(round === 9 ? 1.01 : 3);
      else stage.draw();
      during = counts();
      planet.dispose();
    }
    isDrawing = true;
    return { before, during, after: counts() };
  });
  for (const [kind, count] of before.entries()) expect(during[kind]).toBeGreaterThan(count);
  expect(after).toEqual(before);
});

test('several planets at once look as each does alone', async () => {
  const { together, alone } = await page.evaluate(async () => {
    const planets = await Promise.all(['world', 'world', 'painted'].map((url) => stage.add(url)));
    for (const [i, planet] of planets.entries()) {
      planet.position.set(2.4 * (i - 1), 2.4 * (i - 1), 0);
      planet.rotation.y = 2 * i;
      planet.sunDirection.set(i - 1, 0, 1).normalize();
      planet.time = 500 * i;
    }
    const together = await stage.settle(8);
    const alone = planets.map((shown) => {
      for (const planet of planets) planet.visible = planet === shown;
      return stage.draw(8);
    });
    return { together, alone };
  });
  for (const picture of alone) expect(Math.max(...picture)).toBeGreaterThan(50);
  expect(together).toEqual(together.map((_, i) => alone[0][i] + alone[1][i] + alone[2][i]));
});

test('a lost and restored context draws the same picture', async () => {
  const { before, after } = await page.evaluate(async () => {
    const { renderer } = stage;
    const next = (type) =>
      new Promise((resolve) => renderer.domElement.addEventListener(type, () => setTimeout(resolve), { once: true }));
    await stage.add('world');
    const before = await stage.settle();
    await Promise.all([next('webglcontextlost'), renderer.forceContextLoss()]);
    await Promise.all([next('webglcontextrestored'), renderer.forceContextRestore()]);
    return { before, after: stage.draw() };
  });
  expect(mean(before)).toBeGreaterThan(10);
  expect(after).toEqual(before);
  // three frees its handles from the old context too, which WebGL ignores with a warning.
  await page.evaluate(() => stage.scene.children[0].dispose());
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  expect(
    problems.splice(0).filter((problem) => !/delete\w*: object does not belong|CONTEXT_LOST/.test(problem)),
  ).toEqual([]);
});
