/** Shading follows a world's channels, not its colours, from orbit to the ground. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { linearFromSrgb, srgbFromLinear } from '../../src/shading/srgb.js';
import { copyWorld } from '../worlds.js';
import { bestPlace, glowingWorld, livingWorld } from './channel-worlds.js';
import { sharedChromium } from './chromium.js';
import { HOLD_DRAWING, openStage, watchConsole } from './open-stage.js';
import { paintedAlbedo, paintWorld } from './painted-world.js';

const [PURPLE, GREEN] = ['#6a2880', '#78a848'];
const ALIEN_COLORS = {
  forest: PURPLE,
  conifer: PURPLE,
  sand: GREEN,
  redSoil: GREEN,
  salt: GREEN,
  beach: GREEN,
  snow: '#c02020',
};
const BASIS = 'node_modules/three/examples/jsm/libs/basis';
const out = mkdtempSync(join(tmpdir(), 'planetgen-channels-'));
let [server, browser] = [];

function editManifest(name, edit) {
  const path = join(out, name, 'manifest.json');
  writeFileSync(path, JSON.stringify(edit(JSON.parse(readFileSync(path, 'utf8')))));
}

beforeAll(async () => {
  await copyWorld(livingWorld(), join(out, 'natural'));
  await copyWorld(livingWorld(ALIEN_COLORS), join(out, 'alien'));
  await copyWorld(glowingWorld(), join(out, 'glowing'));
  await copyWorld(glowingWorld({ textures: 'ktx2' }), join(out, 'ktx2'));
  // Without their lists of channels they are drawn by guesswork, which shows that these tests can tell the difference.
  for (const name of ['alien', 'glowing']) {
    await copyWorld(Promise.resolve({ folder: join(out, name) }), join(out, `${name}-guessed`));
    editManifest(`${name}-guessed`, (manifest) => ({ ...manifest, channels: undefined }));
  }
  for (const [name, ground] of Object.entries({ solid: { surface: {}, normal: {} }, groundless: {} })) {
    await paintWorld(join(out, name));
    editManifest(name, (manifest) => ({
      ...manifest,
      channels: { albedo: {}, roughness: {}, emission: { intensity: 0.5 }, ...ground },
      maps: { ...manifest.maps, emission: { ...manifest.maps.albedo, intensity: 0.5 } },
    }));
  }
  [server, browser] = await Promise.all([serveWorlds(out, 0), sharedChromium()]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(out, { recursive: true });
});

async function openPage(script) {
  const page = await openStage(browser, server.url, script);
  const problems = watchConsole(page);
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  return page;
}

/** Returns what looks straight down on a world, and gives each pixel's red, green and blue. */
async function open(world, options = {}) {
  const page = await openPage('shots.ts');
  await page.route('**/basis/*', (route) => route.fulfill({ path: join(BASIS, basename(route.request().url())) }));
  await page.evaluate(HOLD_DRAWING);
  await page.evaluate((given) => stage.openScene(...given), [world, options]);
  return async (shot) => {
    const levels = JSON.parse(await page.evaluate((shot) => stage.shoot(shot), { tilt: 0, ...shot }));
    return Array.from({ length: levels.length / 3 }, (_, pixel) => levels.slice(3 * pixel, 3 * pixel + 3));
  };
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const middleOf = (pixels) => pixels[pixels.length / 2 + Math.sqrt(pixels.length) / 2];
const gapOf = (a, b) => Math.max(...a.map((level, axis) => Math.abs(level - b[axis])));

describe('the grain of the ground', () => {
  /** The steps in brightness from each pixel to the next, which a change of colour alone would leave in proportion. */
  const stepsOf = (pixels) => pixels.slice(1).map((pixel, at) => mean(pixel) - mean(pixels[at]));
  const dot = (a, b) => mean(a.map((value, at) => value * b[at]));
  const likeness = (...pictures) => {
    const [a, b] = pictures.map(stepsOf);
    return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
  };

  const contrastOf = (pixels) => mean(stepsOf(pixels).map(Math.abs)) / mean(pixels.flat());

  test("is a forest's in a purple forest, and a desert's in a green desert", async () => {
    const shots = [];
    // Low enough to see crowns, and to see the tufts that grass would have.
    for (const [cover, altitude] of Object.entries({ trees: 3e-5, sand: 3e-6 })) {
      const place = await bestPlace(join(out, 'natural'), (read, y) => read(`cover.${cover}`) - 0.1 * Math.abs(y));
      shots.push({ ...place, altitude, sunLon: place.lon - 40 });
    }
    const lookAt = async (world) => {
      const shoot = await open(world, { size: 28 });
      return { forest: await shoot(shots[0]), desert: await shoot(shots[1]) };
    };
    const [natural, alien, guessed] = [await lookAt('natural'), await lookAt('alien'), await lookAt('alien-guessed')];
    const weakestOf = (pixel) => pixel.indexOf(Math.min(...pixel));
    const strongestOf = (pixel) => pixel.indexOf(Math.max(...pixel));
    expect([weakestOf(middleOf(alien.forest)), strongestOf(middleOf(alien.desert))], 'green').toEqual([1, 1]);
    expect(likeness(natural.forest, alien.forest)).toBeGreaterThan(0.9);
    expect(likeness(natural.forest, guessed.forest)).toBeLessThan(0.5);
    expect(contrastOf(alien.desert)).toBeLessThan(1.5 * contrastOf(natural.desert));
    expect(contrastOf(guessed.desert)).toBeGreaterThan(2 * contrastOf(natural.desert));
  });

  test('sharpens the edge of red snow to red, not to white, and leaves no halo', async () => {
    const place = await bestPlace(join(out, 'alien'), (read) => -Math.abs(read('cover.snow') - 0.5));
    const pixels = await (await open('alien'))({ ...place, altitude: 6e-5, sunLon: place.lon });
    const isRed = ([red, green]) => red > 2.5 * green;
    const isBare = ([red, green]) => red < 1.5 * green;
    const [snowy, bare] = [isRed, isBare].map((is) => mean(pixels.map((pixel) => Number(is(pixel)))));
    expect(Math.min(snowy, bare)).toBeGreaterThan(0.1);
    expect(snowy + bare).toBeGreaterThan(0.9);
    // Taking too much red out of the ground would turn it green.
    expect(pixels.filter(([red, green]) => green > red + 8)).toEqual([]);
  });
});

describe('glassy, glowing rock', () => {
  /** The altitudes at which the maps, and then the near field or the chunks, are drawn, with the blend between. */
  const DESCENT = [1, 0.42, 0.05, 2e-3];
  /** The plug-in's colour at its intensity of 2. */
  const GLOW = [0x80, 0x40, 0x20].map((level) => 255 * srgbFromLinear(2 * linearFromSrgb(level / 255)));
  const NO_AIR = { atmosphere: false, clouds: false };
  let [north, south, sea] = [];

  beforeAll(async () => {
    const find = async (score) => {
      const place = await bestPlace(join(out, 'glowing'), score);
      return { ...place, sunLon: place.lon + 180 };
    };
    north = await find((read, y) => read('elevation') * (y > 0.3 && y < 0.7));
    south = await find((read, y) => read('elevation') * (y < -0.3 && y > -0.7));
    sea = await find((read, y) => -read('elevation') * (y > 0.3 && y < 0.7));
  });

  test.each([{ terrain: true }, { terrain: false }])(
    'glows alike at every height, and is not water (%j)',
    async (options) => {
      const shoot = await open('glowing', { ...options, size: 4 });
      const middle = async (shot) => middleOf(await shoot({ show: NO_AIR, ...shot }));
      for (const altitude of DESCENT) {
        expect(gapOf(await middle({ ...north, altitude }), GLOW), `${altitude}`).toBeLessThan(2);
      }
      for (const altitude of [1, 0.05]) {
        expect([await middle({ ...south, altitude }), await middle({ ...sea, altitude })].flat()).toEqual(
          Array(6).fill(0),
        );
        // The view is brown where dry, and has a blue of 255 on water.
        expect((await middle({ ...south, altitude, view: 'wetness' }))[2]).toBe(64);
        expect((await middle({ ...sea, altitude, view: 'wetness' }))[2]).toBe(255);
      }
      expect(gapOf(await middle({ ...north, altitude: 1, view: 'emission' }), [0x80, 0x40, 0x20])).toBeLessThan(2);
    },
  );

  test('would be taken for water by guesswork', async () => {
    const shoot = await open('glowing-guessed');
    expect(middleOf(await shoot({ ...south, altitude: 1, view: 'wetness' }))[2]).toBe(255);
  });

  test('keeps its mean light where it breaks into veins', async () => {
    const greens = (await (await open('glowing'))({ ...north, altitude: 4e-5, show: NO_AIR })).map(([, green]) =>
      linearFromSrgb(green / 255),
    );
    const usual = linearFromSrgb(GLOW[1] / 255);
    expect(Math.max(...greens) / Math.min(...greens)).toBeGreaterThan(1.5);
    expect(Math.abs(mean(greens) / usual - 1)).toBeLessThan(0.15);
  });

  test('is dimmed by the air and hidden by cloud', async () => {
    const shoot = await open('glowing');
    // Lower down, the air before the ground is drawn clearer than it is.
    const shot = { ...north, altitude: 1.5 };
    const [bare, hazy, cloudy] = [
      await shoot({ ...shot, show: NO_AIR }),
      await shoot({ ...shot, show: { atmosphere: true } }),
      await shoot({ ...shot, show: { clouds: true } }),
    ];
    expect(middleOf(hazy)[2]).toBeLessThan(middleOf(bare)[2] - 2);
    const left = cloudy.flatMap(([red], at) => (bare[at][0] > 150 ? [red / hazy[at][0]] : []));
    expect(Math.min(...left)).toBeLessThan(0.5);
    expect(Math.max(...left)).toBeCloseTo(1, 1);
  });

  test('glows from a KTX2 map', async () => {
    const shoot = await open('ktx2', { transcoderPath: '/basis/' });
    expect(gapOf(middleOf(await shoot({ ...north, altitude: 1, show: NO_AIR })), GLOW)).toBeLessThan(6);
  });
});

test.each(['solid', 'groundless'])("a %s world's glow adds to its material's emissive colour", async (world) => {
  const page = await openPage('stage.ts');
  const direction = [0.3, 0.5, 0.8];
  await page.evaluate(async (world) => void (await stage.show(world)), world);
  const atNight = ([emissive, emissiveIntensity, direction]) => {
    stage.planet.material.emissive.setScalar(emissive);
    stage.planet.material.emissiveIntensity = emissiveIntensity;
    return stage.colorAt(direction, { sun: direction.map((part) => -part) });
  };
  for (const [emissive, intensity] of [
    [0, 1],
    [0.2, 1],
    [0.2, 0.5],
    [0.2, 0],
  ]) {
    const expected = paintedAlbedo(direction).map(
      (level) => 255 * srgbFromLinear(intensity * (emissive + 0.5 * linearFromSrgb(level / 255))),
    );
    expect(gapOf(await page.evaluate(atNight, [emissive, intensity, direction]), expected)).toBeLessThan(2);
  }
});
