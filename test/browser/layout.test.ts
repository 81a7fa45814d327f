/** The viewer's parts on screens of many shapes, with a long legend, long names and a notice. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveWorlds } from '../../src/cli/view-server.js';
import { sharedChromium } from './chromium.js';
import { paintWorld } from './painted-world.js';
import { openViewer } from './viewer-page.js';

const SCREENS = [
  [390, 720],
  [375, 553],
  [320, 480],
  [720, 390],
  [553, 375],
  [768, 1024],
  [1280, 720],
];
let [root, server, browser] = [];

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'planetgen-layout-'));
  const names = [
    'a-world_with_a_very_long_name_of_its_own-1234567',
    ...[1, 2, 3, 4, 5, 6].map((n) => `ringed-giant-4${n}`),
  ];
  for (const name of names) await paintWorld(join(root, name));
  [server, browser] = await Promise.all([serveWorlds(root, 0), sharedChromium()]);
});

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(root, { recursive: true, force: true });
});

/** Runs in the page. */
function findFaults() {
  const parts = [...document.querySelectorAll('header, #notices, #legend, #gallery, #panel .lil-root')];
  const faults = parts.flatMap((part, index) => {
    const box = part.getBoundingClientRect();
    const overlaps = (other) =>
      Math.min(box.right, other.right) - Math.max(box.left, other.left) > 0.5 &&
      Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 0.5;
    const isOut = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight || !box.height;
    const under = parts.slice(0, index).filter((other) => overlaps(other.getBoundingClientRect()));
    return [...(isOut ? ['the edge'] : []), ...under.map(({ id }) => id)].map((other) => `${part.id} meets ${other}`);
  });
  const isOpen = !document.querySelector('.lil-root.lil-closed');
  for (const control of document.querySelectorAll(`#gallery span${isOpen ? ', #panel button, #panel select' : ''}`)) {
    control.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const isReached = [left + 2, right - 2].every((x) =>
      control.contains(document.elementFromPoint(x, (top + bottom) / 2)),
    );
    if (!isReached || control.scrollWidth > control.clientWidth + 1)
      faults.push(`${control.textContent} is cut or covered`);
  }
  return faults;
}

async function togglePanel(page) {
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.waitForFunction(() => !document.querySelector('.lil-transition'));
}

test('no part covers another, and every name and control can be reached', async () => {
  const options = { draws: false, hasTouch: true, isMobile: true };
  const { page } = await openViewer(browser, `${server.url}?world=absent&view=lod`, options);
  for (const panel of ['closed', 'open']) {
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      expect.soft(await page.evaluate(findFaults), `${width} x ${height}, ${panel}`).toEqual([]);
    }
    await togglePanel(page);
  }
});

test.each(SCREENS.slice(0, 4))('the open panel leaves the whole planet in view at %i x %i', async (width, height) => {
  const { page, ready } = await openViewer(browser, `${server.url}?stars=0&view=albedo`, {
    viewport: { width, height },
  });
  await togglePanel(page);
  await ready();
  const shot = await page.screenshot({ style: 'body > :not(canvas) { opacity: 0; transition: none }' });
  const { info } = await sharp(shot).trim({ background: '#000', threshold: 40 }).toBuffer({ resolveWithObject: true });
  const panel = await page.locator('.lil-root').boundingBox();
  expect(info.width / info.height).toBeCloseTo(1, 1);
  expect(info.width).toBeGreaterThan(100);
  expect(info.width - info.trimOffsetLeft <= panel.x || info.height - info.trimOffsetTop <= panel.y).toBe(true);
});
