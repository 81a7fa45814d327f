/** Bakes a built-in preset and pictures it in the viewer, for the pages of the manual. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { serveWorlds } from '../src/cli/view-server.js';
import { bake, loadSampler, type Sampler } from '../src/index.js';
import { launchChromium } from '../test/browser/chromium.js';
import { HOLD_DRAWING } from '../test/browser/open-stage.js';

/** The settings in a viewer's address. */
export type Shot = Record<string, number>;

export interface Sheet {
  preset: string;
  /** Under `docs/pictures`. */
  file: string;
  columns: number;
  /** Of each shot. */
  viewport: { width: number; height: number };
  shotsOf(world: Sampler): Shot[];
}

const READY = '[data-state=ready]';

function queryOf(shot: Shot): URLSearchParams {
  const wrapped = { ...shot, sunLon: ((shot.sunLon + 540) % 360) - 180, time: 0 };
  return new URLSearchParams(Object.entries(wrapped).map(([key, value]) => [key, String(value)]));
}

export async function picturePreset({ preset, file, columns, viewport, shotsOf }: Sheet): Promise<void> {
  const out = mkdtempSync(join(tmpdir(), 'planetgen-pictures-'));
  const { folder } = await bake({ preset, out });
  const shots = shotsOf(await loadSampler(folder));
  const [server, browser] = await Promise.all([serveWorlds(folder, 0), launchChromium()]);
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(HOLD_DRAWING);
  const tiles: Buffer[] = [];
  for (const shot of shots) {
    await page.setViewportSize({ ...viewport, width: viewport.width + 2 });
    await page.goto(`${server.url}?${queryOf(shot)}`);
    await page.waitForSelector(READY, { state: 'attached' });
    await page.evaluate('isDrawing = true');
    // A new size makes the viewer draw again.
    await page.setViewportSize(viewport);
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    await page.waitForSelector(READY, { state: 'attached' });
    tiles.push(await page.screenshot({ style: 'body * { visibility: hidden } canvas { visibility: visible }' }));
  }
  await Promise.all([browser.close(), server.close()]);
  await sharp(tiles, { join: { across: columns } })
    .jpeg({ quality: 84, mozjpeg: true })
    .toFile(fileURLToPath(new URL(`pictures/${file}`, import.meta.url)));
  rmSync(out, { recursive: true });
}
