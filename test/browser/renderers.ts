/** The same application on WebGLRenderer and on each back end of WebGPURenderer, loaded by import map from the build. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { cameraAt } from '../../src/sampling/pictures/camera.js';
import { directionOf } from '../../src/sampling/place.js';
import { sharedChromium } from './chromium.js';
import { startHost } from './host.js';
import { watchConsole } from './open-stage.js';

export type Renderer = 'webgl' | 'webgpu' | 'fallback';

const RUNTIME = '/node_modules/planetgen/dist/runtime';
const WEBGL_ENTRY = `export * from '${RUNTIME}/index.js'; export * from '${RUNTIME}/terrain/index.js';`;

function pageFor(renderer: Renderer): string {
  const three = `/node_modules/three/build/three.${renderer === 'webgl' ? 'module' : 'webgpu'}.js`;
  const entry = renderer === 'webgl' ? '/webgl-entry.js' : `${RUNTIME}/webgpu/index.js`;
  const imports = {
    three,
    'three/webgpu': three,
    'three/addons/': '/node_modules/three/examples/jsm/',
    'planetgen/entry': entry,
  };
  return `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="/app.js"></script>`;
}

/** A camera, as `render` would place it, and where the sun is. `altitude` is from the sphere, in radii. */
export function shotOf({ lat = 0, lon = 0, heading = 0, tilt = 0, altitude, sun, size = 48, ...more }) {
  const toSun = directionOf({ latitudeDeg: sun[0], longitudeDeg: sun[1] });
  const view = cameraAt({ lat, lon, heading, tilt, radius: 1 + altitude }, size, size);
  return [view, { toSun, near: altitude / 20, ...more }];
}

/** The mean difference of two pictures' red, green and blue, in 255, over the pixels that `counts` picks. */
export function meanGap(first, second, counts = (_pixel: number) => true): number {
  let [sum, count] = [0, 0];
  for (let at = 0; at < first.length; at += 4) {
    if (!counts(at / 4)) continue;
    for (let part = at; part < at + 3; part++) sum += Math.abs(first[part] - second[part]);
    count += 3;
  }
  return sum / count;
}

/** Picks the pixels that are not black in one picture or another, so that an empty sky dilutes nothing. */
export const shownIn =
  (...pictures) =>
  (pixel: number): boolean =>
    pictures.some((levels) => levels[4 * pixel] + levels[4 * pixel + 1] + levels[4 * pixel + 2] > 6);

export async function startRenderers() {
  const root = mkdtempSync(join(tmpdir(), 'planetgen-renderers-'));
  const link = (folder: string, name: string) => symlinkSync(realpathSync(folder), join(root, name), 'junction');
  mkdirSync(join(root, 'node_modules/planetgen'), { recursive: true });
  link('dist', 'node_modules/planetgen/dist');
  link('node_modules/three', 'node_modules/three');
  writeFileSync(join(root, 'webgl-entry.js'), WEBGL_ENTRY);
  writeFileSync(join(root, 'blank.html'), '<!doctype html>');
  for (const renderer of ['webgl', 'webgpu', 'fallback'])
    writeFileSync(join(root, `${renderer}.html`), pageFor(renderer));
  await build({ entryPoints: [join(import.meta.dirname, 'renderers-page.ts')], outfile: join(root, 'app.js') });
  const [host, browser] = await Promise.all([startHost(root), sharedChromium({ hasWebGpu: true })]);
  let served = 0;

  return {
    root,
    url: host.url,
    browser,
    /** The address of a world's folder. */
    serve(folder: string): string {
      link(folder, `world-${++served}`);
      return `${host.url}world-${served}/`;
    },
    /** `options` are the renderer's. */
    async open(renderer: Renderer, options = {}) {
      const page = await browser.newPage();
      const problems = watchConsole(page);
      await page.goto(`${host.url}${renderer}.html`);
      expect(problems).toEqual([]);
      // Where WebGPU fails, three falls back to WebGL.
      const forceWebGL = renderer === 'fallback';
      expect(await page.evaluate((options) => app.start(options), { ...options, forceWebGL })).toBe(renderer);
      const show = (...given) => page.evaluate((given) => app.show(...given), given);
      const shoot = async (shot) => {
        const levels = JSON.parse(await page.evaluate((shot) => app.shoot(...shot), shotOf(shot)));
        expect(problems, renderer).toEqual([]);
        return levels;
      };
      return { renderer, page, show, shoot };
    },
    async close() {
      await browser.close();
      host.close();
      rmSync(root, { recursive: true });
    },
  };
}
