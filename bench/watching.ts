import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { serveWatch } from '../src/cli/view-server.js';
import { findPreset } from '../src/files/presets/find.js';
import { PresetWatch } from '../src/watch/preset-watch.js';
import { launchChromium } from '../test/browser/chromium.js';
import { runBake } from './bake-run.js';
import type { Section } from './section.js';

const THREADS = 2;
/** Each save gives the preset another radius. No draft reuses any of the last one's results, whatever the edit. */
const RADII_KM = [4000, 4500, 5000, 5500, 6000];
/** Before each save. The page is ready once it has asked for its last frame, which software then takes time to draw. */
const REST_MS = 2000;
const VIEWPORT = { width: 960, height: 540 };

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

const untilFull = (page: Page) => page.waitForSelector('[data-bake=idle][data-detail=full][data-state=ready]');

/** Runs in the page. Gives the time at which the frame that shows a draft has been drawn to its last pixel. */
const draftDrawnMs = (): Promise<number> =>
  new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (document.body.dataset.detail !== 'draft') return;
      observer.disconnect();
      const gl = document.querySelector('canvas')?.getContext('webgl2');
      gl?.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(Date.now());
    }).observe(document.body, { attributeFilter: ['data-detail'] });
  });

export const watching: Section = {
  name: 'watch',
  title: `From a save to the picture, by the clock on ${THREADS} threads, in Chromium with software WebGL`,
  async measure({ options: { preset, seed } }) {
    const bake = runBake({ preset, seed, threads: THREADS });
    const folder = await mkdtemp(join(tmpdir(), 'planetgen-bench-'));
    const cleanUps = [() => rm(folder, { recursive: true, force: true })];
    try {
      const file = join(folder, 'edited.json');
      const parent = resolve(findPreset(preset, '.'));
      const save = (radiusKm?: number) => writeFile(file, JSON.stringify({ extends: parent, radiusKm }));
      await save();
      const watch = await PresetWatch.open({ preset: file, seed, threads: THREADS });
      cleanUps.unshift(() => watch.close());
      const server = await serveWatch(watch, 0);
      cleanUps.unshift(() => server.close());
      const browser = await launchChromium();
      cleanUps.unshift(() => browser.close());
      const page = await browser.newPage({ viewport: VIEWPORT });
      page.setDefaultTimeout(300_000);
      // Time stands still, or drawing in software would take the cores from the bake.
      await page.goto(`${server.url}?time=0`);
      await untilFull(page);

      const rounds: Record<'served' | 'drawn' | 'full', number>[] = [];
      for (const radiusKm of RADII_KM) {
        await sleep(REST_MS);
        const served = once(watch, 'edition').then(() => Date.now());
        const drawn = page.evaluate(draftDrawnMs);
        const savedMs = Date.now();
        await save(radiusKm);
        const since = (ms: number): number => (ms - savedMs) / 1000;
        const first = { served: since(await served), drawn: since(await drawn) };
        await untilFull(page);
        rounds.push({ ...first, full: since(Date.now()) });
      }
      const [served, drawn, full] = (['served', 'drawn', 'full'] as const).map((name) =>
        median(rounds.map((round) => round[name])),
      );
      return [
        { label: 'a bake of the default size', value: bake.seconds, unit: 's' },
        { label: 'the draft is served', value: served / bake.seconds, unit: 'bakes' },
        { label: 'the first new picture', value: drawn, unit: 's' },
        { label: '', value: drawn / bake.seconds, unit: 'bakes', atMost: 0.25 },
        { label: 'the full planet', value: full / bake.seconds, unit: 'bakes' },
      ];
    } finally {
      for (const cleanUp of cleanUps) await cleanUp();
    }
  },
};
