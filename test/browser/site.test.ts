import { mkdir, mkdtemp, readdir, readFile, rm, symlink, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { InputError, listPresets, site } from '../../src/index.js';
import { planetgen } from '../cli/executable.js';
import { copyWorld, presetWorld } from '../worlds.js';
import { launchChromium } from './chromium.js';
import { type Host, startHost } from './host.js';
import { watchConsole } from './open-stage.js';
import { paintWorld } from './painted-world.js';

const [WIDTH, HEIGHT] = [160, 120];
let root: string;
let host: Host;
let browser: Browser;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-site-'));
  host = await startHost(root);
  browser = await launchChromium();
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

test.each((await listPresets()).map(({ name }) => name))('%s opens whole on its best side', async (preset) => {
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

describe('the folder', () => {
  test('loses only our old scripts on a rerun, and gets the same bytes', async () => {
    const dir = join(root, 'rerun');
    for (const name of ['w-10', 'w-9']) await paintWorld(join(dir, name));
    const { files, worlds } = await site({ dir });
    expect(worlds).toEqual(['w-9', 'w-10']);
    const html = await readFile(join(dir, 'index.html'), 'utf8');
    const theirs = ['viewer.js', 'worlds.json', 'planetgen-viewer-mine.js'];
    for (const name of [...theirs, 'planetgen-viewer-0123456789ab.js']) await writeFile(join(dir, name), '');
    await site({ dir });
    expect((await readdir(dir)).sort()).toEqual([...files, ...worlds, ...theirs].sort());
    expect(await readFile(join(dir, 'index.html'), 'utf8')).toBe(html);
  });

  test('is measured against the limits of hosts, and its worlds against their manifests', async () => {
    const dir = join(root, 'large');
    await paintWorld(join(dir, 'world'));
    // Sparse, so they take no room.
    const add = (name, bytes) => writeFile(join(dir, name), '').then(() => truncate(join(dir, name), bytes));
    await add('video.mp4', 25 * 1024 * 1024);
    await add('.hidden', 2e9);
    const { files, warnings } = await site({ dir });
    for (let count = files.length + 25; count < 1000; count++) await add(`note-${count}`, 0);
    expect([warnings, (await site({ dir })).warnings]).toEqual([[], []]);

    await rm(join(dir, 'world/maps/albedo/px.png'));
    await truncate(join(dir, 'world/meshes/lod1.glb'), 10);
    await Promise.all([add('archive.zip', 1e9), add('one-more', 0)]);
    expect((await site({ dir })).warnings).toEqual([
      expect.stringMatching(/^world has 1 of its 23 files missing, such as maps\/albedo\/px.png, .*length.*lod1/),
      expect.stringMatching(/1,0\d\d MB, and GitHub Pages allows 1 GB/),
      expect.stringMatching(/1,001 files, and itch.io allows 1,000/),
      expect.stringMatching(/^archive.zip takes 954 MiB, and Cloudflare allows 25 MiB a file;/),
    ]);
    expect((await planetgen(dir, 'site', '.')).stderr.match(/^warning: /gm)).toHaveLength(4);
  });

  test.each([
    ['file', (path) => writeFile(path, '<h1>My planetgen worlds</h1>')],
    ['folder', (path) => mkdir(path)],
    ['link', (path) => symlink('elsewhere.html', path)],
  ])('is left alone if its index.html is the user’s %s', async (kind, make) => {
    const dir = join(root, kind);
    await paintWorld(join(dir, 'world'));
    await make(join(dir, 'index.html'));
    const error = await site({ dir }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(/index\.html was not written by planetgen/);
    expect((await readdir(dir)).sort()).toEqual(['index.html', 'world']);
  });
});

test('the command reports as JSON, warns of a world it cannot read, and refuses a missing folder', async () => {
  await paintWorld(join(root, 'out/good'));
  await paintWorld(join(root, 'out/future'), { overrides: { format: 2 } });
  const { code, stdout, stderr } = await planetgen(root, 'site', '--json');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ worlds: ['good'], unreadable: [{ name: 'future' }] });
  expect(stderr).toMatch(/^warning: left out future: .*format 2/);
  expect(await planetgen(root, 'site', 'absent')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/absent does not exist/),
  });
});
