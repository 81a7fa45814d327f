/** One source of shading draws the same picture with WebGL, with WebGPU and with `render`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { NeutralToneMapping } from 'three';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Pool } from '../../src/bake/pool.js';
import { headroomOf } from '../../src/format/irregularity.js';
import { listPresets } from '../../src/index.js';
import { renderOn } from '../../src/render/picture/render.js';
import { STARLIGHT_COLOR, SUN_INTENSITY, starlightAt } from '../../src/shading/scene-light.js';
import { presetWorld } from '../worlds.js';
import { meanGap, shotOf, shownIn, startRenderers } from './renderers.js';

/**
 * The whole body by day, half of it by night, and the limb from nearer. Altitudes are in radii. In a much smaller picture
 * the outline, which each antialiases in its own way, would outweigh the shading.
 */
const VIEWS = [
  { size: 176, lat: 20, lon: 0, altitude: 2.8, heading: 0, tilt: 0, sun: [20, -35] },
  { size: 176, lat: -50, lon: 130, altitude: 2.4, heading: 30, tilt: 0, sun: [-10, 215] },
  { size: 96, lat: 10, lon: -110, altitude: 1.3, heading: -70, tilt: 16, sun: [25, -150] },
];

let [renderers, pages] = [];

beforeAll(async () => {
  renderers = await startRenderers();
  const options = { antialias: true, toneMapping: NeutralToneMapping };
  pages = [await renderers.open('webgl', options), await renderers.open('webgpu', options)];
  // These views are above the air, where the pass would only link its programs.
  const drawPlainly = () => void Object.assign(app, { draw: () => app.renderer.render(app.scene, app.camera) });
  for (const { page } of pages) await page.evaluate(drawPlainly);
});

/** A new thread would take longer to warm up than to draw. */
const pool = new Pool('render/picture/tasks', 1);

afterAll(() => Promise.all([renderers?.close(), pool.close()]));

test.each((await listPresets()).map(({ name }) => name))('%s, to a mean of 3 in 255', async (name) => {
  const { folder } = await presetWorld(name);
  const manifest = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const url = renderers.serve(folder);
  for (const { show } of pages) await show(url, { keepsLast: true });
  for (const view of VIEWS.map((one) => ({ ...one, altitude: one.altitude + headroomOf(manifest) }))) {
    const { size, lat, lon, altitude, heading, tilt, sun } = view;
    const [camera, { toSun }] = shotOf(view);
    // A texel is widest in the middle of a face, and a pixel is narrowest on the nearest summit.
    const nearest = altitude - (manifest.preset.terrainAmplitude ?? 0);
    expect(2 / manifest.maps.albedo.size).toBeLessThanOrEqual(camera.pixel[0] * nearest);

    const out = join(renderers.root, 'render.png');
    const place = { at: [lat, lon], altitudeKm: altitude * manifest.radiusKm, heading, tilt, sun, time: 0 };
    await renderOn({ world: folder, out, size, link: 'stars=0', ...place }, () => pool);
    const rendered = await sharp(out).ensureAlpha().raw().toBuffer();
    const ambient = { ambientColor: STARLIGHT_COLOR, ambientIntensity: starlightAt(camera.eye, toSun) };
    const shot = { ...view, sunIntensity: SUN_INTENSITY, ...ambient };
    const [webgl, webgpu] = await Promise.all(pages.map(({ shoot }) => shoot(shot)));

    const isShown = shownIn(webgl, webgpu, rendered);
    const gaps = {
      'WebGL and WebGPU': meanGap(webgl, webgpu, isShown),
      'WebGL and render': meanGap(webgl, rendered, isShown),
      'WebGPU and render': meanGap(webgpu, rendered, isShown),
    };
    for (const [pair, gap] of Object.entries(gaps)) expect.soft(gap, `${pair} from ${altitude}`).toBeLessThanOrEqual(3);
    expect(meanGap(webgl, new Uint8Array(webgl.length), isShown)).toBeGreaterThan(15);
  }
});
