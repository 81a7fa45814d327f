import { channelsWrittenBy } from '../format/channels.js';
import { DEFAULT_SEED } from '../recipe/seed.js';
import { usableCores, usableMemory } from './machine.js';

/** Where cores are many and memory is short, there is a thread for each this much. */
const BYTES_PER_THREAD = 250e6;
export const MAX_THREADS = 256;
/** In one run, before it is dealt into shards. */
export const MAX_WORLDS = 10_000;

export const BAKE_DEFAULTS = {
  preset: 'pelagia',
  seed: DEFAULT_SEED,
  size: 1024,
  out: 'out',
  textures: 'png',
  threads: Math.max(1, Math.min(usableCores(), Math.floor(usableMemory() / BYTES_PER_THREAD), MAX_THREADS)),
} as const;

export const TEXTURE_FORMATS = ['png', 'webp', 'ktx2'] as const;
export type TextureFormat = (typeof TEXTURE_FORMATS)[number];

export const MIN_SIZE = 16;
export const MAX_SIZE = 8192;

/** The maps that a bake writes unless told otherwise. `biomes` stands for all of `biomes0`, `biomes1`, … */
export const STANDARD_MAPS: readonly string[] = channelsWrittenBy('bake');
