/**
 * Decodes one strip or tile. geotiff's own decoders are used, except where they are several times slower than libtiff
 * (LZW, Deflate and the predictors) or wrong (LERC's missing samples, and a predictor in a big-endian file).
 */
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { type GeoTIFFImage, getDecoder } from 'geotiff';
import type { Samples } from '../image.js';
import { decodeLzw } from './lzw.js';

type Unpack = (packed: ArrayBufferLike) => ArrayBufferLike | Promise<ArrayBufferLike>;

/** Of a row of one block. */
type RowShape = Record<'samples' | 'bits' | 'stride', number>;

const [NONE, LZW, DEFLATE, OLD_DEFLATE, LERC, ZSTANDARD] = [1, 5, 8, 32946, 34887, 50000];
const [SAMPLE_PREDICTOR, FLOAT_PREDICTOR] = [2, 3];
const SWAPS = { 16: 'swap16', 32: 'swap32', 64: 'swap64' } as const;

const ownBuffer = ({ buffer, byteOffset, byteLength }: Uint8Array): ArrayBufferLike =>
  byteLength === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + byteLength);

async function unpackerFor(compression: number, image: GeoTIFFImage, shape: RowShape): Promise<Unpack> {
  const [tileWidth, tileHeight] = [image.getTileWidth(), image.getTileHeight()];
  const bytes = tileHeight * Math.ceil((shape.samples * shape.bits) / 8);
  if (compression === LZW) return (packed) => ownBuffer(decodeLzw(new Uint8Array(packed), bytes));
  if (compression === DEFLATE || compression === OLD_DEFLATE) {
    return async (packed) => ownBuffer(await promisify(inflate)(new Uint8Array(packed), { chunkSize: bytes + 64 }));
  }
  if (compression === LERC) {
    const { default: Lerc } = await import('lerc');
    const outer = [NONE, DEFLATE, ZSTANDARD][image.fileDirectory.getValue('LercParameters')?.[1] ?? 0];
    const unwrap = await unpackerFor(outer, image, shape);
    return async (packed) => {
      const { pixels, mask } = Lerc.decode(await unwrap(packed), { returnPixelInterleavedDims: true });
      for (let at = 0; mask && at < mask.length; at++) {
        if (!mask[at]) pixels[0].fill(Number.NaN, at * shape.stride, (at + 1) * shape.stride);
      }
      return pixels[0].buffer;
    };
  }
  const { planarConfiguration } = image;
  const parameters = { tileWidth, tileHeight, planarConfiguration, bitsPerSample: shape.bits, predictor: 1 };
  const decoder = await getDecoder(compression, parameters);
  return (packed) => decoder.decodeBlock(packed);
}

/** Each value was stored as its difference from the one a pixel before it in its row. */
function addUp(values: Uint8Array | Uint16Array | Uint32Array, perRow: number, stride: number): void {
  for (let start = 0; start < values.length; start += perRow) {
    for (let first = start; first < start + stride; first++) {
      for (let at = first, sum = 0; at < start + perRow; at += stride) values[at] = sum = (sum + values[at]) | 0;
    }
  }
}

function undoSamplePredictor(block: ArrayBufferLike, { samples, bits, stride }: RowShape): void {
  if (bits < 64) {
    addUp(
      bits === 8 ? new Uint8Array(block) : bits === 16 ? new Uint16Array(block) : new Uint32Array(block),
      samples,
      stride,
    );
    return;
  }
  const values = new BigUint64Array(block);
  for (let at = 0; at < values.length; at++) if (at % samples >= stride) values[at] += values[at - stride];
}

function joinBytes(bytes: Uint8Array, words: Int32Array): void {
  const count = words.length;
  for (let at = 0; at < count; at++) {
    words[at] = (bytes[at] << 24) | (bytes[count + at] << 16) | (bytes[2 * count + at] << 8) | bytes[3 * count + at];
  }
}

/** A row holds the highest byte of every sample, then the next, and so on, all as differences (TIFF Technical Note 3). */
function undoFloatPredictor(block: ArrayBufferLike, { samples, bits, stride }: RowShape): void {
  const size = bits / 8;
  const stored = new Uint8Array(samples * size);
  for (let start = 0; start < block.byteLength; start += stored.length) {
    const row = new Uint8Array(block, start, stored.length);
    stored.set(row);
    addUp(stored, stored.length, stride);
    if (size === 4) joinBytes(stored, new Int32Array(block, start, samples));
    else
      for (let at = 0; at < row.length; at++)
        row[at] = stored[(size - 1 - (at % size)) * samples + Math.floor(at / size)];
  }
}

/** The value of each 16-bit float, by its bits. */
function halfFloats(image: GeoTIFFImage): Float32Array {
  const bits = new DataView(Uint16Array.from({ length: 65536 }, (_, index) => index).buffer);
  const read = image.getReaderForSample(0);
  return Float32Array.from({ length: 65536 }, (_, index) => read.call(bits, 2 * index, true));
}

/** `decode` is for geotiff to call. It gives little-endian bytes, and `toSamples` takes what geotiff makes of them. */
export async function blockDecoder(image: GeoTIFFImage) {
  const { fileDirectory: tags } = image;
  const [compression, bits] = [tags.getValue('Compression') ?? NONE, image.getBitsPerSample()];
  const stride = image.planarConfiguration === 1 ? image.getSamplesPerPixel() : 1;
  const shape = { samples: image.getTileWidth() * stride, bits, stride };
  const predictor = [LZW, DEFLATE, OLD_DEFLATE, ZSTANDARD].includes(compression) && (await tags.loadValue('Predictor'));
  const unpack = await unpackerFor(compression, image, shape);
  const swap = !image.littleEndian && SWAPS[bits as keyof typeof SWAPS];
  const halves = bits === 16 && image.getSampleFormat() === 3 ? halfFloats(image) : undefined;
  return {
    async decode(packed: ArrayBufferLike): Promise<ArrayBuffer> {
      const block = await unpack(packed);
      if (predictor === FLOAT_PREDICTOR) undoFloatPredictor(block, shape);
      else if (swap) Buffer.from(block)[swap]();
      if (predictor === SAMPLE_PREDICTOR) undoSamplePredictor(block, shape);
      return block as ArrayBuffer;
    },
    toSamples: (block: ArrayBuffer): Samples =>
      halves ? new Float32Array(new Uint16Array(block)).map((half) => halves[half]) : image.getArrayForSample(0, block),
  };
}
