import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import { scratch } from '../scratch.js';
import { paint, writePng, writeTiff } from './images.js';

import { bytes, heightRange, metres, PEAK, read, WIDTH, worstGap } from './read.js';

const raw = { width: WIDTH, height: WIDTH / 2, channels: 1 } as const;

test('the same heights in every lossless form give the same elevations', async () => {
  const folder = scratch();
  const at = (name: string) => join(folder, name);
  const words = bytes.map((level) => 257 * level);
  const shuffled = Array.from({ length: 768 }, (_, index) => 255 - Math.floor(index / 3));
  const profiled = sharp(Uint8Array.from(bytes), { raw }).withIccProfile('srgb');
  await profiled.png().toFile(at('profile.png'));
  const ranged = [
    writePng(at('grey.png'), WIDTH, bytes),
    writePng(at('gamma.png'), WIDTH, bytes, { chunks: { gAMA: [0, 1, 134, 160] } }),
    writePng(at('grey16.png'), WIDTH, words, { bits: 16 }),
    writePng(
      at('alpha.png'),
      WIDTH,
      bytes.flatMap((v, i) => [v, i & 255]),
      { type: 'greyAlpha' },
    ),
    writePng(
      at('alpha16.png'),
      WIDTH,
      words.flatMap((v) => [v, 9]),
      { type: 'greyAlpha', bits: 16 },
    ),
    writePng(
      at('rgb.png'),
      WIDTH,
      bytes.flatMap((v) => [v, v, v]),
      { type: 'colour' },
    ),
    writePng(
      at('rgba16.png'),
      WIDTH,
      words.flatMap((v) => [v, v, v, 300]),
      { type: 'colourAlpha', bits: 16 },
    ),
    writePng(
      at('palette.png'),
      WIDTH,
      bytes.map((v) => 255 - v),
      { type: 'palette', chunks: { PLTE: shuffled } },
    ),
    at('profile.png'),
    writeTiff(at('u8.tif'), WIDTH, Uint8Array.from(bytes)),
    writeTiff(at('u16.tif'), WIDTH, Uint16Array.from(words)),
    writeTiff(
      at('ranged-i16.tif'),
      WIDTH,
      Int16Array.from(words, (v) => v - 32768),
    ),
  ].map((heightmap) => ({ heightmap, heightRange }));
  const inMetres = [Int16Array, Int32Array, Float32Array].map((type) => ({
    heightmap: writeTiff(at(`${type.name}.tif`), WIDTH, new type(metres)),
  }));
  const first = await read(ranged[0]);
  expect(first.warnings).toEqual([]);
  const equator = (list: number[]) => list.slice(16 * WIDTH, 48 * WIDTH);
  expect(
    worstGap(
      equator(first.values),
      equator(metres).map((m) => m / PEAK),
    ),
  ).toBeLessThan(20.01 / PEAK);
  for (const form of [...ranged, ...inMetres]) expect(await read(form), form.heightmap).toEqual(first);

  const unit = writeTiff(
    at('unit.tif'),
    WIDTH,
    Float32Array.from(bytes, (v) => v / 255),
  );
  expect(worstGap((await read({ heightmap: unit, heightRange })).values, first.values)).toBeLessThan(1e-6);
});

test('a JPEG is turned as its EXIF says, and a profile does not alter it', async () => {
  const folder = scratch();
  const expected = await read({ heightmap: writePng(join(folder, 'a.png'), WIDTH, bytes), heightRange });
  const heightmap = join(folder, 'turned.jpg');
  await sharp(Uint8Array.from(bytes), { raw })
    .rotate(270)
    .withMetadata({ orientation: 6 })
    .jpeg({ quality: 100 })
    .toFile(heightmap);
  expect(worstGap((await read({ heightmap, heightRange })).values, expected.values)).toBeLessThan(80 / PEAK);

  const orange = sharp({ create: { width: 16, height: 8, channels: 3, background: '#ff2000' } });
  const tagged = await orange.withIccProfile('p3').jpeg().toBuffer();
  writeFileSync(join(folder, 'tagged.jpg'), tagged);
  writeFileSync(join(folder, 'bare.jpg'), tagged.toString('latin1').replace('ICC_PROFILE', 'NOT_PROFILE'), 'latin1');
  const [withProfile, without] = ['tagged.jpg', 'bare.jpg'].map((name) =>
    read({ heightmap: join(folder, name), heightRange }),
  );
  expect((await withProfile).values).toEqual((await without).values);
});

test.each([Number.NaN, -3.4e38, -9999, -32768])('a void of %d is filled from the ground around it', async (noData) => {
  const folder = scratch();
  const holed = Float32Array.from(metres, (m, at) => (at % WIDTH < 4 && Math.abs(at / WIDTH - 30) < 3 ? noData : m));
  const whole = await read({ heightmap: writeTiff(join(folder, 'a.tif'), WIDTH, Float32Array.from(metres)) });
  const filled = await read({ heightmap: writeTiff(join(folder, 'b.tif'), WIDTH, holed) });
  expect(filled.warnings).toEqual([expect.stringMatching(/no data in .*filled/)]);
  expect(worstGap(filled.values, whole.values)).toBeLessThan(700 / PEAK);
});

test.each([0, Number.NaN])('a sea that is all %d gets a floor, and keeps its coasts', async (sea) => {
  const land = Float32Array.from(metres, (m) => (m > 0 ? m : sea));
  const { values, warnings } = await read({ heightmap: writeTiff(join(scratch(), 'a.tif'), WIDTH, land) });
  expect(warnings.at(-1)).toMatch(/flat sea/);
  expect(Math.min(...values)).toBeLessThan(-0.3);
  expect(values.slice(12 * WIDTH, 52 * WIDTH).map(Math.sign)).toEqual(
    metres.slice(12 * WIDTH, 52 * WIDTH).map(Math.sign),
  );
});

test('terraces become an even slope', async () => {
  const levels = paint(512, (_x, y) => Math.round(180 + 6 * Math.asin(y)));
  const { values } = await read({ heightmap: writePng(join(scratch(), 'a.png'), 512, levels), heightRange });
  const slope = (40 * 6 * Math.PI) / 256 / PEAK;
  for (let row = 60; row < 200; row++) {
    expect(Math.abs((values[row * 512] - values[(row + 1) * 512]) / slope - 1)).toBeLessThan(0.25);
  }
});

test('heights that do not suit the peak height draw a warning whose advice works', async () => {
  const heightmap = writePng(join(scratch(), 'a.png'), WIDTH, bytes);
  for (const [reach, problem] of [
    [20_000, /cut off/],
    [300, /lowland/],
  ] as const) {
    const options = { heightmap, heightRange: [-reach, reach] as const };
    const { warnings } = await read(options);
    expect(warnings).toEqual([expect.stringMatching(problem)]);
    const advised = await loadPreset('pelagia', ['radiusKm=6000', /--set (\S+)/.exec(warnings[0])[1]]);
    await importTerrain({ ...options, onWarning: (line) => expect.unreachable(line) }, advised);
  }
});

test('a mask means the same however it is painted', async () => {
  const at = (name: string) => join(scratch(), name);
  const isLand = metres.map((m) => m > 0);
  const noisy = at('noisy.jpg');
  await sharp(
    Uint8Array.from(isLand, (land) => (land ? 255 : 0)),
    { raw },
  )
    .jpeg({ quality: 30 })
    .toFile(noisy);
  const masks = [
    noisy,
    writePng(
      at('dim.png'),
      WIDTH,
      isLand.map((land) => (land ? 110 : 30)),
    ),
    writePng(
      at('cream.png'),
      WIDTH,
      isLand.flatMap((land) => (land ? [240, 230, 200] : [10, 20, 70])),
      { type: 'colour' },
    ),
    writePng(
      at('land-only.png'),
      WIDTH,
      isLand.flatMap((land) => [255, land ? 255 : 0]),
      { type: 'greyAlpha' },
    ),
    writePng(
      at('sea-only.png'),
      WIDTH,
      isLand.flatMap((land) => [0, land ? 0 : 255]),
      { type: 'greyAlpha' },
    ),
  ];
  for (const landMask of masks) {
    const { values } = await read({ landMask });
    expect(values.filter((value, pixel) => value > 0 !== isLand[pixel]).length, landMask).toBeLessThan(10);
  }
});
