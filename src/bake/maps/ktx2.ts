/**
 * KTX2 files with every mip level, as UASTC under Zstandard, which GPUs hold at one byte a texel. The same texels
 * give the same bytes. The encoder takes only so many texels at once, so each level goes through it in strips:
 * blocks lie row by row and face by face, so joining is concatenation. A level is then compressed as one Zstandard
 * frame, since some readers, Bevy among them, stop after the first.
 */
import { compress, decompress, init } from '@bokuweb/zstd-wasm';
import { KHR_SUPERCOMPRESSION_ZSTD, type KTX2Container, type KTX2Level, read, write } from 'ktx-parse';
import { createMemory } from '../../graph/wasm-memory.js';
import { type Basis, loadBasis } from './ktx2-basis.js';
import { shrink } from './shrink.js';

/** Keeps the encoder's memory to a few tens of megabytes. */
const STRIP_TEXELS = 1 << 20;
/** The default effort takes thirteen times as long. */
const FASTEST = 0;
const RAW_RGBA = 0;
const HEADER_BYTES = 4096;
/** A face takes Basis Universal's own level. A cube is compressed on one thread, four times as fast for 5% more. */
const ZSTD_LEVEL = { face: 6, cube: 3 };
const ZSTD_OWN_BYTES = 32e6;

let zstdStarted: Promise<void> | undefined;

/**
 * Readies this thread to compress levels of so many texels, at a byte each. The library does not notice when its
 * memory fails to fit or to grow, so one of ours tries first, with room for a level, its result and the tables.
 * Only this may call the library's `init`, since a second call leaves it writing to one memory and reading another.
 */
export function startZstd(texels: number): Promise<void> {
  createMemory(2 * texels + ZSTD_OWN_BYTES);
  zstdStarted ??= init();
  return zstdStarted;
}

function toRgba(texels: Uint8Array, channels: number): Uint8Array {
  const rgba = new Uint8Array((4 * texels.length) / channels).fill(255);
  const step = channels === 1 ? 0 : 1;
  for (let from = 0, to = 0; from < texels.length; from += channels, to += 4) {
    rgba[to] = texels[from];
    rgba[to + 1] = texels[from + step];
    rgba[to + 2] = texels[from + 2 * step];
  }
  return rgba;
}

function encodeStrip(basis: Basis, rgba: Uint8Array, width: number, isSrgb: boolean): KTX2Container {
  const encoder = new basis.BasisEncoder();
  try {
    encoder.setStatusOutput(false);
    encoder.setCreateKTX2File(true);
    encoder.setUASTC(true);
    encoder.setPackUASTCFlags(FASTEST);
    encoder.setKTX2UASTCSupercompression(false);
    encoder.setSRGBOptions(isSrgb);
    encoder.setMipGen(false);
    encoder.setSliceSourceImage(0, rgba, width, rgba.length / 4 / width, RAW_RGBA);
    const file = new Uint8Array(rgba.length / 2 + HEADER_BYTES);
    const length = encoder.encode(file);
    if (length === 0) throw new Error(`the KTX2 encoder failed on an image ${width} wide`);
    return read(file.slice(0, length));
  } finally {
    encoder.delete();
  }
}

function toLevel(blocks: Uint8Array[], zstdLevel: number): KTX2Level {
  const joined = Buffer.concat(blocks);
  return { levelData: compress(joined, zstdLevel) as Uint8Array<ArrayBuffer>, uncompressedByteLength: joined.length };
}

/** The encoder pads its keys with a nameless one, and ktx-parse would name itself in place of the encoder. */
function toFile(container: KTX2Container): Uint8Array {
  const keyValue = { KTXwriter: container.keyValue.KTXwriter };
  return write({ ...container, keyValue, supercompressionScheme: KHR_SUPERCOMPRESSION_ZSTD }, { keepWriter: true });
}

/** One square image, of 8-bit grey or RGB texels from the top left, as a 2D texture. `size` is a power of two. */
export async function encodeKtx2Face(texels: Uint8Array, size: number, isSrgb: boolean): Promise<Uint8Array> {
  const basis = await loadBasis();
  await startZstd(size * size);
  const channels = texels.length / size / size;
  const stripBytes = channels * STRIP_TEXELS;
  const stripsByLevel: KTX2Container[][] = [];
  for (let [image, width] = [texels, size]; width >= 1; width /= 2) {
    if (width < size) image = shrink(image, { width: 2 * width, channels, block: 2, isSrgb });
    const strips: KTX2Container[] = [];
    for (let start = 0; start < image.length; start += stripBytes) {
      strips.push(encodeStrip(basis, toRgba(image.subarray(start, start + stripBytes), channels), width, isSrgb));
    }
    stripsByLevel.push(strips);
  }
  const levels = stripsByLevel.map((strips) =>
    toLevel(
      strips.map((strip) => strip.levels[0].levelData),
      ZSTD_LEVEL.face,
    ),
  );
  return toFile({ ...stripsByLevel[0][0], pixelHeight: size, levelCount: levels.length, levels });
}

/** Six files from `encodeKtx2Face`, in the order px, nx, py, ny, pz, nz, as one cube texture. */
export async function joinKtx2Cube(files: readonly Uint8Array[]): Promise<Uint8Array> {
  const faces = files.map((file) => read(file));
  await startZstd(faces.length * faces[0].pixelWidth * faces[0].pixelHeight);
  const levels = faces[0].levels.map((_, level) =>
    toLevel(
      faces.map((face) => decompress(face.levels[level].levelData)),
      ZSTD_LEVEL.cube,
    ),
  );
  return toFile({ ...faces[0], faceCount: faces.length, levels });
}
