/** The task that makes maps: a band of a face's rows is evaluated and compressed while it is still near the core. */
import type { Storage } from '../../format/channels.js';
import type { KeyedKernel } from '../kernel-cache.js';
import { compressBand, type PngBand } from './png-bands.js';
import { shrink } from './shrink.js';
import { BYTES_PER_TEXEL } from './storage.js';
import { type Band, evaluateTile, tilesOf } from './tile.js';

export interface BandMap {
  name: string;
  storage: Storage;
  isSrgb: boolean;
  /** Whether the band is wanted back as part of a PNG. */
  isPng: boolean;
  /** Whole faces, of this size or smaller, to take the band's rows. */
  copies: { size: number; texels: SharedArrayBuffer }[];
}

export interface BandTask {
  band: Band;
  /** `field` has an output for each map but `normal`. */
  kernels: { field: KeyedKernel; normal?: KeyedKernel };
  maps: BandMap[];
}

export interface BakedBand {
  /** By map. */
  pngs: (PngBand | null)[];
  evaluateSeconds: number;
  encodeSeconds: number[];
}

/** Kept between tasks, because fresh pages cost as much as filtering them. */
let memory = new ArrayBuffer(0);

function carve(lengths: number[]): Uint8Array[] {
  const total = lengths.reduce((sum, length) => sum + length);
  if (memory.byteLength < total) memory = new ArrayBuffer(total);
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return new Uint8Array(memory, end - length, length);
  });
}

export function bakeBand({ band, kernels, maps }: BandTask): BakedBand {
  const { size, top, height } = band;
  const texels = carve(maps.map((map) => BYTES_PER_TEXEL[map.storage] * size * height));
  let last = performance.now();
  const lap = (): number => {
    const before = last;
    last = performance.now();
    return (last - before) / 1000;
  };

  const targets = maps.map(({ name, storage }, index) => ({ name, storage, texels: texels[index] }));
  for (const tile of tilesOf(band)) evaluateTile(tile, kernels, targets);
  const baked: BakedBand = { pngs: [], evaluateSeconds: lap(), encodeSeconds: [] };

  for (const [index, { storage, isSrgb, isPng, copies }] of maps.entries()) {
    const channels = BYTES_PER_TEXEL[storage];
    for (const copy of copies) {
      const block = size / copy.size;
      const rows = block === 1 ? texels[index] : shrink(texels[index], { width: size, channels, block, isSrgb });
      new Uint8Array(copy.texels).set(rows, (channels * copy.size * top) / block);
    }
    baked.pngs.push(isPng ? compressBand(texels[index], size, storage) : null);
    baked.encodeSeconds.push(lap());
  }
  return baked;
}
