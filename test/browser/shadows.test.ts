import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { render } from '../../src/index.js';
import { FIELD_OF_VIEW_DEG } from '../../src/sampling/view/opening.js';
import { copyWorld, sharedWorld } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { AMPLITUDE, CONE, CRATERS } from './crater-plugin.js';
import { openStage, watchConsole } from './open-stage.js';

const [SIZE, RADIUS_KM, DEGREE] = [192, 1000, Math.PI / 180];
/** From these altitudes, in radii, each crater nearly fills the picture. */
const [LARGE, SMALL] = [
  { ...CRATERS.large, altitude: 0.9 },
  { ...CRATERS.small, altitude: 0.02 },
];
const SMALL_FROM_LOW = { ...SMALL, altitude: 0.01 };

const STRIPPED = { 'no-field': (manifest) => delete manifest.field, 'no-normal': ({ maps }) => delete maps.normal };

const out = mkdtempSync(join(tmpdir(), 'planetgen-shadows-'));
let [server, browser, page, problems, requests] = [];

const show = (world) => page.evaluate(async (url) => void (await stage.show(url)), world);

beforeAll(async () => {
  const world = sharedWorld({
    size: 256,
    without: ['preview', 'biomes'],
    plugins: [fileURLToPath(new URL('crater-plugin.js', import.meta.url))],
    preset: { name: 'cratered', radiusKm: RADIUS_KM, terrainAmplitude: AMPLITUDE, loneCraters: {} },
  });
  await copyWorld(world, join(out, 'world'));
  for (const [name, strip] of Object.entries(STRIPPED)) {
    const path = join(await copyWorld(world, join(out, name)), 'manifest.json');
    const manifest = JSON.parse(readFileSync(path, 'utf8'));
    strip(manifest);
    writeFileSync(path, JSON.stringify(manifest));
  }
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url, 'shadows-page.ts');
  [problems, requests] = [watchConsole(page), []];
  page.on('request', (request) => requests.push(request.url()));
  await show('world');
});

afterEach(() => expect(problems).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(out, { recursive: true });
});

const inWebGl = (view) => page.evaluate((shot) => stage.middleRow(shot), { size: SIZE, ...view });

async function inRender({ lon, altitude, sunLon, depth, exaggeration = 1 }) {
  const file = join(out, 'picture.png');
  // So low, an altitude counts from the ground.
  const altitudeKm = RADIUS_KM * (altitude < 0.1 ? altitude + depth : altitude);
  const link = `http://localhost/?exaggeration=${exaggeration}&stars=0`;
  const view = { at: [0, lon], altitudeKm, tilt: 0, sun: [0, sunLon], link };
  await render({ world: join(out, 'world'), out: file, size: SIZE, threads: 1, ...view });
  const row = sharp(file).extract({ left: 0, top: SIZE / 2, width: SIZE, height: 1 });
  return [...(await row.extractChannel('green').raw().toBuffer())];
}

/** Radians east of the camera at which the ray through a column meets the sphere of that radius. */
function angleAt(column, altitude, radius) {
  const look = Math.atan(((2 * column) / SIZE - 1) * Math.tan((FIELD_OF_VIEW_DEG / 2) * DEGREE));
  return Math.asin(((1 + altitude) * Math.sin(look)) / radius) - look;
}

/** The length of the eastern rim's shadow as drawn, over what it should be. `sunDeg` is the sun's height at that rim. */
async function lengthRatio(draw, crater, sunDeg, exaggeration = 1) {
  const rim = 2 * Math.asin(crater.radius / 2);
  const floor = 1 - crater.depth * exaggeration;
  const row = await draw({ ...crater, sunLon: crater.lon + rim / DEGREE + 90 - sunDeg, exaggeration });
  // A ray that grazes the rim keeps its distance from the centre's own ray, and so meets the floor here.
  const expected = sunDeg * DEGREE - Math.acos(Math.cos(sunDeg * DEGREE) / floor);

  const columns = [...row.keys()].filter((at) => {
    const angle = angleAt(at + 0.5, crater.altitude, floor);
    return angle > -rim / 2 && angle < rim - crater.wall;
  });
  const levels = columns.map((at) => row[at]);
  const brightest = Math.max(...levels);
  // Half of the light is about this share of an sRGB level.
  const edge = columns.findLast((at) => row[at] > 0.7 * brightest) + 1;
  expect(levels.at(-1)).toBeLessThan(brightest / 5);
  // The floor brightens toward the sun and then falls into shadow, with no acne before that and no bands after.
  const peak = levels.indexOf(brightest);
  const wrongSteps = levels.slice(1).map((level, at) => (at < peak ? levels[at] - level : level - levels[at]));
  expect(Math.max(...wrongSteps)).toBeLessThanOrEqual(2);
  return (rim - angleAt(edge, crater.altitude, floor)) / expected;
}

const expectRight = (ratio) => expect(Math.abs(ratio - 1)).toBeLessThan(0.07);

describe("a lone crater's shadow has the length that its depth and the sun's height give", () => {
  test.each([
    [20, 1],
    [25, 1],
    [32, 2],
  ])('from the maps, under a sun %d° high and exaggerated %d times, with no more to fetch', async (sunDeg, times) => {
    expectRight(await lengthRatio(inWebGl, LARGE, sunDeg, times));
    expect(requests.filter((url) => /field|height/.test(url))).toEqual([]);
  });

  test.each([
    [LARGE, 20, 1],
    [LARGE, 32, 2],
    [SMALL, 10, 1],
    [SMALL, 20, 1],
  ])('in a render (%#)', async (crater, sunDeg, times) => {
    expectRight(await lengthRatio(inRender, crater, sunDeg, times));
  });

  test('near the ground, where the maps lack it', async () => {
    expectRight(await lengthRatio(inWebGl, SMALL_FROM_LOW, 12));
  });

  test('on streamed terrain', async () => {
    await show('world');
    await page.evaluate(() => stage.addTerrain());
    for (const sunDeg of [10, 20]) expectRight(await lengthRatio(inWebGl, SMALL_FROM_LOW, sunDeg));
  });
});

test.each([
  ['from the maps', inWebGl],
  ['in a render', inRender],
])('a summit keeps the sun past the terminator for as long as its height allows, %s', async (_, draw) => {
  await show('world');
  const dipDeg = Math.acos(1 / (1 + CONE.height)) / DEGREE;
  const brightestAt = async (depthDeg) =>
    Math.max(...(await draw({ lon: CONE.lon, altitude: 0.6, sunLon: CONE.lon + 90 + depthDeg })).slice(48, -48));
  expect(await brightestAt(0.75 * dipDeg)).toBeGreaterThan(60);
  expect(await brightestAt(1.1 * dipDeg)).toBeLessThan(20);
});

describe('with less to go by', () => {
  const LOW = { ...LARGE, altitude: 0.3, lon: LARGE.lon + 8 };
  /** The middle of that view is on the floor, deep in the rim's shadow under the first sun and lit under the second. */
  const middlesOf = async (draw) => [
    (await draw({ ...LOW, sunLon: LOW.lon + 82 }))[SIZE / 2],
    (await draw({ ...LOW, sunLon: LOW.lon + 60 }))[SIZE / 2],
  ];

  test.each(Object.keys(STRIPPED))('the world %s has shadows low down', async (world) => {
    await show(world);
    const [shaded, lit] = await middlesOf(inWebGl);
    expect([shaded < 5, lit > 100]).toEqual([true, true]);
  });

  test('from orbit, a world with no normal map has no shadows, and a dark night side', async () => {
    await show('no-normal');
    expect((await inWebGl({ ...LOW, altitude: 0.9, sunLon: LOW.lon + 82 }))[SIZE / 2]).toBeGreaterThan(50);
    expect((await inWebGl({ lon: CONE.lon + 2, altitude: 0.9, sunLon: CONE.lon + 102 }))[SIZE / 2]).toBe(0);
  });

  test("a page that may not run WebAssembly keeps the maps' shadows, with no error", async () => {
    const strict = await browser.newPage();
    onTestFinished(() => strict.close());
    const headers = { 'Content-Security-Policy': "script-src 'unsafe-inline'" };
    await strict.route('**/worlds.json', (route) => route.fulfill({ body: '', contentType: 'text/html', headers }));
    await openStage({ newPage: () => strict }, server.url, 'shadows-page.ts');
    await strict.evaluate(async () => void (await stage.show('world')));
    const [shaded, lit] = await middlesOf((view) =>
      strict.evaluate((shot) => stage.middleRow(shot), { size: SIZE, ...view }),
    );
    expect([shaded < 5, lit > 100]).toEqual([true, true]);
  });
});
