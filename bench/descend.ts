/** Flies descent-page.ts on a real GPU. It needs only a browser, a served folder of worlds and the page's bundle. */
import { type Browser, chromium, type Page } from 'playwright-core';
import type { Sampler } from '../src/sampling/sampler.js';
import { evenDirections } from '../src/sphere/directions.js';
import { findChromium, QUIET_FLAGS } from '../test/browser/chromium.js';
import type { Descent, DescentPage } from './descent-page.js';

declare const descentPage: DescentPage;

export const MOST_STALL_MS = 250;
const PLACES = 2000;

/** Each launch starts with no compiled shaders. `ANGLE` in the environment names another back end, such as `vulkan`. */
export function launchOnGpu(
  angle = process.env.ANGLE ?? (process.platform === 'linux' ? 'gl-egl' : 'default'),
): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    env: { ...process.env, __GL_SHADER_DISK_CACHE: '0', MESA_SHADER_CACHE_DISABLE: 'true' },
    args: [
      `--use-angle=${angle}`,
      '--use-gl=angle',
      '--enable-gpu',
      '--ignore-gpu-blocklist',
      '--disable-gpu-shader-disk-cache',
      ...(angle === 'vulkan' ? ['--enable-features=Vulkan', '--disable-vulkan-surface'] : []),
      ...QUIET_FLAGS,
    ],
  });
}

export async function openPage(browser: Browser, url: string, script: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(url);
  await page.addScriptTag({ content: script, type: 'module' });
  await page.waitForFunction('globalThis.descentPage');
  return page;
}

/** Nothing, if the browser draws in software or not at all. */
export async function realGpuOf(page: Page): Promise<ReturnType<DescentPage['describeGpu']>> {
  const gpu = await page.evaluate(() => descentPage.describeGpu());
  return gpu && !/swiftshader|llvmpipe|softpipe|software|basic render/i.test(gpu.name) ? gpu : undefined;
}

/** The most wooded place away from the poles, or else the highest. */
export function landingOf(sampler: Sampler): Pick<Descent, 'lat' | 'lon'> {
  const spread = evenDirections(PLACES);
  const [{ latitudeDeg, longitudeDeg }] = Array.from({ length: PLACES }, (_, index) =>
    sampler.sample([spread[3 * index], spread[3 * index + 1], spread[3 * index + 2]]),
  )
    .filter((place) => Math.abs(place.latitudeDeg) < 60)
    .sort((a, b) => (b.cover?.trees ?? 0) - (a.cover?.trees ?? 0) || b.heightKm - a.heightKm);
  return { lat: latitudeDeg, lon: longitudeDeg };
}

export const descend = (page: Page, descent: Descent): ReturnType<DescentPage['descend']> =>
  page.evaluate((given) => descentPage.descend(given), descent);
