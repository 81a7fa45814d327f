import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { sharedChromium } from './chromium.js';
import { openStage } from './open-stage.js';
import { paintWorld } from './painted-world.js';

const TOP = 200 / 12000;
let root: string;
let server: ViewServer;
let browser: Browser;
let page: Page;

/** Runs in the page: the pixels seen from an altitude over +Z, with the sun high. */
async function picture({
  url,
  altitude,
  tilt = 0,
  pass,
  placed,
  log,
  time = 0,
  clouds = true,
  fov = 50,
  near,
  sun,
  wall,
  antialias,
}) {
  const { stage } = globalThis;
  const { THREE, runtime, scene } = stage;
  const key = `${placed}`;
  if (stage.shown !== key) await stage.show(url, placed);
  stage.shown = key;
  if (log) stage.logRenderer ??= new THREE.WebGLRenderer({ logarithmicDepthBuffer: true });
  if (antialias) stage.smoothRenderer ??= new THREE.WebGLRenderer({ antialias });
  const renderer = log ? stage.logRenderer : antialias ? stage.smoothRenderer : stage.renderer;
  renderer.setSize(33, 33);
  const { planet } = stage;
  const scale = planet.matrixWorld.getMaxScaleOnAxis();
  const camera = new THREE.PerspectiveCamera(fov, 1, scale * (near ?? altitude / 10), scale * (altitude + 4));
  planet.localToWorld(camera.position.set(0, 0, 1 + altitude));
  planet.getWorldQuaternion(camera.quaternion);
  camera.rotateX(tilt);
  // The application's own red wall, whose sloping top crosses the middle of the picture.
  const red = new THREE.Mesh(
    new THREE.PlaneGeometry(1, 1).translate(0, -0.5, 0),
    new THREE.MeshBasicMaterial({ color: 'red' }),
  );
  red.position.copy(camera.position);
  red.quaternion.copy(camera.quaternion);
  red.translateZ(-2 * camera.near).rotateZ(0.2);
  if (wall) scene.add(red);
  planet.sunDirection.fromArray(sun ?? [0.4, 0.2, 1]).transformDirection(planet.matrixWorld);
  planet.time = time;
  planet.show.clouds = clouds;
  renderer.pass ??= new runtime.AtmospherePass();
  const draw = () => (pass ? renderer.pass.render(renderer, scene, camera) : renderer.render(scene, camera));
  draw();
  await planet.whenLoaded();
  draw();
  red.removeFromParent();
  const gl = renderer.getContext();
  const pixels = new Uint8Array(4 * 33 * 33);
  gl.readPixels(0, 0, 33, 33, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels].filter((_, i) => i % 4 < 3);
}

const see = async (view) => {
  const [{ url }] = await (await fetch(`${server.url}worlds.json`)).json();
  return page.evaluate(picture, { url, ...view });
};
const mean = (levels) => levels.reduce((sum, level) => sum + level) / levels.length;
const gap = (a, b) => mean(a.map((level, i) => Math.abs(level - b[i])));

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-air-'));
  const atmosphere = { heightKm: 200, density: 1, color: '#5c96ff', haze: 0.05, hazeColor: '#ffffff' };
  const preset = { name: 'painted', terrainAmplitude: 0, atmosphere, clouds: { altitudeKm: 40, color: '#ffffff' } };
  const manifest = await paintWorld(join(root, 'airy'), { overrides: { preset } });
  // Its red channel rises toward +X, which makes a cover that a turn changes.
  manifest.maps.clouds = manifest.maps.normal;
  await writeFile(join(root, 'airy/manifest.json'), JSON.stringify(manifest));
  server = await serveWorlds(root, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
}, 60_000);

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(root, { recursive: true });
});

test.each([false, true])('brightness makes no jump through the top of the air (pass: %s)', async (pass) => {
  const levels = [];
  for (let step = 0; step < 45; step++)
    levels.push(mean(await see({ altitude: TOP * (1.085 - 0.01 * step), tilt: 1.3, pass })));
  expect(levels[0]).toBeGreaterThan(40);
  expect(Math.max(...levels.slice(1).map((level, i) => Math.abs(level - levels[i])))).toBeLessThan(2);
});

test('a far planet looks the same with almost no depth precision', async () => {
  const far = { altitude: 300, fov: 0.2 };
  expect(gap(await see(far), await see({ ...far, near: 0.1 }))).toBeLessThan(0.5);
});

test('clouds move with time', async () => {
  const change = async (clouds) =>
    gap(await see({ altitude: 0.5, clouds }), await see({ altitude: 0.5, clouds, time: 2000 }));
  expect(await change(true)).toBeGreaterThan(3);
  expect(await change(false)).toBe(0);
});

test('clouds shade the ground beneath them', async () => {
  const under = { altitude: TOP / 10 };
  expect(mean(await see(under))).toBeLessThan(mean(await see({ ...under, clouds: false })) - 10);
});

test.each([false, true])('the sun is a disc in the sky (pass: %s)', async (pass) => {
  const sunward = { altitude: TOP / 10, clouds: false, pass, tilt: Math.PI, sun: [0, 0, 1] };
  expect(Math.min(...(await see({ ...sunward, fov: 0.5 })))).toBeGreaterThan(250);
  expect(mean(await see({ ...sunward, fov: 0.5, tilt: Math.PI - 0.1 }))).toBeLessThan(220);
});

test.each([false, true])('a placed planet gives the same picture (logarithmic depth: %s)', async (log) => {
  const views = [{ altitude: 1.5 }, { altitude: TOP / 2, tilt: 1.3, pass: true }];
  const plain = [await see(views[0]), await see(views[1])];
  for (const [i, view] of views.entries())
    expect(gap(plain[i], await see({ ...view, placed: true, log }))).toBeLessThan(1);
});

test('the pass keeps the antialiasing of the skyline', async () => {
  const partlySky = async (antialias) => {
    const view = { altitude: TOP / 10, tilt: 2.2, fov: 2, clouds: false, pass: true, wall: true, antialias };
    const blues = (await see(view)).filter((_, i) => i % 3 === 2);
    const [wall, sky] = [Math.min(...blues), Math.max(...blues)];
    expect(sky - wall).toBeGreaterThan(80);
    return blues.filter((blue) => blue > wall + 12 && blue < sky - 12).length;
  };
  expect(await partlySky(false)).toBe(0);
  // The edge crosses 33 columns.
  expect(await partlySky(true)).toBeGreaterThan(15);
});
