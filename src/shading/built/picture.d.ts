import type { LoweredShader } from '../lower/lower.js';

/** The entries of picture.glsl, compiled. `wasm` is in base 64. */
export const ENTRIES: Record<
  'picturePixel' | 'pictureDrift' | 'pictureSunRay',
  Omit<LoweredShader, 'wasm'> & { wasm: string }
>;
