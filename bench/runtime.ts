import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { type BuildOptions, build } from 'esbuild';
import type { Page } from 'playwright-core';
import { bake } from '../src/bake/bake.js';
import type { BakeOptions } from '../src/bake/options.js';
import { serveWorlds } from '../src/cli/view-server.js';
import { builtInNames } from '../src/files/presets/find.js';
import { launchChromium } from '../test/browser/chromium.js';
import type { Orbit } from './orbit-page.js';
import type { Row, Section } from './section.js';

declare const orbit: Orbit;

/** The size at which the targets for loading are set. */
const WEB_SIZE = 1024;

export async function bundle(path: string, options: BuildOptions = {}): Promise<string> {
  const entryPoints = [fileURLToPath(new URL(path, import.meta.url))];
  const { outputFiles } = await build({ ...options, entryPoints, bundle: true, format: 'esm', write: false });
  return outputFiles[0].text;
}

/** Bakes a world and serves it to a page of Chromium that has run a script. */
export async function inChromium(
  options: BakeOptions,
  script: string,
  measure: (page: Page, url: string, folder: string) => Promise<Row[]>,
): Promise<Row[]> {
  const out = await mkdtemp(join(tmpdir(), 'planetgen-bench-'));
  const cleanUps = [() => rm(out, { recursive: true, force: true })];
  try {
    const { folder } = await bake({ size: WEB_SIZE, ...options, out, name: 'world' });
    const server = await serveWorlds(out, 0);
    cleanUps.unshift(() => server.close());
    const browser = await launchChromium();
    cleanUps.unshift(() => browser.close());
    const page = await browser.newPage();
    const worlds = await (await page.goto(`${server.url}worlds.json`))?.json();
    await page.addScriptTag({
      content: await bundle(script, { footer: { js: 'globalThis.hasRun = true;' } }),
      type: 'module',
    });
    await page.waitForFunction('globalThis.hasRun');
    return await measure(page, worlds[0].url, folder);
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

export const runtime: Section = {
  name: 'runtime',
  title: 'The runtime, in Chromium with software WebGL',
  async measure({ options: { preset, seed } }) {
    const code = await bundle('../src/runtime/index.ts', { minify: true, external: ['three'] });
    const frames = await inChromium({ preset, seed }, 'orbit-page.ts', async (page, url) => {
      await page.evaluate((address) => orbit.load(address), url);
      const { planetMs, plainMs } = await page.evaluate(() => orbit.frames());
      return [
        { label: 'A plain sphere', value: plainMs, unit: 'ms a frame' },
        { label: 'The planet from orbit', value: planetMs / plainMs, unit: 'times as long', atMost: 4 },
      ];
    });
    return [{ label: 'Gzipped, without three', value: gzipSync(code).length / 1e3, unit: 'kB', atMost: 60 }, ...frames];
  },
};

export const loading: Section = {
  name: 'loading',
  title: `What Chromium downloads of every built-in preset, at size ${WEB_SIZE}`,
  async measure({ options: { seed } }) {
    const rows: Row[] = [];
    for (const preset of builtInNames()) {
      for (const textures of ['png', 'webp'] as const) {
        const downloads = await inChromium({ preset, seed, textures }, 'orbit-page.ts', async (page, url) => {
          const { firstBytes, orbitBytes } = await page.evaluate((address) => orbit.load(address), url);
          const atMost = textures === 'webp' ? 12 : undefined;
          return [
            { label: `${preset}, ${textures}`, value: firstBytes / 1e6, unit: 'MB to a first picture', atMost: 1 },
            { label: '', value: orbitBytes / 1e6, unit: 'MB to the orbit view', atMost },
          ];
        });
        rows.push(...downloads);
      }
    }
    return rows;
  },
};
