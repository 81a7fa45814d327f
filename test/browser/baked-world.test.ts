import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { quickBake } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';
import { FACES, unit } from './painted-world.js';

const SIZE = 64;
let out: string;
let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'planetgen-baked-'));
  await quickBake({ size: SIZE, set: ['worldCells=96'], out, name: 'world', without: ['field', 'preview'] });
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  problems = watchConsole(page);
  await page.evaluate(async () => {
    // Air and clouds would veil the ground that these tests read.
    Object.assign((await stage.show('world', true)).show, { atmosphere: false, clouds: false });
  });
});

afterEach(() => expect(problems).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(out, { recursive: true, force: true });
});

const centre = (index) => (2 * index + 1) / SIZE - 1;
const directionOf = (face, x, y) => unit(FACES[face](centre(x), centre(y)));

async function readFace(map, face) {
  const { data, channels } = decode(await readFile(join(out, 'world', 'maps', map, `${face}.png`)));
  return (x, y) => [...data.subarray((y * SIZE + x) * channels, (y * SIZE + x + 1) * channels)];
}

/** The inner texel that scores highest. */
function bestTexel(score) {
  const inner = Array.from({ length: SIZE - 2 }, (_, i) => i + 1);
  const texels = inner.flatMap((y) => inner.map((x) => [x, y]));
  const scores = texels.map(([x, y]) => score(x, y));
  return texels[scores.indexOf(Math.max(...scores))];
}

test.each(Object.keys(FACES))('face %s is drawn in its baked albedo, where a mirror would show most', async (face) => {
  const albedo = await readFace('albedo', face);
  const brightness = (x, y) => albedo(x, y).reduce((sum, level) => sum + level);
  const last = SIZE - 1;
  const contrast = (x, y) =>
    Math.min(...[brightness(last - x, y), brightness(x, last - y)].map((other) => Math.abs(other - brightness(x, y))));
  const [x, y] = bestTexel(contrast);
  expect(contrast(x, y)).toBeGreaterThan(60);
  const gap = await page.evaluate((args) => stage.gapAt(...args), [directionOf(face, x, y), { color: albedo(x, y) }]);
  expect(gap).toBeLessThanOrEqual(3);
});

test.each(Object.keys(FACES))(
  'slopes of the height map on face %s are brighter when they face the sun',
  async (face) => {
    const height = await readFace('height', face);
    const { minKm, maxKm } = await page.evaluate(() => stage.planet.manifest.maps.height);
    const visibleKm = (x, y) => Math.max(0, minKm + ((maxKm - minKm) * height(x, y)[0]) / 65535);
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
    ]) {
      // The sea is level even at the foot of a cliff, so only land can show the slope.
      const fall = (x, y) => (visibleKm(x, y) > 0 ? visibleKm(x - dx, y - dy) - visibleKm(x + dx, y + dy) : 0);
      const [x, y] = bestTexel(fall);
      expect(fall(x, y)).toBeGreaterThan(0);
      const [up, below] = [directionOf(face, x, y), directionOf(face, x + dx, y + dy)];
      const downhill = unit(below.map((value, axis) => value - up[axis]));
      const greenWithSun = async (side) => {
        const sun = downhill.map((value, axis) => side * value + 0.3 * up[axis]);
        return (await page.evaluate((args) => stage.colorAt(...args), [up, { sun }]))[1];
      };
      expect(await greenWithSun(1)).toBeGreaterThan(1.1 * (await greenWithSun(-1)));
    }
  },
);

test('a descending camera reaches each level 16% below its altitude', async () => {
  const falling = Array.from({ length: 1000 }, (_, i) => 9995 - 10 * i);
  expect(await page.evaluate((altitudes) => stage.switchesAlong(altitudes), falling)).toEqual([
    { shown: '3', altitudeKm: 9995 },
    { shown: '2', altitudeKm: 6375 },
    { shown: '1', altitudeKm: 4695 },
    { shown: '0', altitudeKm: 2015 },
  ]);
});
