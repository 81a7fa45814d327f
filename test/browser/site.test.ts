import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { site } from '../../src/index.js';
import { copyWorld, presetWorld } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { type Host, startHost } from './host.js';
import { watchConsole } from './open-stage.js';
import { paintWorld } from './painted-world.js';

const [WIDTH, HEIGHT] = [96, 72];
let root: string;
let host: Host;
let browser: Browser;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-site-'));
  host = await startHost(root);
  browser = await sharedChromium();
});

afterAll(async () => {
  await browser?.close();
  host?.close();
  await rm(root, { recursive: true, force: true });
});

/** Opens a site and checks that it draws with a clean console and asks for nothing outside its folder. */
async function visit(folder, query = {}) {
  const base = `${host.url}${folder}/`;
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  onTestFinished(() => page.close());
  const problems = watchConsole(page);
  page.on(
    'request',
    (request) =>
      request
        .url()
        .replace(/^blob:.*/, base)
        .startsWith(base) || problems.push(request.url()),
  );
  await page.goto(`${base}?${new URLSearchParams({ time: '0', stars: '0', ...query })}`);
  await page.waitForSelector('[data-state=ready], [data-state=failed]', { state: 'attached', timeout: 120_000 });
  expect(await page.textContent('#message')).toBe('');
  expect(problems).toEqual([]);
  return page;
}

/** One of each outline: air, none, high relief, rings, deep haze, a long body and a corona. */
const OUTLINES = ['pelagia', 'moon', 'island', 'ringed-giant', 'haze-moon', 'asteroid', 'star'];

test.each(OUTLINES)('%s opens whole on its best side', async (preset) => {
  const dir = join(root, 'presets', preset);
  const folder = await copyWorld(presetWorld(preset), join(dir, preset));
  await site({ dir });
  const page = await visit(`presets/${preset}`);
  const { preview } = JSON.parse(await readFile(join(folder, 'manifest.json'), 'utf8'));
  const longitude = Math.abs(preview.longitudeDeg).toFixed(1);
  expect(await page.textContent('#readout')).toContain(`, ${longitude}° `);

  const shot = await page.screenshot({ style: 'body > :not(canvas) { display: none }' });
  const { info } = await sharp(shot).trim({ background: '#000', threshold: 12 }).toBuffer({ resolveWithObject: true });
  const [left, top] = [-info.trimOffsetLeft, -info.trimOffsetTop];
  expect(Math.min(left, top, WIDTH - left - info.width, HEIGHT - top - info.height)).toBeGreaterThan(0);
  expect(info.width).toBeGreaterThan(HEIGHT / 2);
});

test('names stay text, whatever they hold', async () => {
  const names = ['<img src=x onerror=alert(1)>', '<!--<script>', 'a b #1?x=%20&', "é $& $' 星"];
  const description = '</script><b>bold</b>';
  const overrides = { preset: { name: '<i>x</i>', description } };
  for (const name of names) await paintWorld(join(root, 'odd', name), { overrides });
  await site({ dir: join(root, 'odd') });
  for (const world of names.slice(2)) {
    const page = await visit('odd', { world });
    expect(await page.textContent('h1')).toBe(world);
    expect(await page.textContent('#description')).toBe(description);
    expect((await page.locator('#gallery a').allTextContents()).sort()).toEqual(names.toSorted());
    expect(await page.locator('b, i, [onerror]').count()).toBe(0);
    await page.waitForFunction(() => document.querySelector('[aria-current=true] img').naturalWidth > 0);
  }
});

test('one world is a site by itself, which asks for a server if opened from disk', async () => {
  const dir = join(root, 'single');
  await paintWorld(dir);
  expect((await site({ dir })).worlds).toEqual(['single']);
  const page = await visit('single');
  expect(await page.isVisible('#gallery')).toBe(false);
  await page.goto(pathToFileURL(join(dir, 'index.html')).href);
  expect(await page.getByRole('alert').textContent()).toMatch(/needs a web server/);
});
