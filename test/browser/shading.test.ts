import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { quickBake } from '../worlds.js';
import { sharedChromium } from './chromium.js';
import { openStage } from './open-stage.js';

let out: string;
let server: ViewServer;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'planetgen-shading-'));
  const preset = { extends: 'pelagia', worldCells: 96, atmosphere: null, clouds: null };
  await quickBake({ preset, seed: 42, size: 32, out, name: 'world', without: ['preview'] });
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  await page.evaluate(async () => {
    await (await stage.show('world')).whenLoaded();
    /** The green of every pixel, looking down with the sun nearly overhead. */
    stage.picture = (direction, altitude) => {
      stage.colorAt(direction, { altitude, sun: [direction[0] + 0.1, direction[1] + 0.1, direction[2]] });
      const [gl, pixels] = [stage.renderer.getContext(), new Uint8Array(4 * 33 * 33)];
      gl.readPixels(0, 0, 33, 33, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return [...pixels.filter((_, i) => i % 4 === 1)];
    };
    stage.gap = (a, b) => a.reduce((sum, level, i) => sum + Math.abs(level - b[i]), 0) / a.length;
    stage.around = Array.from({ length: 8 }, (_, i) => [Math.sin(0.8 * i), 0.3 - 0.1 * i, Math.cos(0.8 * i)]);
  });
}, 120_000);

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(out, { recursive: true, force: true });
});

test('a switch of level leaves the shading as it was', async () => {
  const { gaps, levels } = await page.evaluate(async () => {
    const levels = [];
    const after = async (direction, from) => {
      stage.picture(direction, from);
      await stage.planet.whenLoaded();
      stage.picture(direction, from);
      const picture = stage.picture(direction, 0.6);
      levels.push(stage.planet.lod.getCurrentLevel());
      return picture;
    };
    const gaps = [];
    for (const at of stage.around.slice(0, 4)) gaps.push(stage.gap(await after(at, 0.52), await after(at, 1)));
    return { gaps, levels };
  });
  expect(levels.slice(0, 2)).toEqual([2, 3]);
  expect(Math.max(...gaps)).toBeLessThan(1);
});

test('a far planet does not sparkle as it turns by a fraction of a pixel', async () => {
  const gaps = await page.evaluate(() =>
    stage.around.map(([x, y, z]) => stage.gap(stage.picture([x, y, z], 150), stage.picture([x, y + 0.004, z], 150))),
  );
  expect(Math.max(...gaps)).toBeLessThan(1);
});

test('detail appears on approach, and the waves move with time', async () => {
  const { gain, still, moved } = await page.evaluate(async () => {
    const all = (altitude) => stage.around.flatMap((direction) => stage.picture(direction, altitude));
    const grain = (levels) => stage.gap(levels.slice(1), levels);
    const blurred = grain(all(0.2));
    await stage.planet.whenLoaded();
    const gain = grain(all(0.2)) / blurred;
    const before = all(0.001);
    const still = stage.gap(before, all(0.001));
    stage.planet.time = 5;
    return { gain, still, moved: stage.gap(before, all(0.001)) };
  });
  expect(gain).toBeGreaterThan(1.5);
  expect(still).toBe(0);
  expect(moved).toBeGreaterThan(0.5);
}, 120_000);
