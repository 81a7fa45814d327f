/**
 * Decodes one strip or tile. geotiff's own decoders are used, except where they are several times slower than libtiff
 * (LZW, Deflate and the predictors) or wrong (LERC's missing samples, and a predictor in a big-endian file).
 */
/// <reference path="./lerc.d.ts" />
import { promisify } from 'node:util';
import { inflate } from 'node:zlib';
import { type GeoTIFFImage, getDecoder } from 'geotiff';
import type { StoredSamples } from '../image.js';
import { decodeLzw } from './lzw.js';
import { type RowShape, undoFloatPredictor, undoSamplePredictor } from './predictors.js';

type Unpack = (packed: ArrayBufferLike) => ArrayBufferLike | Promise<ArrayBufferLike>;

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
    toSamples: (block: ArrayBuffer): StoredSamples =>
      halves ? new Float32Array(new Uint16Array(block)).map((half) => halves[half]) : image.getArrayForSample(0, block),
  };
}
