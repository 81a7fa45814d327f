import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import type { Manifest } from '../../src/format/manifest.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';
import { FACES, paintedAlbedo, paintedNormal, paintWorld, unit, VERTEX_COLOR } from './painted-world.js';

const toLinear = (byte) => (byte <= 10.31 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const toByte = (linear) => 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

const OFF_CENTRE = Object.values(FACES).map((toDirection) => toDirection(0.55, -0.3));
const DIRECTIONS = [...OFF_CENTRE, [0, 1, 0], [0, -1, 0], [1, 1, 1], [-1, -1, 1], [1, 0, -1]];
/** What rounding and filtering between texels may change, in levels of 255. */
const FILTERING_LEVELS = 2;

let root: string;
let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];
let manifest: Manifest;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-runtime-'));
  manifest = await paintWorld(join(root, 'whole'));
  for (const without of [['albedo'], ['normal', 'roughness'], ['meshes'], ['albedo', 'meshes']]) {
    await paintWorld(join(root, `no-${without.join('-')}`), { without });
  }
  for (const name of ['incomplete', 'bad-map']) await paintWorld(join(root, name));
  await paintWorld(join(root, 'bad-mesh'), { without: ['albedo'] });
  await rm(join(root, 'incomplete/maps/normal/ny.png'));
  await writeFile(join(root, 'bad-map/maps/albedo/pz.png'), 'not a picture');
  await writeFile(join(root, 'bad-mesh/meshes/lod3.glb'), 'not a mesh');
  server = await serveWorlds(root, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  problems = watchConsole(page);
});

afterEach(() => {
  expect(problems.splice(0).filter((problem) => !problem.includes('404'))).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(root, { recursive: true, force: true });
});

const show = (url, placed = false) => page.evaluate(async (args) => void (await stage.show(...args)), [url, placed]);
const gapAt = (direction, expected) => page.evaluate((args) => stage.gapAt(...args), [direction, expected]);
const colorAt = (direction, options = {}) => page.evaluate((args) => stage.colorAt(...args), [direction, options]);

describe.each([
  ['at the origin', false],
  ['moved, turned and scaled', true],
])('a planet %s', (_, placed) => {
  test('is drawn in the albedo of each direction', async () => {
    await show('whole', placed);
    for (const direction of DIRECTIONS) {
      expect(await gapAt(direction, { color: paintedAlbedo(direction) }), `${direction}`).toBeLessThanOrEqual(
        FILTERING_LEVELS,
      );
    }
  });

  test('is lit as its normal map leans, on every face', async () => {
    await show('whole', placed);
    for (const direction of OFF_CENTRE) {
      for (const sun of [0, 1, 2].map((turned) =>
        unit(direction).map((value, axis) => value - (axis === turned) / 2),
      )) {
        const expected = { color: paintedAlbedo(direction), normal: paintedNormal(direction), sun };
        expect(await gapAt(direction, expected), `${direction}`).toBeLessThanOrEqual(FILTERING_LEVELS);
      }
    }
  });

  test('switches level at each altitude going up, and 16% lower coming down', async () => {
    await show('whole', placed);
    const rising = Array.from({ length: 1000 }, (_, i) => 10 * i + 5);
    const switchesAlong = (altitudes) => page.evaluate((list) => stage.switchesAlong(list), altitudes);
    expect(await switchesAlong(rising)).toEqual([
      { shown: '0', altitudeKm: 5 },
      { shown: '1', altitudeKm: 2405 },
      { shown: '2', altitudeKm: 5605 },
      { shown: '3', altitudeKm: 7605 },
    ]);
    expect(await switchesAlong(rising.toReversed())).toEqual([
      { shown: '3', altitudeKm: 9995 },
      { shown: '2', altitudeKm: 6375 },
      { shown: '1', altitudeKm: 4695 },
      { shown: '0', altitudeKm: 2015 },
    ]);
  });

  test('draws one level, which alone answers a ray', async () => {
    await show('whole', placed);
    await colorAt([1, 2, 3], { altitude: 5000 / 12000 });
    const seen = await page.evaluate(() => {
      const raycaster = new stage.THREE.Raycaster();
      raycaster.setFromCamera(new stage.THREE.Vector2(), stage.camera);
      const hits = raycaster.intersectObject(stage.scene).map(({ object }) => object.name);
      return { hits, triangles: stage.renderer.info.render.triangles };
    });
    expect(seen).toEqual({ hits: ['lod1'], triangles: manifest.lods[1].triangles });
  });
});

test('the sun glints only where the roughness map is smooth', async () => {
  await show('whole');
  const glintAt = async (direction) => {
    const [up, normal] = [unit(direction), paintedNormal(direction)];
    const sun = normal.map((value, i) => 2 * dot(normal, up) * value - up[i]);
    return toLinear((await colorAt(direction, { sun }))[2]) - toLinear(paintedAlbedo(direction)[2]);
  };
  expect(await glintAt([1, -0.3, -1])).toBeGreaterThan(0.5);
  expect(await glintAt([1, 0.3, -1])).toBeLessThan(0.05);
});

test('a slope that faces the sun is dark on the night side', async () => {
  await show('whole');
  const [direction, sun] = [[0, 1, 0], unit([0.75, -0.15, -0.65])];
  expect(dot(paintedNormal(direction), sun)).toBeGreaterThan(0.2);
  expect(await colorAt(direction, { sun })).toEqual([0, 0, 0]);
});

test('in a scene without lights it has a sun of its own, which can be moved', async () => {
  await show('whole');
  expect(Math.min(...(await colorAt([0, 0, 1])))).toBeGreaterThan(50);
  await page.evaluate(() => void stage.planet.sunDirection.set(0, 0, -1));
  expect(await colorAt([0, 0, 1])).toEqual([0, 0, 0]);
});

test.each([
  ['no-albedo', VERTEX_COLOR.map(toByte)],
  ['no-normal-roughness', paintedAlbedo([1, 2, -3])],
  ['no-meshes', paintedAlbedo([1, 2, -3])],
  ['no-albedo-meshes', [128, 128, 128]],
])('a world with parts left out is drawn from what it has: %s', async (name, color) => {
  await show(name);
  expect(await gapAt([1, 2, -3], { color })).toBeLessThanOrEqual(FILTERING_LEVELS);
});

test('dispose frees everything, once no clone needs it', async () => {
  const { before, loaded, cloneGap, after, widths } = await page.evaluate(async () => {
    const counts = () => {
      const { memory, programs } = stage.renderer.info;
      return { geometries: memory.geometries, textures: memory.textures, programs: programs.length };
    };
    await stage.show('whole');
    stage.gapAt([0, 0, 1], { color: [0, 0, 0] });
    stage.planet.dispose();
    const before = counts();
    const planet = await stage.show('whole');
    for (const altitude of [0.1, 0.3, 0.5, 1]) stage.colorAt([0, 0, 1], { altitude });
    const loaded = counts();
    stage.planet = planet.clone();
    planet.dispose();
    stage.scene.add(stage.planet);
    const cloneGap = stage.gapAt([0, 0, 1], { color: [140, 140, 240] });
    stage.planet.dispose();
    stage.renderer.render(stage.scene, stage.camera);
    return {
      before,
      loaded,
      cloneGap,
      after: counts(),
      widths: planet.assets.cube('albedo').value.images.map((i) => i.width),
    };
  });
  expect(loaded).toEqual({
    geometries: before.geometries + 4,
    textures: before.textures + 3,
    // One for near, and one for far.
    programs: before.programs + 2,
  });
  expect(cloneGap).toBeLessThanOrEqual(FILTERING_LEVELS);
  expect(after).toEqual(before);
  expect(widths).toEqual([0, 0, 0, 0, 0, 0]);
});

describe('loading', () => {
  test.each(['whole', 'whole/', '/whole/manifest.json'])(
    '%s: fetches what it draws, by hash, with progress',
    async (url) => {
      const requested = [];
      const record = (request) => requested.push(request.url().replace(`${server.url}whole/`, ''));
      page.on('request', record);
      const reports = await page.evaluate(async (address) => {
        const reports = [];
        const planet = await stage.runtime.loadPlanet(address, { onProgress: (report) => reports.push(report) });
        await planet.whenLoaded();
        planet.dispose();
        return reports;
      }, url);
      page.off('request', record);
      const drawn = Object.entries(manifest.files).filter(([path]) => !/preview|lod[012]/.test(path));
      const addresses = drawn.map(([path, { sha256 }]) => `${path}?v=${sha256.slice(0, 16)}`);
      expect(requested.sort()).toEqual(['manifest.json', ...addresses].sort());
      const totalBytes = drawn.reduce((sum, [, { bytes }]) => sum + bytes, 0);
      const shares = reports.map(({ share }) => share);
      expect(shares).toEqual(shares.toSorted((a, b) => a - b));
      expect(reports[0].totalBytes).toBe(totalBytes);
      expect(reports.at(-1)).toEqual({ loadedBytes: totalBytes, totalBytes, share: 1 });
    },
  );

  test.each([0, 1, 18])('an abort after %i reports rejects with its reason, and reports no more', async (count) => {
    const outcome = await page.evaluate(async (count) => {
      const controller = new AbortController();
      let reports = 0;
      const check = () => reports === count && controller.abort('enough');
      check();
      const onProgress = () => check(reports++);
      const reason = await stage.runtime.loadPlanet('whole', { signal: controller.signal, onProgress }).catch((e) => e);
      return { reason, reports };
    }, count);
    expect(outcome).toEqual({ reason: 'enough', reports: count });
  });

  test.each([
    ['absent', /absent\/manifest\.json: the server answered 404/],
    ['incomplete', /maps\/normal\/ny\.png: the server answered 404/],
    ['bad-map', /maps\/albedo\/pz\.png: damaged/],
    ['bad-mesh', /meshes\/lod3\.glb: damaged/],
    ['newer', /format 2 .* upgrade planetgen/, () => ({ json: { ...manifest, format: 2 } })],
    ['other', /not the manifest of a baked world/, () => ({ json: { name: 'A web app' } })],
    ['index-page', /not JSON/, () => ({ body: '<!doctype html>' })],
    ['no-radius', /radiusKm should be/, () => ({ json: { ...manifest, radiusKm: null } })],
    [
      'bad-tier',
      /maps\.albedo\.tiers should be/,
      () => ({ json: { ...manifest, maps: { albedo: { ...manifest.maps.albedo, tiers: [{ size: 8 }] } } } }),
    ],
    ['unlisted', /maps\.albedo\.faces should be/, () => ({ json: { ...manifest, files: {} } })],
    [
      'outside',
      /inside the world/,
      () => ({ json: { ...manifest, files: { '../a': manifest.files['preview.png'] } } }),
    ],
  ])('%s: the error names the file and the cause', async (name, message, answer) => {
    if (answer) await page.route(`**/${name}/manifest.json`, (route) => route.fulfill(answer()), { times: 1 });
    const error = await page.evaluate((url) => stage.runtime.loadPlanet(url).catch(String), name);
    expect(error).toMatch(/^PlanetLoadError: /);
    expect(error).toMatch(message);
  });
});
