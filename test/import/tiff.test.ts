import { statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { compress } from '@bokuweb/zstd-wasm';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { startZstd } from '../../src/bake/maps/ktx2.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import { scratch } from '../scratch.js';
import { geoKeys, inDegrees, paint, writePng, writeTiff } from './images.js';
import { bytes, heightRange, metres, PEAK, preset, read, WIDTH, worstGap } from './read.js';

const HEIGHT = WIDTH / 2;
const PIXEL = 360 / WIDTH;
const tiff = (samples, form = {}, width = WIDTH) => writeTiff(join(scratch(), 'a.tif'), width, samples, form);
const tagged = (tags, heights = metres, width = WIDTH) => ({
  heightmap: tiff(Float32Array.from(heights), { tags }, width),
});
const expected = () => read(tagged({}));
const rearranged = (from, width = WIDTH, height = HEIGHT) =>
  Array.from({ length: width * height }, (_, at) => {
    const [column, row] = from(at % width, Math.floor(at / width));
    return metres[row * WIDTH + column];
  });
const item = (name, value) => `<Item name="${name}" sample="0" role="${name.toLowerCase()}">${value}</Item>`;
const metadata = (...items) => ({ 42112: `<GDALMetadata>${items.join('')}</GDALMetadata>` });

test('every sample type, byte order and predictor gives the same heights, in one channel or three', async () => {
  const right = await expected();
  for (const type of [Int16Array, Int32Array, Float32Array, Float64Array]) {
    for (const predictor of [undefined, 1, 2, ...(type.name.startsWith('F') ? [3] : [])]) {
      for (const [isBigEndian, channels] of [
        [false, 1],
        [true, 1],
        [true, 3],
      ] as const) {
        const samples = type.from(metres.flatMap((height) => Array(channels).fill(height)));
        const form = { predictor, isBigEndian, channels, rowsPerStrip: 5 };
        expect(await read({ heightmap: tiff(samples, form) }), `${type.name} ${JSON.stringify(form)}`).toEqual(right);
      }
    }
  }
});

test('half floats are read', async () => {
  const halfOf = (value) => {
    const [bits] = new Uint32Array(Float32Array.of(value).buffer);
    return ((bits >>> 16) & 0x8000) | ((((bits >>> 23) & 255) - 112) << 10) | ((bits >>> 13) & 1023);
  };
  expect(await read({ heightmap: tiff(Uint16Array.from(metres, halfOf), { tags: { 339: 3 } }) })).toEqual(
    await expected(),
  );
});

test.each([
  { compression: 'lzw' },
  { compression: 'lzw', predictor: 'none' },
  { compression: 'lzw', tile: true, tileWidth: 48, tileHeight: 80 },
  { compression: 'deflate', bigtiff: true },
  { compression: 'packbits' },
])("libtiff's %j is decoded exactly", async (form) => {
  // Noise fills LZW's table many times over, and the flat part makes its longest codes.
  const words = paint(512, (x, y) => (y > 0.5 ? 30_000 : Math.floor(32_768 + 30_000 * Math.sin(1e5 * x * y))));
  const heightmap = join(scratch(), 'a.tif');
  await sharp(Uint16Array.from(words), { raw: { width: 512, height: 256, channels: 1 } })
    .toColourspace('grey16')
    .tiff(form)
    .toFile(heightmap);
  const png = writePng(join(scratch(), 'a.png'), 512, words, { bits: 16 });
  const [ours, theirs] = [await read({ heightmap, heightRange }), await read({ heightmap: png, heightRange })];
  expect(ours.values).toEqual(theirs.values);
});

test('a Zstandard strip is read', async () => {
  await startZstd(2 * metres.length);
  const packed = compress(new Uint8Array(Int16Array.from(metres).buffer));
  const tags = { 256: WIDTH, 257: HEIGHT, 258: 16, 259: 50000, 278: HEIGHT, 339: 2 };
  expect(await read({ heightmap: tiff(Uint8Array.from(packed), { tags }, packed.length) })).toEqual(await expected());
});

test.each([
  { compression: 'ccittfax4', bitdepth: 1 },
  { compression: 'lzw', bitdepth: 1, predictor: 'none', miniswhite: true },
  { compression: 'webp' },
  { compression: 'jpeg' },
])('a mask saved as %j keeps its coasts', async (form) => {
  const landMask = join(scratch(), 'a.tif');
  const paints = Uint8Array.from(metres, (height) => (height > 0 ? 255 : 0));
  await sharp(paints, { raw: { width: WIDTH, height: HEIGHT, channels: 1 } })
    .toColourspace(form.bitdepth ? 'b-w' : 'srgb')
    .tiff(form)
    .toFile(landMask);
  const { values } = await read({ landMask });
  expect(values.filter((value, at) => value > 0 !== metres[at] > 0).length).toBeLessThan(10);
});

test('a palette is looked up', async () => {
  const greys = Array.from({ length: 256 }, (_, entry) => 257 * (255 - entry));
  const tags = { 262: 3, 320: [...greys, ...greys, ...greys] };
  const { values } = await read({
    heightmap: tiff(
      Uint8Array.from(bytes, (level) => 255 - level),
      { tags },
    ),
    heightRange,
  });
  expect(values).toEqual((await expected()).values);
});

test('the declared scale, offset and unit are applied, and --height-unit overrules the unit', async () => {
  const right = (await expected()).values;
  const forms = [
    tagged(
      metadata(item('SCALE', 0.5), item('OFFSET', -1000)),
      metres.map((m) => 2 * (m + 1000)),
    ),
    tagged(
      metadata(item('UNITTYPE', 'foot')),
      metres.map((m) => m / 0.3048),
    ),
    tagged(
      { ...inDegrees(-180, 90, PIXEL, { 4096: 5773 }), 33550: [PIXEL, PIXEL, 4] },
      metres.map((m) => m / 4),
    ),
    {
      ...tagged(
        metadata(item('UNITTYPE', 'm')),
        metres.map((m) => m / 1000),
      ),
      heightUnit: 'km',
    },
  ];
  for (const form of forms) {
    const { values, warnings } = await read(form);
    expect(worstGap(values, right)).toBeLessThan(1e-5);
    expect(warnings).toEqual([]);
  }
  const radii = await read(tagged(metadata(item('OFFSET', 1737400))));
  expect(radii).toEqual({ values: right, warnings: [expect.stringMatching(/radius/)] });
});

test('the declared no-data value is a hole or a sea, whatever it is and whatever lies near it', async () => {
  const summit = metres.indexOf(Math.max(...metres));
  const holed = (heights, noData) => heights.map((m, at) => (at === summit || at === summit + 1 ? noData : m));
  const trench = metres.with(40 * WIDTH, -10_900);
  const filled = await read(tagged({ 42113: '-9999' }, holed(trench, -9999)));
  expect(filled.values[summit] * PEAK).toBeGreaterThan(metres[summit] - 400);

  const landOnly = metres.map((m) => (m > 0 ? m : 32767));
  const { values } = await read(tagged({ 42113: '32767' }, holed(landOnly, 32767)));
  const band = (list) => list.slice(12 * WIDTH, 52 * WIDTH).map(Math.sign);
  expect(band(values)).toEqual(band(metres));
});

const RADIUS = 3396190;
const METRES_PER_PIXEL = (2 * Math.PI * RADIUS) / WIDTH;
test.each([
  ['from 0 to 360', inDegrees(0, 90, PIXEL), rearranged((x, y) => [(x + HEIGHT) % WIDTH, y])],
  ['by the centres of its pixels', inDegrees(PIXEL / 2 - 180, 90 - PIXEL / 2, PIXEL, { 1025: 2 }), metres],
  ['by a tie point in its middle', { ...inDegrees(0, 0, PIXEL), 33922: [HEIGHT, HEIGHT / 2, 0, 0, 0, 0] }, metres],
  [
    'south up and east to west, by a matrix',
    { 34264: [-PIXEL, 0, 0, 180, 0, PIXEL, 0, -90, 0, 0, 0, 0, 0, 0, 0, 1], ...geoKeys({ 1024: 2 }) },
    metres.toReversed(),
  ],
  ['upside down, by its orientation', { 274: 3 }, metres.toReversed()],
  [
    'in equirectangular metres about longitude 180',
    {
      33550: [METRES_PER_PIXEL, METRES_PER_PIXEL, 0],
      33922: [0, 0, 0, -Math.PI * RADIUS, (Math.PI * RADIUS) / 2, 0],
      ...geoKeys({ 1024: 1, 2057: [RADIUS], 3075: 17, 3088: [180] }),
    },
    rearranged((x, y) => [(x + HEIGHT) % WIDTH, y]),
  ],
])('a globe stored %s is the same globe', async (_, tags, heights) => {
  const { values, warnings } = await read(tagged(tags, heights));
  expect(worstGap(values, (await expected()).values)).toBeLessThan(40 / PEAK);
  expect(warnings).toEqual([]);
});

test('a globe on its side, or with nodes on the poles and the date line, lands in its place', async () => {
  const right = (await expected()).values;
  const sideways = rearranged((x, y) => [WIDTH - 1 - y, x], HEIGHT, WIDTH);
  expect(worstGap((await read(tagged({ 274: 6 }, sideways, HEIGHT))).values, right)).toBeLessThan(41 / PEAK);

  const wave = (longitude, latitude) =>
    3000 + 2900 * Math.sin((longitude * Math.PI) / 60) * Math.cos((latitude * Math.PI) / 180);
  const nodes = Array.from({ length: 129 * 65 }, (_, at) =>
    wave((at % 129) * PIXEL, 90 - Math.floor(at / 129) * PIXEL),
  );
  const { values } = await read(tagged(inDegrees(0, 90, PIXEL, { 1025: 2 }), nodes, 129));
  const row = Array.from({ length: WIDTH }, (_, x) => wave((x + 0.5) * PIXEL - 180, 90 - 30.5 * PIXEL) / PEAK);
  expect(worstGap(values.slice(30 * WIDTH, 31 * WIDTH), row)).toBeLessThan(30 / PEAK);
});

test('what cannot be read is refused by name', async () => {
  const utm = {
    33550: [30, 30, 0],
    33922: [0, 0, 0, 5e5, 5e6, 0],
    ...geoKeys({ 1024: 1, 1026: 'UTM zone 32N', 3072: 32632 }),
  };
  const cut = tagged({}).heightmap;
  truncateSync(cut, statSync(cut).size - 100);
  for (const [options, message] of [
    [tagged(utm), /projection \(UTM zone 32N, EPSG:32632\).*gdalwarp/],
    [tagged({ ...utm, ...geoKeys({ 1024: 1, 3075: 24 }) }), /Sinusoidal/],
    [tagged({ 259: 34925 }), /compressed with LZMA/],
    [tagged({ 339: 6 }), /complex/],
    [tagged(inDegrees(0, 400, 1)), /off the globe/],
    [{ heightmap: cut }, /damaged or cut short/],
  ]) {
    await expect(read(options)).rejects.toThrow(message);
  }
  const warnings = [];
  const options = { ...tagged(utm), bounds: [9, 45, 29, 55], onWarning: (line) => warnings.push(line) };
  expect((await importTerrain(options, preset)).entry.boundsDeg).toEqual([9, 45, 29, 55]);
  expect(warnings[0]).toMatch(/only stretched/);
});
