import {
  KHR_DF_MODEL_UASTC,
  KHR_DF_TRANSFER_LINEAR,
  KHR_DF_TRANSFER_SRGB,
  KHR_SUPERCOMPRESSION_ZSTD,
  read,
} from 'ktx-parse';
import { expect, test } from 'vitest';
import { encodeKtx2Face, joinKtx2Cube } from '../../src/bake/maps/ktx2.js';
import { decodeKtx2 } from '../../src/bake/maps/ktx2-decode.js';

function paint(size, colorAt) {
  const channels = colorAt(0, 0).length;
  const texels = new Uint8Array(channels * size * size);
  for (let y = 0; y < size; y++) for (let x = 0; x < size; x++) texels.set(colorAt(x, y), channels * (y * size + x));
  return texels;
}

function largestGap({ size, texels }, colorAt) {
  let gap = 0;
  for (let texel = 0; texel < size * size; texel++) {
    const color = colorAt(texel % size, Math.floor(texel / size));
    for (let c = 0; c < 3; c++) gap = Math.max(gap, Math.abs(texels[4 * texel + c] - color[c]));
  }
  return gap;
}

/** Walks the blocks of the first Zstandard frame, as RFC 8878 lays them out, and returns where it ends. */
function firstFrameEnd(data) {
  const [flags, isOneSegment] = [data[4], (data[4] >> 5) & 1];
  let at = 6 - isOneSegment + [0, 1, 2, 4][flags & 3] + [isOneSegment, 2, 4, 8][flags >> 6];
  for (let isLast = 0; !isLast; ) {
    const header = Buffer.from(data.subarray(at, at + 3)).readUIntLE(0, 3);
    isLast = header & 1;
    at += 3 + (((header >> 1) & 3) === 1 ? 1 : header >> 3);
  }
  return at + (flags & 4);
}

function expectOneFrameALevel(file) {
  const { supercompressionScheme, levels } = read(file);
  expect(supercompressionScheme).toBe(KHR_SUPERCOMPRESSION_ZSTD);
  for (const { levelData } of levels) expect(firstFrameEnd(levelData)).toBe(levelData.length);
}

const ramps = (x, y) => [2 * x, 255 - 2 * y, 40];

test('a face comes back upright, with every mip, its colour space, and the same bytes each time', async () => {
  const texels = paint(64, ramps);
  const file = await encodeKtx2Face(texels, 64, true);
  const { pixelWidth, pixelHeight, faceCount, levels, dataFormatDescriptor } = read(file);
  expect([pixelWidth, pixelHeight, faceCount]).toEqual([64, 64, 1]);
  expect(levels.map((level) => level.uncompressedByteLength)).toEqual([4096, 1024, 256, 64, 16, 16, 16]);
  expect(dataFormatDescriptor).toMatchObject([
    { colorModel: KHR_DF_MODEL_UASTC, transferFunction: KHR_DF_TRANSFER_SRGB },
  ]);
  expect(largestGap(await decodeKtx2(file), ramps)).toBeLessThanOrEqual(6);
  expect(await encodeKtx2Face(texels, 64, true)).toEqual(file);
  const linear = read(await encodeKtx2Face(texels, 64, false));
  expect(linear.dataFormatDescriptor[0].transferFunction).toBe(KHR_DF_TRANSFER_LINEAR);
});

test.each([
  ['squares, for sRGB', true, 255 * Math.SQRT1_2],
  ['stored values, for data', false, 128],
])('the mips of a grey chequer average %s', async (_, isSrgb, grey) => {
  const file = await encodeKtx2Face(
    paint(16, (x, y) => [255 * ((x + y) % 2)]),
    16,
    isSrgb,
  );
  for (const size of [8, 1]) expect(largestGap(await decodeKtx2(file, size), () => [grey, grey, grey])).toBeLessThan(2);
});

test('a face too large for one strip is joined in order, as one frame', async () => {
  const tiles = (x, y) => [x >> 3, y >> 3, 90];
  const file = await encodeKtx2Face(paint(2048, tiles), 2048, false);
  expect(largestGap(await decodeKtx2(file), tiles)).toBeLessThan(2);
  expectOneFrameALevel(file);
});

test('a cube keeps its faces in order at every level, as one frame', async () => {
  const colors = [0, 1, 2, 3, 4, 5].map((face) => () => [40 * face, 200 - 30 * face, 7]);
  const cube = await joinKtx2Cube(
    await Promise.all(colors.map((color) => encodeKtx2Face(paint(16, color), 16, false))),
  );
  expectOneFrameALevel(cube);
  for (const [face, color] of colors.entries()) {
    for (const size of [16, 4, 1]) expect(largestGap(await decodeKtx2(cube, size, face), color)).toBeLessThan(2);
  }
});
