/** The viewer under real mouse, key and touch events. Where the camera went is read from the address alone. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Euler, MathUtils, Quaternion, Ray, Sphere, Vector3 } from 'three';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { sharedChromium } from './chromium.js';
import { paintWorld } from './painted-world.js';
import { openViewer, patiently } from './viewer-page.js';

const [WIDTH, HEIGHT, RADIUS_KM] = [360, 320, 12000];
const { degToRad } = MathUtils;
let [root, server, browser] = [];

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-controls-'));
  await paintWorld(join(root, 'ball'));
  [server, browser] = await Promise.all([serveWorlds(root, 0), sharedChromium()]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(root, { recursive: true, force: true });
});

/** The ground at a pixel of a link's view. Below 0.6 radii the link must give its tilt. */
function groundAt({ lat, lon, altitudeKm, heading = 0, tilt = 0 }, x, y) {
  const frame = new Quaternion().setFromEuler(new Euler(-degToRad(lat), degToRad(lon), -degToRad(heading), 'YXZ'));
  const eye = new Vector3(0, 0, 1 + altitudeKm / RADIUS_KM).applyQuaternion(frame);
  const sight = new Vector3(x - WIDTH / 2, HEIGHT / 2 - y, -HEIGHT / 2 / Math.tan(degToRad(17.5))).normalize();
  sight.applyAxisAngle(new Vector3(1, 0, 0), degToRad(tilt)).applyQuaternion(frame);
  return new Ray(eye, sight).intersectSphere(new Sphere(new Vector3(), 1), new Vector3());
}

const kmBetween = (a, b) => RADIUS_KM * a.angleTo(b);
const nadirOf = (view) => groundAt({ ...view, tilt: 0 }, WIDTH / 2, HEIGHT / 2);

async function open(view, options = {}) {
  const viewer = await openViewer(browser, `${server.url}?${new URLSearchParams(view)}`, { draws: false, ...options });
  const { page } = viewer;
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    device.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  return {
    ...viewer,
    /** `fingersAt` gives the points for each step. */
    async swipe(steps, fingersAt) {
      for (let step = 0; step <= steps; step++) await touch(step ? 'touchMove' : 'touchStart', ...fingersAt(step));
      await touch('touchEnd');
    },
    /** The address is written only once the camera has come to rest. */
    async after(action) {
      const before = page.url();
      await action();
      await expect.poll(() => page.url(), patiently).not.toBe(before);
      for (let last = ''; last !== page.url(); await page.waitForTimeout(400)) last = page.url();
      return Object.fromEntries([...new URL(page.url()).searchParams].map(([name, value]) => [name, Number(value)]));
    },
  };
}

const FINGERS = { hasTouch: true, isMobile: true };

test('the address brings the same picture back', async () => {
  const { page, problems, after, ready, readout, middle } = await open({}, { draws: true });
  expect(await page.title()).toBe('ball · planetgen');
  expect(await readout()).toMatch(/^15\.0° N, 0\.0° E/);
  const opening = await middle();
  const view = await after(async () => {
    await page.keyboard.press('ArrowLeft');
    await page.mouse.move(220, 130);
    await page.mouse.wheel(0, -5000);
    await expect.poll(() => page.url(), patiently).toMatch(/altitudeKm=240\b/);
  });
  expect([view.altitudeKm, view.lon - view.sunLon]).toEqual([240, expect.closeTo(36, 2)]);
  await ready();
  const [place, picture] = [await readout(), await middle()];
  expect(picture).not.toEqual(opening);
  await page.reload();
  await ready();
  expect([await readout(), await middle(), problems]).toEqual([place, picture, []]);
});

test('Up goes over the pole, and the sun comes round after it', async () => {
  const { page, after } = await open({ lat: 15, lon: 10 });
  const press = (count) =>
    after(async () => {
      for (let n = 0; n < count; n++) await page.keyboard.press('ArrowUp');
    });
  const beyond = await press(16);
  expect([beyond.lat, beyond.lon]).toEqual([85, -170]);
  expect(Math.abs(beyond.sunLon - -26)).toBeLessThan(31);
  const { lat, lon, heading, sunLon } = await press(14);
  expect([lat, lon, Math.abs(heading), sunLon]).toEqual([15, -170, 180, 154]);
});

test.each([
  ['at 60° north', { lat: 60, lon: 0, altitudeKm: 20000 }, [130, 160], [240, 140]],
  ['beyond the pole', { lat: 85, lon: 0, altitudeKm: 20000 }, [150, 90], [230, 220]],
  ['at a slant', { lat: -20, lon: 50, altitudeKm: 240, heading: 70, tilt: 70 }, [200, 130], [120, 250]],
])('the ground stays under a mouse and a finger %s', async (_, start, from, to) => {
  const { page, after, swipe } = await open(start, FINGERS);
  const held = groundAt(start, ...from);
  const dragged = await after(async () => {
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 4 });
    await page.mouse.up();
  });
  expect(kmBetween(groundAt(dragged, ...to), held)).toBeLessThan(0.1);
  const swiped = await after(() => swipe(1, (step) => [step ? from : to]));
  expect(kmBetween(groundAt(swiped, ...from), held)).toBeLessThan(0.1);
});

test('the wheel zooms toward the pointer, and away from it', async () => {
  const start = { lat: 30, lon: 0, altitudeKm: 30000 };
  const { page, after } = await open(start);
  await page.mouse.move(250, 110);
  const lower = await after(() => page.mouse.wheel(0, -400));
  expect(lower.altitudeKm).toBeLessThan(15000);
  expect(kmBetween(groundAt(lower, 250, 110), groundAt(start, 250, 110))).toBeLessThan(0.1);
  const back = await after(() => page.mouse.wheel(0, 400));
  expect(kmBetween(nadirOf(back), nadirOf(start))).toBeLessThan(1);
});

test('a double-click beyond the pole flies there the same way up', async () => {
  const start = { lat: 80, lon: 0, altitudeKm: 48000 };
  const { page, after } = await open(start);
  const end = await after(() => page.mouse.dblclick(180, 100));
  expect([end.altitudeKm, Math.abs(end.heading)]).toEqual([8000, 180]);
  expect(kmBetween(nadirOf(end), groundAt(start, 180, 100))).toBeLessThan(0.1);
});

test('the wheel carries a flight on, down to the place that was double-clicked', async () => {
  const start = { lat: 0, lon: 0, altitudeKm: 36000 };
  const { page, after } = await open(start);
  const end = await after(async () => {
    await page.mouse.dblclick(240, 130);
    for (let notch = 0; notch < 20; notch++) await page.mouse.wheel(0, -120);
  });
  expect(end.altitudeKm).toBe(240);
  expect(kmBetween(groundAt(end, WIDTH / 2, HEIGHT / 2), groundAt(start, 240, 130))).toBeLessThan(5);
});

test('the right button looks around', async () => {
  const { page, after } = await open({ lat: 0, lon: 0, altitudeKm: 36000 });
  const end = await after(async () => {
    await page.mouse.move(230, 160);
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(198, 192);
    await page.mouse.up({ button: 'right' });
  });
  expect(end).toMatchObject({ lat: 0, lon: 0, heading: 9, tilt: 9 });
});

test('two fingers tilt without zooming, though they move in turns and wobble, and pinch without tilting', async () => {
  const { after, swipe } = await open({ lat: 0, lon: 0, altitudeKm: 20000, tilt: 2 }, FINGERS);
  const tilted = await after(() =>
    swipe(8, (step) => [
      [150 + (step % 2), 100 + 8 * Math.ceil(step / 2)],
      [210, 120 + 8 * Math.floor(step / 2)],
    ]),
  );
  expect(tilted).toMatchObject({ altitudeKm: 20000, lat: 0, tilt: 11 });
  const pinched = await after(() =>
    swipe(3, (step) => [
      [170 - 10 * step, 200],
      [230 + 10 * step, 200],
    ]),
  );
  expect(pinched.altitudeKm / 10000).toBeCloseTo(1, 0);
  expect(kmBetween(groundAt(pinched, 200, 200), groundAt(tilted, 200, 200))).toBeLessThan(0.1);
});

test('a double tap flies once, with no dblclick from the browser', async () => {
  const script = () => addEventListener('dblclick', (event) => event.stopPropagation(), true);
  const { page, after } = await open({ altitudeKm: 48000 }, { ...FINGERS, script, reducedMotion: 'reduce' });
  const device = await page.context().newCDPSession(page);
  const end = await after(async () => {
    // Stamped, so that a slow machine does not part the taps.
    const timestamp = Date.now() / 1000;
    for (const [step, type] of ['touchStart', 'touchEnd', 'touchStart', 'touchEnd'].entries()) {
      const touchPoints = step % 2 ? [] : [{ x: 220, y: 150 }];
      await device.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: timestamp + 0.05 * step });
    }
  });
  expect(end.altitudeKm).toBe(8000);
  expect(end.lon).toBeGreaterThan(10);
});
