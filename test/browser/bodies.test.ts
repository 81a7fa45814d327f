/** Several planets in one scene, and the application's own objects among them. Pictures are 32 pixels a side. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { presetWorld } from '../worlds.js';
import { addScenes } from './bodies-page.js';
import { watchConsole } from './open-stage.js';
import { paintWorld } from './painted-world.js';
import { meanGap, startRenderers } from './renderers.js';

const SIDE = 32;
const SUN_RADIUS = 0.008;
let site: Awaited<ReturnType<typeof startRenderers>>;
let [airy, cloudy, bare, ringed]: string[] = [];
const pages = {};
const problems: string[][] = [];

beforeAll(async () => {
  site = await startRenderers();
  const atmosphere = { heightKm: 200, density: 1, color: '#5c96ff', haze: 0.05, hazeColor: '#ffffff' };
  const preset = { name: 'painted', terrainAmplitude: 0, atmosphere };
  await paintWorld(join(site.root, 'airy'), { overrides: { preset } });
  const clouds = { altitudeKm: 40, color: '#ffffff' };
  const manifest = await paintWorld(join(site.root, 'cloudy'), { overrides: { preset: { ...preset, clouds } } });
  // Its red channel makes a cover that is whole toward +X.
  manifest.maps.clouds = manifest.maps.normal;
  await writeFile(join(site.root, 'cloudy/manifest.json'), JSON.stringify(manifest));
  await paintWorld(join(site.root, 'bare'));
  [airy, cloudy, bare] = ['airy', 'cloudy', 'bare'].map((name) => site.url + name);
  ringed = site.serve((await presetWorld('ringed-giant')).folder);
  for (const renderer of ['webgl', 'webgpu'] as const) {
    const { page } = await site.open(renderer);
    problems.push(watchConsole(page));
    await page.evaluate(addScenes);
    pages[renderer] = page;
  }
});
afterEach(() => expect(problems.flatMap((list) => list.splice(0))).toEqual([]));
afterAll(() => site?.close());

const draw = async (scene, renderer = 'webgl'): Promise<number[]> =>
  JSON.parse(await pages[renderer].evaluate((scene) => app.scenes.draw(scene), scene));
const rgbAt = (levels, x, y = SIDE / 2) => levels.slice(4 * (y * SIDE + x)).slice(0, 3);
const linear = (level) => (level <= 10 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4);
const fromMiddle = (pixel) => Math.hypot((pixel % SIDE) - 15.5, Math.floor(pixel / SIDE) - 15.5);
const widestGap = (a, b, counts = (_pixel: number) => true) =>
  Math.max(...a.map((level, index) => (counts(index >> 2) ? Math.abs(level - b[index]) : 0)));

const EYE = [0, 0, 1.0005];
const home = (more = {}) => ({ url: airy, ...more });
/** Straight up from the ground, with the sun to the left. */
const UPWARD = { eye: EYE, look: [0, 0, 2], fov: 20, near: 1e-4, far: 1e6, sun: { at: [8, 0, 2] } };
/** It has a radius of 9 pixels. */
const overhead = (url, distance, more = {}) => ({ url, at: [0, 0, EYE[2] + distance], radius: distance / 10, ...more });

describe('a body in the sky', () => {
  test.each([
    ['webgl', 'plain'],
    ['webgl', 'pass'],
    ['webgpu', 'plain'],
    ['webgpu', 'pass'],
  ])('adds its lit part to the day, which still drowns the background (%s, %s)', async (renderer, via) => {
    const see = (bodies, more = {}) => draw({ ...UPWARD, via, tones: false, bodies, ...more }, renderer);
    const [sky, skyOverWhite] = [await see([home()]), await see([home()], { background: 0xffffff })];
    // Inside the sky's mesh, beyond it, and too far for the depth buffer to tell from the background.
    for (const distance of [0.008, 30, 3e4]) {
      const moon = overhead(bare, distance);
      const seen = await see([home(), moon], { background: 0xffffff });
      expect(widestGap(rgbAt(seen, 22), rgbAt(sky, 22)), `night side at ${distance}`).toBeLessThanOrEqual(2);
      const isAround = (pixel) => fromMiddle(pixel) > 10.5;
      expect(widestGap(seen, skyOverWhite, isAround), `background at ${distance}`).toBeLessThanOrEqual(2);

      const airless = await see([home({ show: { atmosphere: false } }), moon]);
      const [red, , blue] = rgbAt(seen, 9).map(
        (level, part) => (linear(level) - linear(rgbAt(sky, 9)[part])) / linear(rgbAt(airless, 9)[part]),
      );
      for (const share of [red, blue]) {
        expect(share, `share at ${distance}`).toBeGreaterThan(0.6);
        expect(share).toBeLessThan(1);
      }
      // A canvas blends after encoding, so there the sum is only near the truth.
      if (renderer === 'webgpu' || via === 'pass') expect(blue).toBeLessThan(red - 0.1);
    }
  });

  test('keeps its rings, alike through the pass, and stays behind the clouds', async () => {
    const giant = overhead(ringed, 30, { radius: 2, turn: [1.1, 0, -0.5] });
    const see = (bodies, more = { backdrop: 500 }) => draw({ ...UPWARD, bodies, ...more });
    const [sky, seen] = [await see([home()]), await see([home(), giant])];
    const ringless = await see([home(), { ...giant, show: { rings: false } }]);
    const isOffGlobe = (pixel) => fromMiddle(pixel) > 7.5;
    expect(widestGap(ringless, sky, isOffGlobe)).toBeLessThanOrEqual(3);
    expect(widestGap(seen, sky, isOffGlobe)).toBeGreaterThan(40);
    const [plain, passed] = [await see([home(), giant], {}), await see([home(), giant], { via: 'pass' })];
    expect(meanGap(plain, passed)).toBeLessThan(3);

    const overcast = { url: cloudy, turn: [0, -Math.PI / 2, 0] };
    expect(meanGap(await see([overcast, giant]), await see([overcast]))).toBeLessThan(meanGap(seen, sky) / 10);
  });

  test.each(['plain', 'pass'])('hides the background at night, and leaves it as it was around (%s)', async (via) => {
    // It lies in the planet's shadow.
    const night = { ...UPWARD, via, sun: { at: [0, 0, -1] }, background: 0xa0a0a0 };
    const [sky, seen] = [
      await draw({ ...night, bodies: [home()] }),
      await draw({ ...night, bodies: [home(), overhead(bare, 5)] }),
    ];
    expect(Math.min(...rgbAt(sky, 16))).toBeGreaterThan(60);
    expect(rgbAt(seen, 16)).toEqual([0, 0, 0]);
    expect(widestGap(seen, sky, (pixel) => fromMiddle(pixel) > 10)).toBeLessThanOrEqual(2);
  });

  test('skies and rings are drawn from the back to the front, from any side', async () => {
    const order = async (eye, moonAt) => {
      await draw({
        sun: UPWARD.sun,
        eye,
        look: [0, 0, 0],
        bodies: [home({ at: moonAt, radius: 0.1 }), { url: ringed }],
      });
      return pages.webgl.evaluate(() => {
        const layers = [];
        app.scenes.scene.traverseVisible((one) => /^(air|\w+Rings)$/.test(one.name) && layers.push(one));
        const nameOf = ({ name, parent }) => (parent.manifest.rings ? name : 'moon');
        return layers
          .sort((a, b) => a.renderOrder - b.renderOrder)
          .map(nameOf)
          .join(' ');
      });
    };
    expect(await order([0, 2, 6], [0, 0, 3])).toBe('farRings air nearRings moon');
    expect(await order([0, 2, -6], [0, 0, 3])).toBe('moon farRings air nearRings');
    // Nearer than the giant but under its rings, and further but over them.
    expect(await order([0, 2, 6], [0, -0.3, 1.5])).toBe('farRings air moon nearRings');
    expect(await order([0, 2, 6], [1, 0.3, -1.5])).toBe('farRings moon air nearRings');
  });
});

describe('an eclipse', () => {
  /** Along the sun's light, from between the planet and what shades it. */
  const SUNWARD = { eye: [0, 0, 3], look: [0, 0, 0], span: 0.8, far: 5, tones: false, sun: { at: [0, 0, 60] } };
  const moon = (more = {}) => ({ url: bare, at: [0, 0, 25], radius: 0.3, ...more });

  /** The share of the sun's disc that shows, counted point by point. */
  function sunSeenFrom(point, { at, radius }, sun) {
    const toSun = sun.kind === 'point' ? sun.at.map((part, axis) => part - point[axis]) : sun.at;
    const toMoon = at.map((part, axis) => part - point[axis]);
    const apart = [0, 1].map((axis) => toMoon[axis] / toMoon[2] - toSun[axis] / toSun[2]);
    const grid = Array.from({ length: 1e4 }, (_, i) =>
      [i % 100, Math.floor(i / 100)].map((step) => (step - 49.5) / 50),
    );
    const disc = grid.filter((spot) => Math.hypot(...spot) < 1);
    const isClear = (spot) =>
      Math.hypot(...spot.map((part, axis) => part * SUN_RADIUS - apart[axis])) > radius / toMoon[2];
    return disc.filter(isClear).length / disc.length;
  }

  test.each([
    { name: 'total', renderer: 'webgl' },
    { name: 'on cloud', renderer: 'webgl', clouds: true },
    { name: 'on bare ground', renderer: 'webgl', atmosphere: false },
    { name: 'total', renderer: 'webgpu' },
    { name: 'annular', renderer: 'webgl', radius: 0.13 },
    { name: 'from a point light, in a placed scene', renderer: 'webgl', kind: 'point', placed: true },
  ])('dims ground, air and cloud by the share of the sun that is hidden: $name ($renderer)', async (one) => {
    const { renderer, radius = 0.3, kind, placed, clouds = false, atmosphere = true } = one;
    const planet = { url: clouds ? cloudy : airy, show: { atmosphere } };
    const scale = placed ? 40 : 1;
    const view = { ...SUNWARD, sun: { ...SUNWARD.sun, kind }, placed, span: 0.8 * scale, far: 5 * scale };
    const clear = await draw({ ...view, bodies: [planet] }, renderer);
    const shaded = await draw({ ...view, bodies: [planet, moon({ radius })] }, renderer);
    for (let column = 16; column < SIDE; column++) {
      const [x, y] = [(column - 15.5) / 20, -0.025];
      const expected = sunSeenFrom([x, y, Math.sqrt(1 - x * x - y * y)], moon({ radius }), view.sun);
      const share = linear(rgbAt(shaded, column)[1]) / linear(rgbAt(clear, column)[1]);
      expect(Math.abs(share - expected), `column ${column}`).toBeLessThan(0.05);
    }
  });

  test('comes from no hidden planet, nor from one beyond the sun, and links no program', async () => {
    const programs = () => pages.webgl.evaluate(() => app.renderer.info.programs.map(({ id }) => id));
    const see = (caster, sun = SUNWARD.sun) => draw({ ...SUNWARD, sun, bodies: [home(), caster] });
    const clear = await see(moon({ at: [5, 0, 25] }));
    const before = await programs();
    expect(rgbAt(await see(moon()), 16)).toEqual([0, 0, 0]);
    expect(await programs()).toEqual(before);
    expect(await see(moon({ isHidden: true }))).toEqual(clear);
    // The second holds the light, as a star would.
    for (const z of [70, 60]) {
      const lit = await see(moon({ at: [0, 0, z], radius: 2 }), { kind: 'point', at: [0, 0, 60] });
      expect(widestGap(lit, clear, (pixel) => fromMiddle(pixel) < 8)).toBeLessThan(10);
    }
  });

  test('comes from the four that look largest', async () => {
    const columns = [4, 10, 16, 22, 28];
    const moons = columns.map((x, index) => moon({ at: [(x - 15.5) / 20, -0.025, 4], radius: 0.06 + index / 100 }));
    const seen = await draw({ ...SUNWARD, bodies: [home(), ...moons] });
    expect(columns.map((x) => rgbAt(seen, x)[1] < 5)).toEqual([false, true, true, true, true]);
  });

  test('darkens rings', async () => {
    const giant = { url: ringed, at: [1.7, 0, 0], turn: [1, 0, 0] };
    const see = async (...more) =>
      rgbAt(await draw({ ...SUNWARD, bodies: [home({ isHidden: true }), giant, ...more] }), 16);
    expect(Math.min(...(await see()))).toBeGreaterThan(60);
    expect(await see(moon())).toEqual([0, 0, 0]);
  });

  test.each(['plain', 'pass'])('covers the sun and darkens the sky (%s)', async (via) => {
    const see = (x) =>
      draw({ ...UPWARD, via, fov: 8, sun: { at: [0, 0, 1] }, bodies: [home(), moon({ at: [-x, 0, 25] })] });
    const [day, partial, total] = [await see(3), await see(0.3), await see(0)];
    expect(Math.min(...rgbAt(day, 15), ...rgbAt(day, 16))).toBeGreaterThan(245);
    expect(rgbAt(partial, 15)[1] - rgbAt(partial, 17)[1]).toBeGreaterThan(10);
    expect(rgbAt(partial, 1, 1)[2]).toBeLessThan(rgbAt(day, 1, 1)[2] - 20);
    expect(Math.max(...rgbAt(total, 16), ...rgbAt(total, 1, 1))).toBeLessThan(10);
  });

  test("stays soft under a shadow map that every child casts into, which keeps the application's own shadows", async () => {
    const bodies = [home({ show: { atmosphere: false } }), moon()];
    const see = (more) => draw({ ...SUNWARD, bodies, eye: [2, 0, 3], ...more });
    const mapped = { sun: { ...SUNWARD.sun, shadow: 3 }, allCast: true };
    const soft = await see({});
    const isSunny = (pixel) => pixel % SIDE < 20;
    expect(widestGap(await see(mapped), soft, isSunny)).toBeLessThanOrEqual(1);
    expect(widestGap(await see({ ...mapped, balls: [[0, 0.6, 5, 0.1]] }), soft, isSunny)).toBeGreaterThan(30);

    const giant = { bodies: [home({ isHidden: true }), { url: ringed, turn: [0.6, 0, 0] }] };
    expect(widestGap(await see({ ...giant, ...mapped }), await see(giant), isSunny)).toBeLessThanOrEqual(1);
  });
});

describe('a SkyLight', () => {
  const light = [0, 0.005, 1.001];
  /** A ball stands on the horizon, and the moon is above it. The sun is in the plane of the picture. */
  const sceneAt = (elevationDeg, more = {}) => ({
    eye: [0, 0, 1.001],
    look: [0, 1, 1.001],
    up: [0, 0, 1],
    sun: { at: [Math.cos(elevationDeg / 57.3), 0, Math.sin(elevationDeg / 57.3)] },
    bodies: [home(), { url: bare, at: [-2, 10, 3.5], radius: 0.8 }],
    balls: [[...light, 1e-3]],
    ...more,
  });
  const sunColor = (renderer = 'webgl') => pages[renderer].evaluate(() => app.scenes.suns.directional.color.toArray());

  test.each(['webgl', 'webgpu'])('lights the shade and reddens the sun, but not on planets (%s)', async (renderer) => {
    const seen = {};
    for (const elevation of [60, 3, -20]) {
      const without = await draw(sceneAt(elevation), renderer);
      expect(await sunColor(renderer)).toEqual([1, 1, 1]);
      const lit = await draw(sceneAt(elevation, { light }), renderer);
      expect(
        widestGap(lit, without, (pixel) => fromMiddle(pixel) > 10),
        `at ${elevation}`,
      ).toBeLessThanOrEqual(1);
      seen[elevation] = { without, lit, sun: await sunColor(renderer) };
    }
    const { 60: noon, 3: dusk, [-20]: night } = seen;
    expect(rgbAt(noon.without, 10, 15)).toEqual([0, 0, 0]);
    expect(Math.min(...rgbAt(noon.lit, 10, 15))).toBeGreaterThan(60);
    expect(Math.min(...noon.sun)).toBeGreaterThan(0.7);
    expect(dusk.sun[0] / dusk.sun[2]).toBeGreaterThan(3);
    expect(Math.min(...rgbAt(night.without, 22, 15))).toBeGreaterThan(150);
    expect(Math.max(...rgbAt(night.lit, 22, 15))).toBeLessThan(8);
  });

  test('follows an eclipse, the way into space and a new colour of the sun', async () => {
    await draw(sceneAt(90, { light, bodies: [home(), overhead(bare, 10)] }));
    expect(Math.max(...(await sunColor()))).toBeLessThan(1e-3);
    await draw(sceneAt(0, { light: [0, 0, 1.5] }));
    expect(await sunColor()).toEqual([1, 1, 1]);

    await draw(sceneAt(3, { light }));
    const white = await sunColor();
    await pages.webgl.evaluate(() => void app.scenes.suns.directional.color.setRGB(0.5, 1, 1));
    for (let frame = 0; frame < 2; frame++) await draw(sceneAt(3, { light }));
    expect(await sunColor()).toEqual([white[0] / 2, white[1], white[2]]);
    await pages.webgl.evaluate(() => void app.scenes.suns.directional.color.setScalar(1));
  });
});

test("the pass takes the place of an EffectComposer's RenderPass", async () => {
  // As text, so that the test runner leaves the imports to the page.
  await pages.webgl.evaluate(`Promise.all(
    ['EffectComposer', 'OutputPass', 'UnrealBloomPass'].map((name) => import('three/addons/postprocessing/' + name + '.js')),
  ).then((modules) => void Object.assign(app, ...modules))`);
  await pages.webgl.evaluate(() => {
    const composer = new app.EffectComposer(app.renderer);
    const pass = new app.entry.AtmospherePass(new app.THREE.Scene(), new app.THREE.Camera());
    const [bloom, output] = [new app.UnrealBloomPass(undefined, 1, 0, 0.2), new app.OutputPass()];
    for (const one of [pass, bloom, output]) composer.addPass(one);
    const wayWith =
      (...enabled) =>
      (scene, camera) => {
        Object.assign(pass, { scene, camera });
        for (const one of [bloom, output]) one.enabled = enabled.includes(one);
        composer.setSize(...app.renderer.getSize(new app.THREE.Vector2()));
        return () => composer.render();
      };
    Object.assign(app.ways, { last: wayWith(), output: wayWith(output), bloom: wayWith(bloom, output) });
  });
  // A far ball takes the haze, which a plain render leaves out.
  const ground = { eye: EYE, look: [0, 1, EYE[2]], up: [0, 0, 1], near: 1e-4, balls: [[0, 0.05, 1.005, 0.008]] };
  for (const view of [{ ...ground, size: [40, 24] }, ground, { eye: [0, 0, 1.8], look: [0, 0, 0] }]) {
    const see = (via) => draw({ ...view, via, sun: UPWARD.sun, bodies: [home()] });
    const direct = await see('pass');
    if (view.balls) expect(widestGap(await see('plain'), direct)).toBeGreaterThan(30);
    for (const via of ['last', 'output']) expect(widestGap(await see(via), direct), via).toBeLessThanOrEqual(1);
    if (view === ground) expect(meanGap(await see('bloom'), direct)).toBeGreaterThan(5);
  }
  const misuse = pages.webgl.evaluate(() =>
    app.pass.render(app.renderer, ...Array(2).fill(new app.THREE.WebGLRenderTarget())),
  );
  await expect(misuse).rejects.toThrow('new AtmospherePass(scene, camera)');
});
