import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { bake } from '../src/bake/bake.js';
import { serveWorlds } from '../src/cli/view-server.js';
import { loadSampler } from '../src/files/load-sampler.js';
import { descend, landingOf, launchOnGpu, MOST_STALL_MS, openPage, realGpuOf } from './descend.js';
import { lowViews } from './descent-views.js';
import { bundle } from './runtime.js';
import type { Row, Section } from './section.js';

/** Sea and clouds, bare craters, plants, and no ground. */
const PRESETS = ['pelagia', 'moon', 'garden', 'gas-giant'];
const SECONDS = 12;

export const descent: Section = {
  name: 'descent',
  title: `The longest wait for a picture, in ${SECONDS} s from orbit to the ground at 1080 lines, and the viewer's low views`,
  async measure({ options: { seed } }) {
    const script = await bundle('descent-page.ts');
    const inNewBrowser = async <T>(url: string, use: (page: Page) => Promise<T>): Promise<T> => {
      const browser = await launchOnGpu();
      return openPage(browser, url, script)
        .then(use)
        .finally(() => browser.close());
    };
    const gpu = await inNewBrowser('about:blank', realGpuOf);
    const note = gpu
      ? `${gpu.name}, which ${gpu.linksInBackground ? 'links' : 'cannot link'} in the background`
      : 'skipped, since Chromium finds no real GPU here';
    console.log(`\nDescents: ${note}.`);
    if (!gpu) return [];

    const out = await mkdtemp(join(tmpdir(), 'planetgen-bench-'));
    const rows: Row[] = [];
    try {
      for (const preset of PRESETS) {
        const { folder } = await bake({ preset, seed, out, name: preset });
        const sampler = await loadSampler(folder);
        const server = await serveWorlds(folder, 0);
        try {
          const list = `${server.url}worlds.json`;
          const [{ url }] = await (await fetch(list)).json();
          for (const hasTerrain of sampler.manifest.channels?.surface ? [true, false] : [false]) {
            const flight = { url, ...landingOf(sampler), hasTerrain, seconds: SECONDS };
            const { frames } = await inNewBrowser(list, (page) => descend(page, flight));
            const label = `${preset}, ${hasTerrain ? 'with a Terrain' : 'with the near field'}`;
            rows.push({ label, value: Math.max(...frames.map(({ ms }) => ms)), unit: 'ms', atMost: MOST_STALL_MS });
          }
        } finally {
          await server.close();
        }
      }
      rows.push(...(await lowViews(out, seed)));
    } finally {
      await rm(out, { recursive: true, force: true });
    }
    return rows;
  },
};
