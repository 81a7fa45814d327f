import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { copyWorld, presetWorld } from '../worlds.js';
import { addCamera } from './camera.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';

let out: string;
let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'planetgen-giants-'));
  await copyWorld(presetWorld('gas-giant'), join(out, 'gas'));
  await copyWorld(presetWorld('ringed-giant'), join(out, 'ringed'));
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  await page.evaluate(addCamera);
  problems = watchConsole(page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(out, { recursive: true, force: true });
});

const show = (name) => page.evaluate(async (name) => void (await stage.show(name, true)), name);
const set = (values) => page.evaluate((values) => void Object.assign(stage.planet, values), values);
const picture = (shot) => page.evaluate((shot) => stage.picture(shot), shot).then(JSON.parse);
const meanGap = (a, b) => a.reduce((sum, pixel, index) => sum + Math.abs(pixel[1] - b[index][1]), 0) / a.length;
const green = async (shot) => (await picture({ ...shot, span: 0.01, size: 1 }))[0][1];
const layers = (values) => page.evaluate((values) => void Object.assign(stage.planet.show, values), values);
/** The mean step between neighbouring pixels. */
const sharpness = (pixels) => meanGap(pixels.slice(1), pixels);

describe('a giant', () => {
  const shot = { from: [0, 0, 3], at: [0, 0, 1], span: 0.6, size: 96 };
  const at = async (time) => {
    await set({ time });
    return picture(shot);
  };
  beforeAll(async () => {
    await show('gas');
    await layers({ atmosphere: false });
  });

  test('moves steadily, with no jump and no smear, however late it is', async () => {
    const still = sharpness(await at(0));
    for (const start of [0, 3e7]) {
      const frames = [];
      for (let step = 0; step < 24; step++) frames.push(await at(start + step / 2));
      const steps = frames.slice(1).map((frame, index) => meanGap(frame, frames[index]));
      expect(Math.min(...steps)).toBeGreaterThan(0.02);
      expect(Math.max(...steps) / Math.min(...steps)).toBeLessThan(3);
      for (const frame of frames) expect(sharpness(frame) / still).toBeGreaterThan(0.85);
    }
  });

  test('moves the way its wind blows', async () => {
    await set({ view: 'cause.flow' });
    const flow = await at(0);
    await set({ view: null });
    const [before, after] = [await at(0), await at(0.5)];
    // A picture that moves east changes by minus its eastward slope.
    let [agreement, total] = [0, 0];
    for (let pixel = 1; pixel < before.length - 1; pixel++) {
      const slope = before[pixel + 1][2] - before[pixel - 1][2];
      const vote = (before[pixel][2] - after[pixel][2]) * slope * (flow[pixel][0] - 128);
      agreement += vote;
      total += Math.abs(vote);
    }
    expect(agreement / total).toBeGreaterThan(0.5);
  });

  test('gains detail on approach, in the colours of its map', async () => {
    await set({ time: 0 });
    const patch = { at: [0, 0.24, 0.97], span: 0.06, size: 64 };
    const [far, near] = [
      await picture({ ...patch, from: [0, 0.48, 1.94] }),
      await picture({ ...patch, from: [0, 0.3, 1.2125] }),
    ];
    expect(sharpness(near) / sharpness(far)).toBeGreaterThan(1.3);
    expect(meanGap(near, far)).toBeLessThan(8);
  });

  test('darkens toward the limb, and is lit a little way into the night', async () => {
    const spot = { at: [0, 0, 1], sun: [0, 0, 1] };
    const above = await green({ ...spot, from: [0, 0, 9] });
    expect(await green({ ...spot, from: [8, 0, 3] })).toBeLessThan(0.95 * above);
    const dusk = (height) => green({ ...spot, from: [0, 0, 9], sun: [1, 0, height] });
    expect(await dusk(-0.02)).toBeGreaterThan(5);
    expect(await dusk(-0.15)).toBe(0);
  });
});

describe('rings', () => {
  /** In the dense ring. */
  const RADIUS = 1.75;
  beforeAll(() => show('ringed'));
  afterEach(() => layers({ rings: true }));

  test('shade the hemisphere away from the sun, unless hidden', async () => {
    const spot = (y) => ({ from: [0, 4 * y, 4 * 0.9165], at: [0, y, 0.9165], sun: [0, 0.4, RADIUS - 0.9165] });
    const [south, north] = [await green(spot(-0.4)), await green(spot(0.4))];
    await layers({ rings: false });
    expect(south).toBeLessThan(0.5 * (await green(spot(-0.4))));
    expect(north / (await green(spot(0.4)))).toBeCloseTo(1, 1);
  });

  test("lie in the planet's shadow behind it, and are dimmer on the unlit face", async () => {
    const spot = (x, z, height = 5) => green({ from: [x, height, z + 0.1], at: [x, 0, z], sun: [0, 0.3, 1] });
    const lit = await spot(RADIUS, 0);
    expect(lit).toBeGreaterThan(100);
    expect(await spot(0, -RADIUS)).toBeLessThan(0.15 * lit);
    const unlit = await spot(RADIUS, 0, -5);
    expect(unlit).toBeGreaterThan(0.15 * lit);
    expect(unlit).toBeLessThan(0.7 * lit);
  });

  test('pass before the planet and behind it', async () => {
    const sight = (z) => ({ from: [0, 2, 8], at: [0, 0, z], sun: [0, -0.02, 1] });
    const [before, behind] = [await green(sight(RADIUS)), await green(sight(-RADIUS))];
    await layers({ rings: false });
    expect(before).toBeLessThan(0.5 * (await green(sight(RADIUS))));
    expect(Math.abs(behind - (await green(sight(-RADIUS))))).toBeLessThan(2);
  });

  test('do not shimmer from afar', async () => {
    const frames = [];
    for (let step = 0; step < 5; step++) {
      const pixels = await picture({
        from: [0, 12, 30],
        at: [1.8, 0.01 * step, 0],
        sun: [1, 1, 0],
        span: 1.5,
        size: 24,
      });
      frames.push(pixels);
    }
    // A sixth of a pixel at a time. Unfiltered, a ringlet or an edge would change a pixel by all its light.
    const light = ([, level]) => Math.exp(2.2 * Math.log(level / 255));
    const brightest = Math.max(...frames[0].map(light));
    for (const [step, pixels] of frames.slice(1).entries()) {
      const jumps = pixels.map((pixel, index) => Math.abs(light(pixel) - light(frames[step][index])));
      expect(Math.max(...jumps.filter((_, index) => index % 24 > 4))).toBeLessThan(brightest / 4);
    }
  });
});
