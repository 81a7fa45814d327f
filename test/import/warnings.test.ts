/** Files that can be read, but probably not as they were meant. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../scratch.js';
import { inDegrees, paint, writePng, writeTiff } from './images.js';
import { bytes, heightRange, metres, read, WIDTH } from './read.js';

const png = (samples, form = {}, width = WIDTH) => writePng(join(scratch(), 'a.png'), width, samples, form);
const tiff = (samples, form = {}) => writeTiff(join(scratch(), 'a.tif'), WIDTH, samples, form);

test('heights that were misunderstood draw one warning, which names the likeliest cause', async () => {
  const encoded = metres.flatMap((m) => [16, 8, 0].map((shift) => ((10 * (m + 10_000)) >> shift) & 255));
  const cases = [
    [{ heightmap: tiff(Float32Array.from(metres, (m) => m / 1000)) }, /add --height-unit km/],
    [{ heightmap: tiff(Float32Array.from(metres, (m) => (1.5 * m) / 0.3048)) }, /--height-unit ft/],
    [{ heightmap: tiff(Int16Array.from(metres)), heightRange }, /if they are metres, drop --height-range/],
    [
      {
        heightmap: png(
          metres.map((m) => m + 5100),
          { bits: 16 },
        ),
        heightRange: [-500, 4000],
      },
      /--height-range 0,65535/,
    ],
    [{ heightmap: png(encoded, { type: 'colour' }), heightRange }, /colours are not grey heights/],
    [
      { heightmap: tiff(Int16Array.from(metres.flatMap((m) => [m, 0, 9])), { channels: 3, tags: { 262: 1 } }) },
      /has 3 bands/,
    ],
    [{ heightmap: png(bytes), heightRange: [0, 5000] }, /no sea/],
    [
      { heightmap: tiff(Float32Array.from(metres), { tags: inDegrees(5, 45, 0.001) }) },
      /cliffs.*terrainAmplitude=0.001 /,
    ],
  ];
  for (const [options, message] of cases)
    expect((await read(options)).warnings).toEqual([expect.stringMatching(message)]);
});

test.each([5100, 4321])(
  'a sea painted a little above black is named, with a range that sinks it (%d)',
  async (high) => {
    const heightmap = png(bytes.map((level) => Math.max(2, 2 * (level - 128))));
    const { warnings } = await read({ heightmap, heightRange: [0, high] });
    const advised = /--height-range (\S+) sinks it/.exec(warnings.join())[1].split(',').map(Number);
    const { values } = await read({ heightmap, heightRange: advised });
    expect(values.slice(12 * WIDTH, 52 * WIDTH).map((value) => value > 0)).toEqual(
      bytes.slice(12 * WIDTH, 52 * WIDTH).map((level) => level > 129),
    );
    expect(Math.min(...values)).toBeLessThan(-0.3);
  },
);

test('a picture that is nearly 2:1 is the globe', async () => {
  const rows = Array.from({ length: 200 * 97 }, (_, at) => (at < 200 * 40 ? 200 + (at % 50) : 20 + (at % 60)));
  const { values, warnings } = await read({ heightmap: png(rows, { height: 97 }, 200), heightRange });
  expect([values[200 * 20] > 0, values[200 * 60] > 0, warnings]).toEqual([true, false, []]);
});

/** 0 at sea, and 1 or 2 on the two halves of the land. */
const PARTS = paint(WIDTH, (x, y, z) => (x + 0.3 * Math.sin(6 * y) > 0.5 ? 1 + Number(z > 0) : 0));
const painted = (...paints) => PARTS.flatMap((part) => paints[Math.min(part, paints.length - 1)]);
const rgba = (...paints) => png(painted(...paints), { type: 'colourAlpha' });
const [CLEAR, BLACK, WHITE] = [
  [0, 0, 0, 0],
  [0, 0, 0, 255],
  [255, 255, 255, 255],
];

test.each([
  ['bytes of 0 and 1', () => ({ landMask: tiff(Uint8Array.from(painted(0, 1))) })],
  ['0 and 255 in 16 bits', () => ({ landMask: png(painted(0, 255), { bits: 16 }) })],
  ['1 and no data', () => ({ landMask: tiff(Uint8Array.from(painted(255, 1)), { tags: { 42113: '255' } }) })],
  ['1 for water, inverted', () => ({ landMask: tiff(Int16Array.from(painted(1, 0))), invertMask: true })],
  ['a white sea, inverted', () => ({ landMask: rgba(WHITE, BLACK), invertMask: true })],
  ['a silhouette, inverted', () => ({ landMask: rgba(CLEAR, BLACK), invertMask: true })],
  ['two paints on a clear sea', () => ({ landMask: rgba(CLEAR, [20, 60, 25, 255], [230, 215, 160, 255]) })],
  ['an atlas', () => ({ landMask: rgba([170, 208, 240, 255], [90, 150, 80, 255]) }), /blue is read as sea/],
  ['ice and forest on navy', () => ({ landMask: rgba([5, 15, 50, 255], WHITE, [20, 45, 15, 255]) }), /blue is read/],
  ['yellow on red', () => ({ landMask: rgba([150, 0, 0, 255], [255, 230, 0, 255]) }), /only its brightness/],
])('a mask of %s gives its land', async (_, options, warning = undefined) => {
  const { values, warnings } = await read(options());
  expect(values.filter((value, at) => value > 0 !== PARTS[at] > 0).length).toBeLessThan(10);
  expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
});

test('a mask that is mostly white, or is heights, is read as ever, with a warning', async () => {
  const water = await read({ landMask: rgba(WHITE, BLACK) });
  expect(water.values.filter((value, at) => value > 0 === PARTS[at] > 0).length).toBeLessThan(10);
  expect(water.warnings).toEqual([expect.stringMatching(/7\d% land.*--invert-mask/)]);
  expect((await read({ landMask: png(bytes) })).warnings).toEqual([expect.stringMatching(/use --heightmap/)]);
});
