/** What real GPUs are stricter about than software: undefined behaviour, and the count of texture units. */
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { WORLDS } from '../format-1/stored.js';
import { copyWorld } from '../worlds.js';
import { bestPlace, glowingWorld, livingWorld } from './channel-worlds.js';
import { sharedChromium } from './chromium.js';
import { HOLD_DRAWING, openStage, watchConsole } from './open-stage.js';
import { trapDomains, unsafeDerivatives } from './undefined-behaviour.js';

const out = mkdtempSync(join(tmpdir(), 'planetgen-gpus-'));
let [server, browser] = [];

beforeAll(async () => {
  cpSync(WORLDS, out, { recursive: true });
  await copyWorld(glowingWorld(), join(out, 'glowing'));
  await copyWorld(livingWorld(), join(out, 'living'));
  [server, browser] = await Promise.all([serveWorlds(out, 0), sharedChromium()]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  rmSync(out, { recursive: true });
});

/** Runs in the page. The device reports 16 units, and `unitCounts` has the samplers of each program that is used. */
function haveSixteenUnits() {
  const { prototype } = WebGL2RenderingContext;
  const { getParameter, useProgram } = prototype;
  const samplerTypes = Object.keys(prototype)
    .filter((name) => /SAMPLER_(2D|3D|CUBE)/.test(name))
    .map((name) => prototype[name]);
  const counts = new Map();
  globalThis.unitCounts = () => [...counts.values()];
  prototype.getParameter = function (name) {
    const isLimit = name === this.MAX_TEXTURE_IMAGE_UNITS || name === this.MAX_COMBINED_TEXTURE_IMAGE_UNITS;
    return isLimit ? 16 : getParameter.call(this, name);
  };
  prototype.useProgram = function (program) {
    useProgram.call(this, program);
    if (!program || counts.has(program)) return;
    const length = this.getProgramParameter(program, this.ACTIVE_UNIFORMS);
    const uniforms = Array.from({ length }, (_, index) => this.getActiveUniform(program, index));
    counts.set(
      program,
      uniforms.reduce((sum, { type, size }) => sum + size * samplerTypes.includes(type), 0),
    );
  };
}

async function openScene(world, options, script) {
  const page = await openStage(browser, server.url, 'shots.ts');
  onTestFinished(() => page.close());
  const problems = watchConsole(page);
  await page.evaluate(script);
  await page.evaluate(HOLD_DRAWING);
  await page.evaluate((given) => stage.openScene(...given), [world, options]);
  const shoot = async (view) => JSON.parse(await page.evaluate((view) => stage.shoot(view), view));
  return { page, problems, shoot };
}

const trappedIn = (levels) =>
  levels.filter((red, at) => at % 3 === 0 && red === 255 && levels[at + 1] === 0 && levels[at + 2] === 255).length;

test.each([
  // From orbit, among clouds toward the sun, and in the grass.
  [
    'tiny',
    { antialias: true },
    [
      { altitude: 2 },
      { altitude: 0.04, tilt: 90, heading: -90, sunLon: -80 },
      { altitude: 3e-4, lat: -10, lon: -102, sunLon: -130 },
    ],
  ],
  ['tiny', { terrain: false }, [{ altitude: 0.1, tilt: 20 }]],
  // Worlds with channels: glowing ground, and the edge of snow.
  ['glowing', {}, [{ altitude: 2 }, { altitude: 4e-5, at: (read, y) => read('elevation') * y }]],
  ['glowing', { terrain: false }, [{ altitude: 0.1, lat: 30, tilt: 20 }]],
  ['living', {}, [{ altitude: 6e-5, tilt: 30, at: (read) => -Math.abs(read('cover.snow') - 0.5) }]],
  [
    'ringed',
    {},
    [
      { altitude: 4, lat: 20 },
      { altitude: 0.1, lat: 10, tilt: 50 },
    ],
  ],
])('the shaders of %s %j stay within what GLSL defines', async (world, options, views) => {
  const { page, problems, shoot } = await openScene(world, options, trapDomains);
  for (const { at, ...view } of views) {
    const place = at && (await bestPlace(join(out, world), at));
    const levels = await shoot({ ...view, ...(place && { ...place, sunLon: place.lon }) });
    expect([trappedIn(levels), Math.max(...levels) > 50], JSON.stringify(view)).toEqual([0, true]);
  }
  const sources = new Set(await page.evaluate(() => shaderSources));
  expect(sources.size).toBeGreaterThan(1);
  expect([...new Set([...sources].flatMap(unsafeDerivatives))]).toEqual([]);
  expect(problems).toEqual([]);
});

test('those checks find what they look for', async () => {
  const { page, shoot } = await openScene('ringed', {}, trapDomains);
  await page.evaluate(() => {
    stage.THREE.ShaderChunk.dithering_fragment += '\ngl_FragColor.r += 0.0 * sqrt(gl_FragCoord.x - 24.0);';
  });
  expect(trappedIn(await shoot({ altitude: 1 }))).toBeGreaterThan(500);
  const inMain = (code) =>
    unsafeDerivatives(`uniform float u; in float v; float w() { return dFdx(v); } void main() { ${code} }`);
  expect(inMain('if (u > 0.0) w(); if (w() > 0.0) discard;')).toEqual([]);
  for (const code of ['if (v > 0.0) discard; w();', 'for (float i = 0.0; i < v; i++) w();', 'v > 0.0 ? w() : u;']) {
    expect(inMain(code), code).toEqual(['main: w()']);
  }
});

test('terrain with an environment map and a shadow takes the texture units that the manual states', async () => {
  const { page, problems, shoot } = await openScene('glowing', { rich: true, size: 4 }, haveSixteenUnits);
  const most = async (view) => {
    await shoot({ ...view, draws: false });
    return Math.max(...(await page.evaluate(() => unitCounts())));
  };
  const stated = readFileSync('docs/runtime.md', 'utf8').match(/takes (\d+) of the 16 texture units/)[1];
  expect(await most({ altitude: 1e-3 })).toBe(Number(stated));
  expect(await most({ altitude: 1e-3, view: 'difference' })).toBeLessThanOrEqual(Number(stated) + 1);
  expect(problems).toEqual([]);
});
