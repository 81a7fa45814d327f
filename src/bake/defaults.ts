import { availableParallelism } from 'node:os';

export const BAKE_DEFAULTS = {
  preset: 'pelagia',
  seed: 42,
  size: 1024,
  out: 'out',
  textures: 'png',
  threads: availableParallelism(),
} as const;

export const TEXTURE_FORMATS = ['png', 'webp', 'ktx2'] as const;
export type TextureFormat = (typeof TEXTURE_FORMATS)[number];

export const MIN_SIZE = 16;
export const MAX_SIZE = 8192;
export const MAX_THREADS = 256;

/** The maps that a bake writes unless told otherwise. `biomes` stands for all of `biomes0`, `biomes1`, … */
export const STANDARD_MAPS = ['albedo', 'roughness', 'normal', 'height', 'biomes'] as const;
