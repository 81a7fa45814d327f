import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { compressBand, joinBands } from '../../src/bake/maps/png-bands.js';
import { BYTES_PER_TEXEL } from '../../src/bake/maps/storage.js';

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
