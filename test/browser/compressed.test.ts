/** A world baked with KTX2 maps and meshopt meshes, beside its plain twin, wherever the runtime runs. */
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import sirv from 'sirv';
import { build, createServer as createViteServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { site } from '../../src/index.js';
import { writeFiles } from '../scratch.js';
import { quickBake } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { watchConsole } from './open-stage.js';
import * as onRenderers from './renderers.js';

const MAIN = `
import * as THREE from 'three';
import { loadPlanet } from 'planetgen/runtime';

const SIZE = 64;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);

/** The pixels of each of the cube's six faces, lit at a slant so that normals show. */
globalThis.draw = async (url, options) => {
  const planet = await loadPlanet(url, options);
  const [camera, sun] = [new THREE.PerspectiveCamera(42), new THREE.DirectionalLight(0xffffff, 3)];
  const scene = new THREE.Scene().add(planet, sun);
  const views = [];
  for (let face = 0; face < 6; face++) {
    camera.position.setScalar(0.01).setComponent(face >> 1, face % 2 ? -3 : 3);
    camera.lookAt(0, 0, 0);
    sun.position.copy(camera.position).addScalar(face % 2 ? -2 : 2);
    renderer.render(scene, camera);
    await planet.whenLoaded();
    renderer.render(scene, camera);
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * SIZE * SIZE)];
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    views.push([...pixels.filter((_, index) => index % 4 < 3)]);
  }
  const triangles = renderer.info.render.triangles;
  planet.dispose();
  return { views, triangles, texturesLeft: renderer.info.memory.textures };
};`;

const IMPORTS = {
  three: './node_modules/three/build/three.module.js',
  'three/addons/': './node_modules/three/examples/jsm/',
  'planetgen/runtime': './node_modules/planetgen/dist/runtime/index.js',
};
const html = (head = '') =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module" src="./main.js"></script>`;

const root = realpathSync(mkdtempSync(join(tmpdir(), 'planetgen-compressed-')));
const worlds = join(root, 'public/worlds');
let server: Server;
let origin: string;
let browser: Browser;

beforeAll(async () => {
  const set = ['worldCells=96'];
  const options = { size: 64, out: worlds, set, without: ['field', 'clouds', 'height', 'biomes'] };
  await quickBake({ ...options, name: 'plain', without: [...options.without, 'preview'] });
  await quickBake({ ...options, name: 'packed', textures: 'ktx2', meshopt: true });
  mkdirSync(join(root, 'node_modules'));
  for (const path of ['package.json', 'dist']) {
    cpSync(path, join(root, 'node_modules/planetgen', path), { recursive: true });
  }
  symlinkSync(realpathSync('node_modules/three'), join(root, 'node_modules/three'), 'junction');
  const importMap = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
  writeFiles(root, { 'package.json': '{}', 'main.js': MAIN, 'index.html': html(), 'mapped.html': html(importMap) });
  server = createServer(sirv(root, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  origin = `http://127.0.0.1:${server.address().port}`;
  browser = await sharedChromium();
});

afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(root, { recursive: true, force: true });
});

const meanGap = (a, b) => a.reduce((sum, level, index) => sum + Math.abs(level - b[index]), 0) / a.length;

/** A request to another origin counts as a problem. */
async function open(url) {
  const page = await browser.newPage({ viewport: { width: 96, height: 72 } });
  onTestFinished(() => page.close());
  const [problems, requests] = [watchConsole(page), []];
  page.on('request', (request) => {
    requests.push(request.url());
    if (new URL(request.url()).origin !== new URL(url).origin) problems.push(request.url());
  });
  await page.goto(url);
  const draw = async (...args) => {
    await page.waitForFunction('globalThis.draw !== undefined');
    return page.evaluate((args) => globalThis.draw(...args), args);
  };
  return { page, problems, requests, draw };
}

async function expectTwins(url, folder) {
  const { problems, requests, draw } = await open(url);
  const plain = await draw(`${folder}/plain`);
  expect(requests.filter((request) => /KTX2Loader|basis|meshopt/.test(new URL(request).pathname))).toEqual([]);
  const packed = await draw(`${folder}/packed`);
  for (const part of ['albedo/px.ktx2', 'normal/px.ktx2', 'basis_transcoder', 'meshopt_decoder']) {
    expect(requests.join()).toContain(part);
  }
  expect(problems).toEqual([]);
  expect([packed.triangles, packed.texturesLeft]).toEqual([plain.triangles, plain.texturesLeft]);
  for (const [face, view] of plain.views.entries()) {
    expect(meanGap(view, packed.views[face])).toBeLessThan(1.5);
    expect(meanGap(view, packed.views[face ^ 1])).toBeGreaterThan(6);
  }
}

test('with an import map, it draws like its twin, which fetches no decoder', () =>
  expectTwins(`${origin}/mapped.html`, 'public/worlds'));

test('so it does on both back ends of WebGPURenderer', async () => {
  const renderers = await onRenderers.startRenderers();
  onTestFinished(() => renderers.close());
  for (const backEnd of ['webgpu', 'fallback']) {
    const { page, show, shoot } = await renderers.open(backEnd);
    const pictures = [];
    for (const name of ['plain', 'packed']) {
      await show(renderers.serve(join(worlds, name)));
      pictures.push(await shoot({ altitude: 2, sun: [20, -40] }));
    }
    expect(await page.evaluate(() => app.planet.assets.cube('albedo').value.isCompressedTexture)).toBe(true);
    expect(onRenderers.meanGap(...pictures), backEnd).toBeLessThan(2);
  }
});

test('so it does when built by Vite', async () => {
  await build({ root, base: './', configFile: false, logLevel: 'error' });
  await expectTwins(`${origin}/dist/`, 'worlds');
});

test("so it does under Vite's development server", async () => {
  const vite = await createViteServer({
    root,
    configFile: false,
    logLevel: 'error',
    optimizeDeps: { entries: 'index.html' },
    // The link to three stands for a copy inside the project.
    resolve: { preserveSymlinks: true },
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  onTestFinished(() => vite.close());
  await vite.listen();
  await expectTwins(vite.resolvedUrls.local[0], 'worlds');
});

test('a missing transcoder and a damaged face are each named, and the next load works', async () => {
  const face = 'maps/albedo/ny.ktx2';
  const { page, draw } = await open(`${origin}/mapped.html`);
  await expect(draw('public/worlds/packed', { transcoderPath: 'absent/' })).rejects.toThrow(
    /KTX2 transcoder did not start.*transcoderPath/,
  );
  const body = readFileSync(join(worlds, 'packed', face));
  await page.route(`**/${face}*`, (route) => route.fulfill({ body: body.subarray(0, body.length >> 1) }), { times: 1 });
  await expect(draw('public/worlds/packed')).rejects.toThrow(/albedo\/ny\.ktx2.*damaged/);
  expect((await draw('public/worlds/packed')).triangles).toBeGreaterThan(0);
});

test('the site and the view server bring their own decoders', async () => {
  await site({ dir: worlds });
  const view = await serveWorlds(worlds, 0);
  onTestFinished(() => view.close());
  for (const base of [`${origin}/public/worlds/`, view.url]) {
    const { page, problems, requests } = await open(`${base}?world=packed&time=0&stars=0`);
    await page.waitForSelector('[data-state=ready], [data-state=failed]', { state: 'attached', timeout: 120_000 });
    expect([await page.textContent('#message'), problems]).toEqual(['', []]);
    expect(requests.join()).toMatch(/basis_transcoder\.wasm/);
    expect(requests.join()).toMatch(/lod\d\.glb/);
    await page.close();
  }
});
