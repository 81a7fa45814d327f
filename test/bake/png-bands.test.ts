import { constants, deflateRawSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { compressBand, encodePng, joinBands } from '../../src/bake/maps/png-bands.js';
import { BYTES_PER_TEXEL, rowWriter } from '../../src/bake/maps/storage.js';
import { Random } from '../../src/noise/random.js';

test('any bands of any bytes decode to themselves, with true checksums', () => {
  const image = fc.record({
    storage: fc.constantFrom('grey8', 'grey16', 'rgb8'),
    width: fc.constantFrom(4, 16, 2048),
    heights: fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 3 }),
    pattern: fc.uint8Array({ minLength: 1, maxLength: 97, size: 'max' }),
  });
  const property = fc.property(image, ({ storage, width, heights, pattern }) => {
    const rows = heights.map((height) => new Uint8Array(BYTES_PER_TEXEL[storage] * width * height));
    const texels = rows.map((bytes, band) => bytes.map((_, at) => pattern[(at + band) % pattern.length]));
    const expected = Buffer.concat(texels);
    const bands = texels.map((bytes) => compressBand(bytes, width, storage));
    const height = heights.reduce((sum, part) => sum + part);
    const file = joinBands(bands, width, height, storage);

    const { data } = decode(file, { checkCrc: true });
    expect(Buffer.from(data.buffer, data.byteOffset, data.byteLength).equals(expected)).toBe(true);
    const stream = [];
    for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at)) {
      if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
        stream.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    }
    // zlib refuses a stream whose Adler-32 is wrong.
    expect(inflateSync(Buffer.concat(stream))).toHaveLength(expected.length + height);
  });
  fc.assert(property, { seed: 8192, numRuns: 40 });
});

const decoded = (texels, width, storage) =>
  Buffer.from(decode(encodePng(texels, width, storage), { checkCrc: true }).data);

test('runs of any length, among bytes that differ by any amount, decode to themselves', () => {
  const byte = fc.oneof(fc.constantFrom(0, 1, 127, 128, 254, 255), fc.nat(255));
  const runs = fc.array(fc.tuple(byte, fc.oneof(fc.nat(12), fc.nat(1100))), {
    minLength: 1,
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(runs, fc.constantFrom(4, 20, 1024), (parts, width) => {
    const bytes = Buffer.concat(parts.map(([value, length]) => Buffer.alloc(length + 1, value)));
    const texels = Buffer.alloc(3 * width * Math.ceil(bytes.length / 3 / width), bytes);
    expect(decoded(texels, width, 'rgb8').equals(texels)).toBe(true);
  });
  fc.assert(property, { seed: 1951, numRuns: 150 });
});

test('bytes so rare that their codes must be cut short decode too, over several blocks, in about the size that zlib gives', () => {
  const random = new Random(1951);
  // Each step is half as common as the last, down to one in a million.
  const steps = Uint8Array.from(
    { length: 1 << 20 },
    () => Math.clz32(random.int32()) + (random.next() < 1e-4 ? 200 : 0),
  );
  let level = 0;
  const texels = Buffer.from(steps.map((step) => (level += step)));
  expect(decoded(texels, texels.length, 'grey8').equals(texels)).toBe(true);
  const theirs = deflateRawSync(steps, { strategy: constants.Z_RLE }).length;
  expect(encodePng(texels, texels.length, 'grey8').length).toBeLessThan(1.03 * theirs);
});

test.each(['grey8', 'grey16', 'rgb8'])(
  'a row of %s takes the low bytes of each word, and nothing beside it',
  (storage) => {
    const bytes = BYTES_PER_TEXEL[storage];
    const words = Int32Array.from({ length: 8 }, (_, at) => 0x03020100 + 0x04040404 * at);
    const texels = new Uint8Array(16 * bytes).fill(99);
    rowWriter(storage, words, texels)(4);
    const row = Array.from({ length: 8 * bytes }, (_, at) => 4 * Math.floor(at / bytes) + (at % bytes));
    expect([...texels]).toEqual([...Array(4 * bytes).fill(99), ...row, ...Array(4 * bytes).fill(99)]);
  },
);
