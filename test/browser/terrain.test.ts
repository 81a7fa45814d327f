import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { editsOf, loadSampler } from '../../src/index.js';
import { finestLevelOf } from '../../src/sampling/chunks/address.js';
import { buildChunk } from '../../src/sampling/chunks/build-chunk.js';
import { capOf } from '../../src/sampling/surroundings.js';
import { angleBetween } from '../../src/sphere/directions.js';
import { copyWorld, presetWorld } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';

/** Over the direction (1, 1, 1), where three faces meet. */
const CORNER = { lat: 35.264389, lon: 45, heading: 20, tilt: 0 };
/** At eye height. */
const LOWEST = { ...CORNER, altitude: 1.7 / 5.6e6 };
const out = mkdtempSync(join(tmpdir(), 'planetgen-terrain-'));
let [server, browser, page, problems, sampler] = [];

beforeAll(async () => {
  sampler = await loadSampler(await copyWorld(presetWorld('astra'), join(out, 'world')));
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url, 'terrain-stage.ts');
  problems = watchConsole(page);
  await page.evaluate(() => flight.begin('world', { workers: 2 }));
});

afterEach(() => expect(problems).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(out, { recursive: true });
});

test('from orbit it starts no worker and holds nothing', async () => {
  const background = await page.evaluate(async (pose) => flight.backgroundIn(await flight.settle(pose)), {
    ...CORNER,
    altitude: 3,
  });
  expect(background).toBeGreaterThan(1000);
  expect(await page.evaluate(() => flight.terrain.stats)).toEqual({ bytes: 0, chunks: 0, triangles: 0 });
  expect(page.workers()).toEqual([]);
});

test('no frame of a descent over a cube corner shows the background, though chunks are still arriving', async () => {
  const frames = await page.evaluate(async (corner) => {
    await flight.settle({ ...corner, altitude: 0.3 });
    const frames = [];
    for (let altitude = 0.3; altitude > 3e-5; altitude *= 0.7) {
      const pose = { ...corner, altitude, heading: 40 * frames.length, tilt: Math.min(25, 2 * frames.length) };
      frames.push({ background: flight.backgroundIn(flight.draw(pose)), ...flight.terrain.stats });
      await new Promise((resolve) => setTimeout(resolve, 120));
    }
    return frames;
  }, CORNER);
  expect(frames.filter(({ background, triangles }) => background > 0 || triangles === 0)).toEqual([]);
  expect(frames.at(-1).chunks).toBeGreaterThan(frames[0].chunks);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
});

test.each([0.05, 2e-3, 2e-4])('the slope view shows no chunk border from %f radii', async (altitude) => {
  await page.evaluate(() => Object.assign(stage.planet, { view: 'slope' }).view);
  const steps = await page.evaluate((pose) => flight.stepsAt(pose), { ...CORNER, altitude, tilt: 15 });
  expect(steps.borderPairs).toBeGreaterThan(100);
  expect(steps.across).toBeLessThan(1.3 * steps.within);
});

test("a drawn chunk's heights are Node's, bit for bit", async () => {
  const chunks = await page.evaluate(async (pose) => {
    await flight.settle(pose);
    return flight.grounds().map(({ parent, geometry }) => ({
      name: parent.name,
      bits: new Uint32Array(geometry.attributes.terrainHeights.array.buffer).join(),
    }));
  }, LOWEST);
  expect(chunks.length).toBeGreaterThanOrEqual(3);
  for (const { name, bits } of chunks) {
    const [face, level, column, row] = name.match(/\d+/g).map(Number);
    const { heights } = buildChunk(sampler.field, sampler.manifest, { face, level, column, row });
    expect(level).toBe(finestLevelOf(sampler.manifest));
    expect(new Uint32Array(heights.buffer).join()).toBe(bits);
  }
});

test("queries give Node's answers, and agree with the drawn ground", async () => {
  const places = [
    [1, 1, 1],
    [0, -1, 0],
    [0.3, -0.2, -0.9],
  ];
  const answers = await page.evaluate((places) => places.map((place) => flight.probe.sampler.sample(place)), places);
  for (const [index, place] of places.entries()) {
    // Degrees come from each engine's own trigonometry.
    const { latitudeDeg, longitudeDeg, slopeDeg, ...exact } = sampler.sample(place);
    expect(answers[index]).toMatchObject(exact);
    expect(answers[index].slopeDeg).toBeCloseTo(slopeDeg, 9);
  }
  const misses = await page.evaluate(() => flight.missesOfQueries());
  expect(1000 * sampler.manifest.radiusKm * Math.max(...misses)).toBeLessThan(0.05);
});

test('an edit rebuilds the chunks that it touches and no others, moves the shadows, and can be taken back', async () => {
  await page.evaluate(() => Object.assign(stage.planet, { view: null }).view);
  const pose = { ...CORNER, altitude: 30 / 5.6e6 };
  const crater = { kind: 'crater', at: { latitudeDeg: CORNER.lat, longitudeDeg: CORNER.lon + 3e-5 }, radiusKm: 0.004 };
  const dug = await page.evaluate(([pose, list]) => flight.edit(pose, list), [pose, [crater]]);
  const addressOf = (name) => {
    const [face, level, column, row] = name.match(/\d+/g).map(Number);
    return { face, level, column, row };
  };
  // A chunk also samples a border about itself.
  const metresTo = (name) => {
    const [centre, angle] = capOf(addressOf(name));
    return 5.6e6 * (angleBetween(centre, sampler.sample(crater.at).direction) - 1.2 * angle);
  };
  expect(dug.held).toEqual(expect.arrayContaining(dug.rebuilt));
  expect([dug.rebuilt.length > 3, dug.rebuilt.length < dug.held.length / 3]).toEqual([true, true]);
  expect(Math.max(...dug.rebuilt.map(metresTo))).toBeLessThan(8);
  expect(dug).toMatchObject({ background: 0, hasGaps: false });
  expect(dug.changedPixels).toBeGreaterThan(300);

  editsOf(sampler).add(crater);
  const drawn = await page.evaluate(() =>
    flight.grounds().map(({ parent, geometry }) => [parent.name, geometry.attributes.terrainHeights.array.join()]),
  );
  for (const [name, heights] of drawn) {
    expect(buildChunk(sampler.field, sampler.manifest, addressOf(name)).heights.join() === heights, name).toBe(true);
  }
  const filled = await page.evaluate((pose) => flight.edit(pose, []), pose);
  expect(filled.picture === dug.before).toBe(true);
  expect(dug.shadows).not.toBe(filled.shadows);
});

test('disposing of it frees its chunks, stops its workers and brings the meshes back', async () => {
  const [before, after, background, stats] = await page.evaluate((pose) => {
    const before = { ...stage.renderer.info.memory };
    flight.terrain.dispose();
    return [before, { ...stage.renderer.info.memory }, flight.backgroundIn(flight.draw(pose)), flight.terrain.stats];
  }, LOWEST);
  expect(before.geometries).toBeGreaterThan(30);
  expect(Math.max(after.geometries, after.textures)).toBeLessThan(10);
  expect([background, stats]).toEqual([0, { bytes: 0, chunks: 0, triangles: 0 }]);
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
});

test('the least budget and an exaggeration leave no hole, and the planet takes its terrain with it', async () => {
  const [background, stats] = await page.evaluate(
    async (pose) => {
      await flight.begin('world', { budgetBytes: 16e6, workers: 1 });
      stage.planet.exaggeration = flight.probe.exaggeration = 3;
      return [flight.backgroundIn(await flight.settle(pose)), flight.terrain.stats];
    },
    { ...CORNER, altitude: 1e-3, tilt: 20 },
  );
  expect(background).toBe(0);
  expect(stats.triangles).toBeGreaterThan(0);
  expect(stats.bytes).toBeLessThanOrEqual(16e6);
  await expect(page.evaluate(() => void new flight.Terrain(stage.planet))).rejects.toThrow('has a Terrain');
  await page.evaluate(() => stage.planet.dispose());
  await expect.poll(() => page.workers().length, { timeout: 20_000 }).toBe(0);
});
