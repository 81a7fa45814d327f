import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serveWorlds, type ViewServer } from '../../src/cli/view-server.js';
import { Kernel } from '../../src/graph/kernel.js';
import { copyWorld, presetWorld, quickBake, sharedWorld, smallPelagia } from '../worlds.js';
import { addCamera } from './camera.js';
import { sharedChromium } from './chromium.js';
import { openStage, watchConsole } from './open-stage.js';

const VIEWED = ['pelagia', 'moon', 'ringed-giant'];
let out: string;
let server: ViewServer;
let browser: Browser;
let page: Page;
let problems: string[];

beforeAll(async () => {
  out = await mkdtemp(join(tmpdir(), 'planetgen-views-'));
  // A view surveys the field as finely as the maps, so the worlds that go through many views are small.
  const small = {
    pelagia: () => smallPelagia(),
    'ringed-giant': () => sharedWorld({ preset: 'ringed-giant', size: 64, without: ['meshes', 'preview'] }),
  };
  for (const preset of VIEWED) await copyWorld(small[preset]?.() ?? presetWorld(preset), join(out, preset));
  await quickBake({ preset: 'gas-giant', size: 32, out, name: 'bare', without: ['meshes', 'field', 'preview'] });
  server = await serveWorlds(out, 0);
  browser = await sharedChromium();
  page = await openStage(browser, server.url);
  await page.evaluate(addCamera);
  problems = watchConsole(page);
});

afterEach(() => expect(problems.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(out, { recursive: true, force: true });
});

const show = (name) => page.evaluate(async (name) => void (await stage.show(name, true)), name);
const set = (values) => page.evaluate((values) => void Object.assign(stage.planet, values), values);
const picture = (shot) => page.evaluate((shot) => stage.picture(shot), shot).then(JSON.parse);
const meanGap = (a, b) => a.reduce((sum, pixel, index) => sum + Math.abs(pixel[1] - b[index][1]), 0) / a.length;
const SIDES = [
  [2, 1.5, 3],
  [-2, -1.5, -3],
];

async function bothSides(view, size = 112) {
  await set({ view });
  return [...(await picture({ from: SIDES[0], size })), ...(await picture({ from: SIDES[1], size }))];
}

/** The difference view's colours: no red within 1e-4, yellow within 1e-2, and red beyond. */
async function parity() {
  const drawn = (await bothSides('difference', 80)).filter((pixel) => pixel.some(Boolean));
  expect(drawn.length).toBeGreaterThan(8000);
  const share = (holds) => drawn.filter(holds).length / drawn.length;
  return { close: share(([red]) => red === 0), far: share(([red, green]) => red > 0 && green === 0) };
}

describe('the difference view', () => {
  // graph/presets.test.ts holds every preset's GLSL to the same bound.
  test.each(VIEWED)('meets the parity bound on %s', async (name) => {
    await show(name);
    const { close, far } = await parity();
    expect(close).toBeGreaterThanOrEqual(0.999);
    expect(far).toBe(0);
  });

  test('shows a shader that is wrong', async () => {
    await show('moon');
    await page.evaluate(async () => {
      const shader = await stage.planet.assets.fieldShader();
      shader.glsl = `${shader.glsl.replace('void fieldElevation(', 'void fieldRight(')}
        void fieldElevation(float inputs[${shader.entry.inputs.length}], out float outputs[1]) {
          fieldRight(inputs, outputs);
          outputs[0] += inputs[1] > 0.0 ? 2e-4 : 2e-2;
        }`;
    });
    const { close, far } = await parity();
    expect(close).toBe(0);
    expect(far).toBeCloseTo(0.5, 1);
  });
});

test.each(['pelagia', 'ringed-giant'])(
  'every view of %s draws something of its own',
  async (name) => {
    await show(name);
    const { views, outputs } = await page.evaluate(() => ({
      views: stage.planet.views,
      outputs: stage.planet.manifest.field.outputs,
    }));
    const named = outputs.filter((output) => /^(cause|biome)\./.test(output));
    expect(views).toEqual(expect.arrayContaining(named.map((output) => output.replace(/\.[xyz]$/, ''))));

    const pictures = new Map();
    // The preset has none of these.
    const empty = name === 'ringed-giant' ? ['cause.festoons', 'cause.cirrus'] : [];
    for (const view of [null, ...views.filter((view) => !empty.includes(view))])
      pictures.set(view, await bothSides(view));
    const viewByPicture = new Map();
    for (const [view, pixels] of pictures) {
      expect.soft(viewByPicture.get(pixels.join()), `${view} is a copy`).toBeUndefined();
      viewByPicture.set(pixels.join(), view);
      // Black and one colour would be a blank disc.
      if (/^(cause|biome)/.test(view)) expect.soft(new Set(pixels.map(String)).size, view).toBeGreaterThan(2);
    }
    expect(await bothSides(null)).toEqual(pictures.get(null));
  },
  240_000,
);

test('the silhouette is black on white, and grows with exaggeration', async () => {
  await show('pelagia');
  const blackPixels = async (exaggeration) => {
    await set({ view: 'silhouette', exaggeration });
    const pixels = await picture({ from: [0, 0, 20], span: 2.4, size: 64 });
    expect(new Set(pixels.map(String))).toEqual(new Set(['0,0,0', '255,255,255']));
    const inside = pixels.filter((_, index) => Math.hypot((index % 64) - 31.5, (index >> 6) - 31.5) < 31);
    return inside.filter(([red]) => red === 0).length;
  };
  const round = await blackPixels(0);
  expect(round / (Math.PI * (64 / 2.4) * (64 / 2.4))).toBeCloseTo(1, 1);
  expect(await blackPixels(20)).toBeGreaterThan(round + 10);
});

test('a biome view shows what the field gives in Node, and the two heights look alike', async () => {
  const read = (path) => readFile(join(out, 'pelagia', path));
  const { field: entry } = JSON.parse(await read('manifest.json'));
  const data = Uint8Array.from(gunzipSync(await read(entry.data))).buffer;
  const field = await Kernel.create(entry, await read(entry.wasm), data);
  // Nodes of the survey, on every face, and more of them than one batch holds.
  const nodes = Array.from({ length: 1200 }, (_, n) => {
    const place = [n % 2 ? 1 : -1, ((n * 7) % 61) / 32 - 30 / 32, ((n * 11) % 59) / 32 - 29 / 32];
    return [0, 1, 2].map((axis) => place[(axis + n) % 3]);
  });
  const [water] = field.sample(nodes.flat(), ['biome.water'], Math.PI / 2 / 1024);
  await show('pelagia');
  await set({ view: 'biome.water' });
  const [wet, dry] = [(weight) => weight === 1, (weight) => weight === 0].map((holds) =>
    [...nodes.keys()].filter((n) => holds(water[n])).slice(-6),
  );
  expect(dry).toHaveLength(6);
  for (const n of [...wet, ...dry]) {
    const [[level]] = await picture({ from: nodes[n].map((value) => 3 * value), span: 0.01, size: 1 });
    expect(Math.abs(level - 255 * water[n])).toBeLessThan(8);
  }
  // One is interpolated between nodes and the other is not, so they are alike rather than equal.
  const [cpu, shader] = [await bothSides('cpuHeight'), await bothSides('shaderHeight')];
  expect(meanGap(cpu, shader)).toBeLessThan(meanGap(cpu, shader.toReversed()) / 4);
});

test("a legend's colours are the ones drawn", async () => {
  await show('pelagia');
  const keysOf = async (view) => {
    await set({ view });
    const { keys } = await page.evaluate(() => stage.planet.legend);
    return new Map(keys.map(({ color, label }) => [label, [...Buffer.from(color.slice(1), 'hex')]]));
  };
  const shareOf = (pixels, colors) =>
    pixels.filter((pixel) => colors.some((color) => color.every((level, i) => Math.abs(level - pixel[i]) <= 1)))
      .length / pixels.length;
  for (const [view, sea] of [
    ['biomes', 'water'],
    ['cause.koppen', 'none'],
    ['waterDepth', '0.35 to 0.7'],
  ]) {
    const keys = await keysOf(view);
    const drawn = (await bothSides(view, 32)).filter((pixel) => pixel.some(Boolean));
    expect(shareOf(drawn, [...keys.values()]), view).toBe(1);
    expect(shareOf(drawn, [keys.get(sea)]), view).toBeGreaterThan(0.2);
  }
  const koppen = await keysOf('cause.koppen');
  expect([koppen.get('Af tropical rainforest'), koppen.get('BWh hot desert')]).toEqual([
    [0, 0, 255],
    [255, 0, 0],
  ]);
  expect([...koppen.keys()].filter((label) => !/^[A-E]\w+ \w/.test(label))).toEqual(['none']);

  for (const view of ['cpuHeight', 'coastWidths']) {
    const stops = [...(await keysOf(view)).values()];
    const gradient = stops
      .slice(1)
      .flatMap((to, stop) =>
        Array.from({ length: 201 }, (_, step) =>
          to.map((level, i) => stops[stop][i] + ((level - stops[stop][i]) * step) / 200),
        ),
      );
    const drawn = [
      ...(await bothSides(view, 32)),
      ...(await picture({ from: [0, 0, 1.05], span: 0.05, at: [0, 0, 1], size: 16 })),
    ];
    // The shore is outlined.
    expect(
      shareOf(
        drawn.filter((pixel) => pixel.some(Boolean)),
        gradient,
      ),
      view,
    ).toBeGreaterThan(view === 'cpuHeight' ? 0.999 : 0.7);
  }
  await set({ view: null });
  expect(await page.evaluate(() => stage.planet.legend)).toBeNull();
});

test('a world without its field lists fewer views, and refuses others by name', async () => {
  await show('bare');
  await set({ view: 'albedo' });
  await expect(set({ view: 'cpuHeight' })).rejects.toThrow(/no view "cpuHeight"; use null or one of silhouette/);
  expect(await page.evaluate(() => stage.planet.view)).toBe('albedo');
});

test('the last of several quick choices wins, and views give their memory back', async () => {
  await show('ringed-giant');
  const memory = () => page.evaluate(() => ({ ...stage.renderer.info.memory }));
  await bothSides(null);
  const before = await memory();
  const bands = await bothSides('cause.bands');
  await bothSides('silhouette');
  await page.evaluate(() => {
    for (const view of ['cause.bands', 'cause.flow', null, 'cause.jets']) stage.planet.view = view;
  });
  expect(await bothSides('cause.bands')).toEqual(bands);
  await bothSides(null);
  expect(await memory()).toEqual(before);
});
