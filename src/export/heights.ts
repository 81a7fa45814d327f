/** Height is evaluated once as floats in metres; the 16-bit files are rounded from that. */
import { appendFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { HEIGHT_STEPS, HEIGHT_ZERO } from '../bake/maps/quantise.js';
import { retry } from '../files/system-error.js';
import { type BandBuffer, readRows, writeBlock } from './charts/band-buffer.js';
import type { HeightFormat } from './defaults.js';
import type { ExportJob } from './job.js';
import type { ExportedHeight } from './record.js';

const EXTENSIONS: Record<HeightFormat, string> = { png: 'png', raw: 'raw', tiff: 'tif' };

export const heightFile = (format: HeightFormat, suffix: string): string => `height${suffix}.${EXTENSIONS[format]}`;

const WHITE = 65535;
const BLOCK_ROWS = 64;
/** So that level ground still has a range for an engine to scale by. */
const LEAST_RANGE_M = 1;

/** A stored `v` means `(v - zero) * stepM`. `zero` is whole, so rounding never moves a coast. */
export interface HeightScale {
  zero: number;
  stepM: number;
}

/** The baked height map's. */
export const worldScale = (peakM: number): HeightScale => ({ zero: HEIGHT_ZERO, stepM: peakM / HEIGHT_STEPS });

async function* blocksOf(job: ExportJob, bandBuffer: BandBuffer): AsyncGenerator<[top: number, metres: Float32Array]> {
  for (let top = 0; top < bandBuffer.height; top += BLOCK_ROWS) {
    await setImmediate();
    job.signal.throwIfAborted();
    yield [top, new Float32Array(readRows(bandBuffer, top, Math.min(BLOCK_ROWS, bandBuffer.height - top)))];
  }
}

/** Spends all 16 bits on the heights that occur. */
export async function fittedScale(job: ExportJob, bandBuffers: BandBuffer[]): Promise<HeightScale> {
  let [lowM, highM] = [Infinity, -Infinity];
  for (const bandBuffer of bandBuffers) {
    for await (const [, metres] of blocksOf(job, bandBuffer)) {
      lowM = metres.reduce((low, value) => Math.min(low, value), lowM);
      highM = metres.reduce((high, value) => Math.max(high, value), highM);
    }
  }
  const stepM = Math.max(highM - lowM, LEAST_RANGE_M) / (WHITE - 1);
  return { zero: Math.ceil(-lowM / stepM), stepM };
}

function quantise(metres: Float32Array, { zero, stepM }: HeightScale): Uint8Array {
  const words = new Uint16Array(metres.length);
  for (let i = 0; i < words.length; i++) {
    const steps = metres[i] && Math.sign(metres[i]) * Math.max(1, Math.round(Math.abs(metres[i]) / stepM));
    words[i] = Math.min(WHITE, Math.max(0, zero + steps));
  }
  return new Uint8Array(words.buffer);
}

/** Uses up the band buffer. */
export async function writeHeights(
  job: ExportJob,
  bandBuffer: BandBuffer,
  formats: HeightFormat[],
  scale: HeightScale,
  suffix: string,
): Promise<ExportedHeight> {
  const png = formats.includes('png') && job.createBandBuffer(bandBuffer, { channels: 1, bytes: 2 });
  if (png || formats.includes('raw')) {
    for await (const [top, metres] of blocksOf(job, bandBuffer)) {
      const bytes = quantise(metres, scale);
      if (png) writeBlock(png, 0, top, metres.length / bandBuffer.width, bytes);
      if (formats.includes('raw')) await appendFile(join(job.folder, heightFile('raw', suffix)), bytes);
    }
  }
  await retry(() =>
    formats.includes('tiff')
      ? rename(bandBuffer.file, join(job.folder, heightFile('tiff', suffix)))
      : rm(bandBuffer.file),
  );
  if (png) await job.writePng(png, heightFile('png', suffix));
  return {
    files: Object.fromEntries(formats.map((format) => [format, heightFile(format, suffix)])),
    minM: 0 - scale.zero * scale.stepM,
    maxM: (WHITE - scale.zero) * scale.stepM,
  };
}
