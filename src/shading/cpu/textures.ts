/** A world's images as the CPU's textures, filtered as the runtime has a GPU filter them. */
import type { Texels } from '../../graph/texture-block.js';

const ANISOTROPY = 8;

/** `values` holds the six faces one after another. */
export const cubeTexture = (size: number, values: Texels['values'], isSrgb = false): Texels => ({
  kind: 'Cube',
  width: size,
  height: size,
  depth: 6,
  values,
  isSrgb,
  hasMipmaps: true,
  anisotropy: ANISOTROPY,
});

/** From a strip of three sRGB bytes a texel, and one of opacity. */
export function ringTextures({ color, opacity }: Record<'color' | 'opacity', Uint8Array>): Record<string, Texels> {
  const strip = { kind: '2D', width: opacity.length, height: 1, depth: 1, hasMipmaps: true } as const;
  const values = Uint8Array.from({ length: 4 * opacity.length }, (_, at) => (at % 4 < 3 ? color[at - (at >> 2)] : 255));
  return { ringColor: { ...strip, values, isSrgb: true }, ringOpacity: { ...strip, values: opacity } };
}
