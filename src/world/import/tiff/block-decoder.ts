/**
 * Decodes one strip or tile with geotiff's own decoders, except where those are several times slower than libtiff
 * (LZW and Deflate) or wrong (LERC's missing samples, and a predictor in a big-endian file).
 */
import { inflateSync } from 'node:zlib';
import { type BaseDecoder, type GeoTIFFImage, getDecoder } from 'geotiff';
import type { Samples } from '../image.js';

type Parameters = BaseDecoder['parameters'];
type Unpack = (packed: ArrayBufferLike) => ArrayBufferLike | Promise<ArrayBufferLike>;

const [NONE, LZW, DEFLATE, OLD_DEFLATE, LERC, ZSTANDARD] = [1, 5, 8, 32946, 34887, 50000];
const FLOAT_PREDICTOR = 3;

const ownBuffer = ({ buffer, byteOffset, byteLength }: Uint8Array): ArrayBufferLike =>
  byteLength === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + byteLength);

async function unpackerFor(compression: number, image: GeoTIFFImage, parameters: Parameters): Promise<Unpack> {
  const stride = image.planarConfiguration === 1 ? image.getSamplesPerPixel() : 1;
  const bytes = image.getTileHeight() * Math.ceil((image.getTileWidth() * stride * image.getBitsPerSample()) / 8);
  if (compression === DEFLATE || compression === OLD_DEFLATE) {
    return (packed) => ownBuffer(inflateSync(new Uint8Array(packed), { chunkSize: bytes + 64 }));
  }
  if (compression === LZW) {
    const { decompress } = await import('lzw-tiff-decoder');
    return async (packed) => ownBuffer(await decompress(new Uint8Array(packed), bytes));
  }
  if (compression === LERC) {
    const { default: Lerc } = await import('lerc');
    const outer = [NONE, DEFLATE, ZSTANDARD][image.fileDirectory.getValue('LercParameters')?.[1] ?? 0];
    const unwrap = await unpackerFor(outer, image, parameters);
    return async (packed) => {
      const { pixels, mask } = Lerc.decode(await unwrap(packed), { returnPixelInterleavedDims: true });
      const [samples] = pixels;
      for (let at = 0; mask && at < mask.length; at++) {
        if (!mask[at]) samples.fill(Number.NaN, at * stride, (at + 1) * stride);
      }
      return samples.buffer;
    };
  }
  const decoder = await getDecoder(compression, parameters);
  return (packed) => decoder.decodeBlock(packed);
}

/** The value of each 16-bit float, by its bits. */
function halfFloats(image: GeoTIFFImage): Float32Array {
  const bits = new DataView(Uint16Array.from({ length: 65536 }, (_, index) => index).buffer);
  const read = image.getReaderForSample(0);
  return Float32Array.from({ length: 65536 }, (_, index) => read.call(bits, 2 * index, true));
}

/** Its blocks come out in this machine's byte order, ready for `toSamples`. */
export async function blockDecoder(
  image: GeoTIFFImage,
): Promise<BaseDecoder & { toSamples(block: ArrayBuffer): Samples }> {
  const { fileDirectory: tags, planarConfiguration } = image;
  const [compression, bits] = [tags.getValue('Compression') ?? NONE, image.getBitsPerSample()];
  const parameters = {
    tileWidth: image.getTileWidth(),
    tileHeight: image.getTileHeight(),
    planarConfiguration,
    bitsPerSample: Array<number>(image.getSamplesPerPixel()).fill(bits),
    predictor: [NONE, LERC].includes(compression) ? 1 : ((await tags.loadValue('Predictor')) ?? 1),
  };
  const unpack = await unpackerFor(compression, image, parameters);
  const isSwapped = !image.littleEndian && parameters.predictor !== FLOAT_PREDICTOR;
  const swap = isSwapped && ({ 16: 'swap16', 32: 'swap32', 64: 'swap64' } as const)[bits];
  const halves = bits === 16 && image.getSampleFormat() === 3 ? halfFloats(image) : undefined;
  // The decoder of uncompressed blocks does nothing but undo the predictor after `decodeBlock`.
  return Object.assign(await getDecoder(NONE, parameters), {
    async decodeBlock(packed: ArrayBufferLike): Promise<ArrayBufferLike> {
      const block = await unpack(packed);
      if (swap) Buffer.from(block)[swap]();
      return block;
    },
    toSamples: (block: ArrayBuffer): Samples =>
      halves ? new Float32Array(new Uint16Array(block)).map((half) => halves[half]) : image.getArrayForSample(0, block),
  });
}
