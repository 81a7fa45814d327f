/** `npm run docs:guides`: bakes the planets of sketches.md, features.md and maps.md, and pictures them. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp, { type Sharp } from 'sharp';
import { bake, exportWorld, preview, type RenderOptions, render } from '../src/index.js';

const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
const save = (picture: Sharp, name: string) =>
  picture.jpeg({ quality: 86, mozjpeg: true }).toFile(pathOf(`pictures/${name}.jpg`));

const out = mkdtempSync(join(tmpdir(), 'planetgen-guides-'));
const scratch = join(out, 'picture.png');

async function draw(options: Omit<RenderOptions, 'out'>): Promise<Buffer> {
  await render({ ...options, out: scratch });
  return readFileSync(scratch);
}

async function pictureSketch(): Promise<void> {
  const sketch = pathOf('pictures/sketch.png');
  const { panels } = await preview({ sketch, panelSize: 600, out: scratch });
  const [{ left, top, width, height }] = panels.filter(({ name }) => name === 'map');
  await save(sharp(readFileSync(scratch)).extract({ left, top, width, height }), 'sketch-map');

  const [, written] = /\/\/ aldmark.json([^`]+)/.exec(readFileSync(pathOf('sketches.md'), 'utf8')) ?? [];
  const { folder } = await bake({ preset: JSON.parse(written), sketch, out });
  await save(sharp(await draw({ world: folder, at: [8, 10], size: [1200, 800] })), 'sketch-planet');
}

/** On seed 42, each with room about it. */
const KINDS = [
  { kind: 'land', at: [-20, -35], radiusKm: 500 },
  { kind: 'sea', at: [-45, 12], radiusKm: 450 },
  {
    kind: 'range',
    at: [4, 142],
    path: [
      [1, 134],
      [4, 142],
      [9, 148],
    ],
    radiusKm: 250,
  },
  { kind: 'volcano', at: [-12, 60], radiusKm: 400 },
  { kind: 'crater', at: [-48, 125], radiusKm: 400 },
  {
    kind: 'canyon',
    at: [-25, -93],
    path: [
      [-23, -99],
      [-25, -93],
      [-23, -87],
    ],
    radiusKm: 130,
  },
  { kind: 'flat', at: [-30, -2], radiusKm: 350 },
  { kind: 'rain', at: [-15, -80], radiusKm: 450 },
] as const;
const [TILE, COLUMNS] = [300, 4];

async function pictureKinds(): Promise<void> {
  const features = KINDS.map(({ at, ...rest }) => ('path' in rest ? rest : { ...rest, at }));
  const { folder } = await bake({ preset: { extends: 'pelagia', clouds: null, features }, out, name: 'kinds' });
  const tiles = [];
  for (const [index, { kind, at }] of KINDS.entries()) {
    const place = { left: TILE * (index % COLUMNS), top: TILE * Math.floor(index / COLUMNS) };
    const input = await draw({
      world: folder,
      at,
      sun: [at[0] / 2, at[1] - 42],
      altitudeKm: 2600,
      tilt: 0,
      size: TILE,
    });
    const label = `<svg width="${TILE}" height="30"><text x="8" y="22" font-family="sans-serif" font-size="18" fill="#fff" stroke="#000" stroke-width="3" paint-order="stroke">${kind}</text></svg>`;
    tiles.push({ input, ...place }, { input: Buffer.from(label), ...place });
  }
  const size = { width: TILE * COLUMNS, height: (TILE * KINDS.length) / COLUMNS };
  await save(sharp({ create: { ...size, channels: 3, background: '#000' } }).composite(tiles), 'features');
}

const ATLASES = [
  ['natural', 'robinson'],
  ['relief', 'equal-earth'],
  ['climate', 'robinson'],
  ['plates', 'equirectangular'],
] as const;
const PAGE = { width: 900, height: 610 };

async function pictureAtlases(): Promise<void> {
  const { folder: world } = await bake({ size: 16, out });
  const pages = [];
  for (const [index, [theme, projection]] of ATLASES.entries()) {
    const { folder } = await exportWorld({ world, theme, projection, size: 2 * PAGE.width });
    const input = await sharp(join(folder, 'atlas.png')).resize(PAGE.width).toBuffer();
    pages.push({ input, left: PAGE.width * (index % 2), top: PAGE.height * (index >> 1) });
  }
  const size = { width: 2 * PAGE.width, height: 2 * PAGE.height };
  await save(sharp({ create: { ...size, channels: 3, background: '#f9f8f3' } }).composite(pages), 'atlas');
}

try {
  await pictureAtlases();
  await pictureSketch();
  await pictureKinds();
} finally {
  rmSync(out, { recursive: true });
}
