/** Each back end of WebGPURenderer draws what WebGLRenderer does. agreement.test.ts has the presets from orbit. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { blocksOf } from '../docs/manual.js';
import { WORLDS } from '../format-1/stored.js';
import { tinyMoon } from '../worlds.js';
import { watchConsole } from './open-stage.js';
import { meanGap, shownIn, startRenderers } from './renderers.js';

/** Over a meadow of the world `tiny`, whose ground is 0.0094 radii high there. */
const MEADOW = { lat: -10, lon: -102, sun: [10, -130] };
const IN_THE_GRASS = { ...MEADOW, altitude: 0.0102, tilt: 78, near: 1e-5 };

let [renderers, tiny, pages] = [];

beforeAll(async () => {
  renderers = await startRenderers();
  tiny = renderers.serve(join(WORLDS, 'tiny'));
  // The kind of depth buffer must not show in the picture.
  pages = [
    await renderers.open('webgl'),
    await renderers.open('webgpu', { reversedDepthBuffer: true }),
    await renderers.open('fallback', { logarithmicDepthBuffer: true }),
  ];
});

afterAll(() => renderers?.close());

const onEach = (act) => Promise.all(pages.map(act));
const runOnEach = (script) => onEach(({ page }) => page.evaluate(script));

/** Gives WebGLRenderer's picture. */
async function expectAlike(shot, most = 1) {
  const [webgl, ...others] = await onEach(({ shoot }) => shoot(shot));
  for (const [index, other] of others.entries()) {
    expect(meanGap(webgl, other, shownIn(webgl, other)), pages[index + 1].renderer).toBeLessThan(most);
  }
  return webgl;
}

test("terrain and plants under a shadow map, the pass over the application's object, and a diagnostic view", async () => {
  await onEach(({ show }) => show(tiny, { hasTerrain: true }));
  await runOnEach(() => {
    const { THREE, renderer, scene, sun, camera } = app;
    renderer.shadowMap.enabled = sun.castShadow = true;
    // It covers none of the picture, but every chunk is drawn into it in the midst of the render.
    Object.assign(sun.shadow.camera, { left: 3, right: 4 });
    sun.shadow.mapSize.set(4, 4);
    const black = new THREE.Mesh(new THREE.PlaneGeometry(0.03, 0.03), new THREE.MeshBasicMaterial({ color: 0 }));
    black.position.set(0, 0.05, -0.2);
    scene.add(camera.add(black));
  });
  const planted = await expectAlike(IN_THE_GRASS);
  // Only the air can have made the black square blue, though not as blue as the sky beside it.
  const [square, sky] = [24, 4].map((column) => planted[4 * (5 * 48 + column) + 2]);
  expect([square > 20, square < sky - 10]).toEqual([true, true]);

  // As a node for post-processing, it draws the same.
  const [, { page, shoot }] = pages;
  await page.evaluate(() => {
    const { THREE, entry, renderer, scene, camera } = app;
    const pipeline = new THREE.RenderPipeline(renderer, new entry.AtmospherePass(scene, camera));
    Object.assign(app, { plainDraw: app.draw, draw: () => pipeline.render() });
  });
  expect(meanGap(await shoot(IN_THE_GRASS), planted)).toBeLessThan(1);
  await page.evaluate(() => void Object.assign(app, { draw: app.plainDraw }));

  await runOnEach(() => void Object.assign(app.planet.show, { foliage: false }));
  const bare = await pages[0].shoot(IN_THE_GRASS);
  expect(meanGap(planted, bare)).toBeGreaterThan(2);

  await runOnEach(() => void Object.assign(app.planet, { view: 'slope' }));
  expect(meanGap(await expectAlike(IN_THE_GRASS), bare)).toBeGreaterThan(20);

  const held = await runOnEach(() => {
    const { memory } = app.renderer.info;
    const before = { ...memory };
    app.terrain.dispose();
    return { textures: memory.textures / before.textures, buffers: memory.uniformBuffers / before.uniformBuffers };
  });
  for (const { textures, buffers } of held.slice(1)) expect(Math.max(textures, buffers)).toBeLessThan(0.5);

  await runOnEach(() => {
    app.camera.clear();
    app.renderer.shadowMap.enabled = app.sun.castShadow = false;
  });
});

/** The calls that have made the surface's pipelines on WebGPU, since the last time that it was asked. */
const pipelinesMade = () => pages[1].page.evaluate(() => [...new Set(pipelineCalls.splice(0))]);

test('the near field, whose pipeline is made in the background', async () => {
  await onEach(({ show }) => show(tiny, { linksAhead: true }));
  await pages[1].shoot({ ...MEADOW, altitude: 2.5, size: 2 });
  await pipelinesMade();
  await expectAlike({ ...MEADOW, altitude: 0.15 });
  expect(await runOnEach(() => app.planet.program.variant.switches.has('USES_FIELD'))).toEqual([true, true, true]);
  expect(await pipelinesMade()).toEqual(['createRenderPipelineAsync']);
  // In the air, the pass's target takes the canvas's pipelines.
  await pages[1].shoot({ ...MEADOW, altitude: 0.03, size: 2 });
  expect(await pipelinesMade()).toEqual([]);
});

test("the planet's own sun, an environment, and a return to what was drawn before", async () => {
  const url = renderers.serve((await tinyMoon()).folder);
  await onEach(({ show }) => show(url));
  const shot = { altitude: 3, sun: [0, 180] };
  await runOnEach(() => void app.scene.clear().add(app.planet));
  const black = new Uint8Array(4 * 48 * 48);
  expect(meanGap(await expectAlike(shot), black)).toBeGreaterThan(20);
  await runOnEach(() => {
    const { THREE, scene, sun } = app;
    scene.add(sun).environment = new THREE.DataTexture(new Uint8Array(4 * 64 * 32).fill(250), 64, 32);
    Object.assign(scene.environment, { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
  });
  expect(meanGap(await expectAlike(shot), black)).toBeGreaterThan(20);

  const [, { page, shoot }] = pages;
  const made = [];
  for (const view of ['albedo', null, 'albedo']) {
    await pipelinesMade();
    await page.evaluate((view) => void Object.assign(app.planet, { view }), view);
    await shoot(shot);
    made.push((await pipelinesMade()).length);
  }
  expect(made).toEqual([1, 0, 0]);
  await runOnEach(() => void Object.assign(app.scene, { environment: null }));
});

test('rings, and fog', async () => {
  const url = renderers.serve(join(WORLDS, 'ringed'));
  await onEach(({ show }) => show(url));
  const shot = { lat: 20, altitude: 5, sun: [20, 70] };
  const clear = await expectAlike(shot, 2);
  // WebGLRenderer adds fog after encoding, so the two agree only where it hides all.
  await runOnEach(() => void Object.assign(app.scene, { fog: new app.THREE.Fog(0x4060a0, 0, 1) }));
  expect(meanGap(await expectAlike(shot, 6), clear, shownIn(clear))).toBeGreaterThan(20);
});

/** Bundles an application with that entry and that renderer, and gives what it throws in a render and in a pass. */
async function errorsOf(entry: string, renderer: string, three = 'three') {
  const contents = `
    import { PerspectiveCamera, Scene, WebGLRenderer } from '${three}';
    import { WebGPURenderer } from '${three}/webgpu';
    import { AtmospherePass, loadPlanet } from '${entry}';
    globalThis.tryBoth = async (url) => {
      const [renderer, camera] = [new ${renderer}(), new PerspectiveCamera()];
      await renderer.init?.();
      renderer.setSize(4, 4);
      camera.position.z = 3;
      const scene = new Scene().add(await loadPlanet(url));
      return [() => new AtmospherePass().render(renderer, scene, camera), () => renderer.render(scene, camera)].map((draw) => {
        try { draw(); } catch (error) { return error.message; }
      });
    };`;
  const alias = three === 'three' ? {} : { three, 'three/webgpu': `${three}/webgpu` };
  const stdin = { contents, resolveDir: process.cwd() };
  const { outputFiles } = await build({ stdin, alias, bundle: true, write: false, format: 'esm', logLevel: 'error' });
  const page = await renderers.browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(`${renderers.url}blank.html`);
  await page.addScriptTag({ content: outputFiles[0].text, type: 'module' });
  await page.waitForFunction('globalThis.tryBoth');
  return page.evaluate((url) => tryBoth(url), renderers.serve(join(WORLDS, 'ringed')));
}

test.each([
  ['planetgen/runtime', 'WebGPURenderer', 'planetgen/webgpu'],
  ['planetgen/webgpu', 'WebGLRenderer', 'planetgen/runtime'],
])('%s, given a %s, says to import %s', async (entry, renderer, advised) => {
  const advice = expect.stringContaining(`for ${renderer}, import from '${advised}'`);
  expect(await errorsOf(entry, renderer)).toEqual([advice, advice]);
});

test('it draws from a bundle, and says so if three is too old', async () => {
  expect(await errorsOf('planetgen/webgpu', 'WebGPURenderer')).toEqual([undefined, undefined]);
  await expect(errorsOf('planetgen/webgpu', 'WebGPURenderer', 'three-oldest')).rejects.toThrow(
    /needs three 0\.188, and this is 0\.180; update three/,
  );
});

test("the manual's page draws a planet, and with its import map planetgen/runtime says what to import", async () => {
  const [[map], [script]] = [blocksOf('webgpuImportMap'), blocksOf('webgpu')];
  const code = script.code.replace('/worlds/pelagia-42', renderers.serve((await tinyMoon()).folder));
  const probe = `await renderer.init();
    pass.render(renderer, scene, camera);
    const copy = new OffscreenCanvas(16, 16).getContext('2d');
    copy.drawImage(renderer.domElement, 0, 0);
    globalThis.middle = copy.getImageData(8, 8, 1, 1).data[0];`;
  const html = `<!doctype html><link rel="icon" href="data:,">${map.code}<script type="module">${code}${probe}</script>`;
  writeFileSync(join(renderers.root, 'manual.html'), html);
  const page = await renderers.browser.newPage({ viewport: { width: 16, height: 16 } });
  onTestFinished(() => page.close());
  const problems = watchConsole(page);
  await page.goto(`${renderers.url}manual.html`);
  await page.waitForFunction('globalThis.middle !== undefined');
  expect(await page.evaluate('middle')).toBeGreaterThan(40);
  const loading = "import('/node_modules/planetgen/dist/runtime/index.js').then(({ loadPlanet }) => loadPlanet('.'))";
  await expect(page.evaluate(loading)).rejects.toThrow("for WebGPURenderer, import from 'planetgen/webgpu'");
  expect(problems).toEqual([]);
});
