/** The stored worlds of format 1 are drawn as their files say. Every release must pass this with them unchanged. */
import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { ANSWERS_FILE, WORLDS } from '../format-1/stored.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';

const answers = JSON.parse(readFileSync(ANSWERS_FILE, 'utf8'));
/** What the detail that a runtime lays over the maps may change, in levels of 255. */
const DETAIL_LEVELS = 12;

let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];

beforeAll(async () => {
  server = await serveWorlds(WORLDS, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  problems = watchConsole(page);
});

afterEach(() => expect(problems).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
});

const show = (name, layers) =>
  page.evaluate(async ([name, layers]) => void Object.assign((await stage.show(name)).show, layers), [name, layers]);
const gapAt = ({ direction, stored }) =>
  page.evaluate((args) => stage.gapAt(...args), [direction, { color: stored, altitude: 40 }]);

test('an ocean world has its stored colours, under air that changes them, and answers queries', async () => {
  const { texels, samples } = answers.tiny;
  await show('tiny', { atmosphere: false, clouds: false });
  const [land, { direction }] = texels;
  expect(await gapAt(land)).toBeLessThanOrEqual(DETAIL_LEVELS);

  const [bare, veiled, heightKm] = await page.evaluate(async (direction) => {
    // Well to one side, or its glint would hide the water.
    const up = new stage.THREE.Vector3(...direction);
    const sun = up
      .clone()
      .cross(new stage.THREE.Vector3(1, 2, 3))
      .setLength(2)
      .add(up)
      .toArray();
    const bare = stage.colorAt(direction, { sun, altitude: 40 });
    Object.assign(stage.planet.show, { atmosphere: true, clouds: true });
    const veiled = stage.colorAt(direction, { sun, altitude: 40 });
    return [bare, veiled, (await stage.planet.loadSampler()).heightKm(direction, { footprintKm: 0.01 })];
  }, direction);
  // The sea's shading is the runtime's own, so only its blue is the world's.
  expect(bare[2]).toBeGreaterThan(bare[0] + DETAIL_LEVELS);
  expect(veiled[2]).toBeGreaterThan(bare[2]);
  expect(heightKm).toBeCloseTo(samples[1].heightKm, 6);
});

test('a giant has its stored hue, and rings beside it', async () => {
  const [{ direction, stored }] = answers.ringed.texels;
  await show('ringed', { atmosphere: false });
  const [drawn, withRings, withoutRings] = await page.evaluate((direction) => {
    const drawn = stage.colorAt(direction, { sun: direction, altitude: 40 });
    const trianglesWith = (rings) => {
      stage.planet.show.rings = rings;
      stage.colorAt([0, 1, 1], { sun: [0, 1, 1], altitude: 400 });
      return stage.renderer.info.render.triangles;
    };
    return [drawn, trianglesWith(true), trianglesWith(false)];
  }, direction);
  const hueOf = ([red, green, blue]) => [red / green, blue / green];
  expect(hueOf(drawn)).toEqual(hueOf(stored).map((ratio) => expect.closeTo(ratio, 1)));
  expect(withRings).toBeGreaterThan(withoutRings);
});
