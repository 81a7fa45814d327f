/**
 * KTX2 files with every mip level, as UASTC under Zstandard, which GPUs hold at one byte a texel. The same texels
 * give the same bytes. The encoder takes only so many texels at once, so each level goes through it in strips:
 * blocks lie row by row and face by face, and Zstandard frames may follow one another, so joining is concatenation.
 */
import { type KTX2Container, type KTX2Level, read, write } from 'ktx-parse';
import { type Basis, loadBasis } from './ktx2-basis.js';
import { shrink } from './shrink.js';

/** Keeps the encoder's memory to a few tens of megabytes. */
const STRIP_TEXELS = 1 << 20;
/** The default effort takes thirteen times as long. */
const FASTEST = 0;
const RAW_RGBA = 0;
const HEADER_BYTES = 4096;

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
    encoder.setKTX2UASTCSupercompression(true);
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

const joinLevels = (parts: KTX2Level[]): KTX2Level => ({
  levelData: Buffer.concat(parts.map(({ levelData }) => levelData)),
  uncompressedByteLength: parts.reduce((sum, part) => sum + part.uncompressedByteLength, 0),
});

/** ktx-parse would otherwise name itself in place of the encoder. */
const toFile = (container: KTX2Container): Uint8Array => write(container, { keepWriter: true });

/** One square image, of 8-bit grey or RGB texels from the top left, as a 2D texture. `size` is a power of two. */
export async function encodeKtx2Face(texels: Uint8Array, size: number, isSrgb: boolean): Promise<Uint8Array> {
  const basis = await loadBasis();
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
  const levels = stripsByLevel.map((strips) => joinLevels(strips.map((strip) => strip.levels[0])));
  return toFile({ ...stripsByLevel[0][0], pixelHeight: size, levelCount: levels.length, levels });
}

/** Six files from `encodeKtx2Face`, in the order px, nx, py, ny, pz, nz, as one cube texture. */
export function joinKtx2Cube(files: readonly Uint8Array[]): Uint8Array {
  const faces = files.map((file) => read(file));
  const levels = faces[0].levels.map((_, level) => joinLevels(faces.map((face) => face.levels[level])));
  return toFile({ ...faces[0], faceCount: faces.length, levels });
}
