/** The built package, used as docs/web.md says, from a sub-path of a plain static server. */
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import sirv from 'sirv';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../scratch.js';
import { copyWorld, tinyMoon } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { watchConsole } from './open-stage.js';
import { paintWorld } from './painted-world.js';

const MAIN = `
import * as THREE from 'three';
import { loadPlanet } from 'planetgen/runtime';
import { Terrain } from 'planetgen/terrain';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(9, 9);
const camera = new THREE.PerspectiveCamera();
camera.position.z = 3;
const planet = await loadPlanet('worlds/painted');
await planet.whenLoaded();
renderer.render(new THREE.Scene().add(planet), camera);
const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);

const moon = await loadPlanet('worlds/moon');
const terrain = new Terrain(moon, { workers: 1 });
camera.position.z = 1.3;
for (let frame = 0; frame < 3; frame++) {
  renderer.render(new THREE.Scene().add(moon), camera);
  await moon.whenLoaded();
}
globalThis.seen = { pixel: [...pixel], sharesThree: planet instanceof THREE.Group, ...terrain.stats };`;

const IMPORTS = {
  three: './node_modules/three/build/three.module.js',
  'three/addons/': './node_modules/three/examples/jsm/',
  'planetgen/runtime': './node_modules/planetgen/dist/runtime/index.js',
  'planetgen/terrain': './node_modules/planetgen/dist/runtime/terrain/index.js',
};

const moon = mkdtempSync(join(tmpdir(), 'planetgen-applications-'));
let browser: Browser;
beforeAll(async () => {
  await copyWorld(tinyMoon(), join(moon, 'moon'));
  browser = await sharedChromium();
});
afterAll(async () => {
  await browser?.close();
  rmSync(moon, { recursive: true });
});

function makeProject(folder, head = '') {
  mkdirSync(join(folder, 'node_modules'), { recursive: true });
  for (const path of ['package.json', 'dist']) {
    cpSync(path, join(folder, 'node_modules/planetgen', path), { recursive: true });
  }
  symlinkSync(realpathSync('node_modules/three'), join(folder, 'node_modules/three'), 'junction');
  writeFileSync(join(folder, 'main.js'), MAIN);
  const script = '<script type="module" src="./main.js"></script>';
  writeFileSync(join(folder, 'index.html'), `<!doctype html><link rel="icon" href="data:,">${head}${script}`);
}

async function expectPlanetAt(root, path) {
  const server = createServer(sirv(root, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const problems = watchConsole(page);
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}/`);
    await expect.poll(async () => problems[0] ?? page.evaluate('globalThis.seen'), { timeout: 60_000 }).toBeDefined();
    expect(problems).toEqual([]);
    const { pixel, sharesThree, triangles } = await page.evaluate('seen');
    expect(sharesThree).toBe(true);
    expect(triangles).toBeGreaterThan(0);
    // The painted world is blue at longitude 0.
    expect(pixel[2]).toBeGreaterThan(pixel[0] + 30);
  } finally {
    server.close().closeAllConnections();
  }
}

test('an application built by Vite shows a planet and streams terrain', async () => {
  const root = realpathSync(scratch());
  makeProject(root);
  await paintWorld(join(root, 'public/worlds/painted'));
  cpSync(moon, join(root, 'public/worlds'), { recursive: true });
  await build({ root, base: './', configFile: false, logLevel: 'error' });
  await expectPlanetAt(root, 'dist');
});

test('a page with an import map shows a planet and streams terrain', async () => {
  const root = scratch();
  makeProject(join(root, 'app'), `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`);
  await paintWorld(join(root, 'app/worlds/painted'));
  cpSync(moon, join(root, 'app/worlds'), { recursive: true });
  await expectPlanetAt(root, 'app');
});
