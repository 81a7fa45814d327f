import { NoColorSpace, SRGBColorSpace, Texture } from 'three';
import type { RingsEntry } from '../../format/manifest.js';
import type { WorldAssets } from '../world-assets.js';

/** Reads the rings at a distance from the centre. It must be called where derivatives are defined. */
export const RING_STRIP_GLSL = /* glsl */ `
uniform sampler2D ringOpacity;
// The inner radius and the width, in radii.
uniform vec2 ringSpan;

struct RingSample {
  vec2 uv;
  float level;
  // The share of the pixel that lies between the rings' edges.
  float cover;
  // Optical depth, face on.
  float depth;
};

RingSample sampleRings(float radius) {
  float u = (radius - ringSpan.x) / ringSpan.y;
  // Somewhat wider than a pixel, or ringlets would make moire patterns.
  float blur = clamp(1.3 * length(vec2(dFdx(u), dFdy(u))), 1e-5, 1e3);
  float level = log2(blur * float(textureSize(ringOpacity, 0).x));
  float opacity = textureLod(ringOpacity, vec2(u, 0.5), level).r;
  float cover = saturate((min(u + 0.5 * blur, 1.0) - max(u - 0.5 * blur, 0.0)) / blur);
  return RingSample(vec2(u, 0.5), level, cover, -log(1.0 - min(opacity, 0.998)));
}
`;

/** The colour and the opacity. */
export function loadRingStrip(assets: WorldAssets, entry: RingsEntry): Promise<Texture<ImageBitmap>[]> {
  const read = async (path: string, colorSpace: string): Promise<Texture<ImageBitmap>> => {
    const image = await assets.source.read(path, (file) => createImageBitmap(file, { colorSpaceConversion: 'none' }));
    return Object.assign(new Texture(image), { colorSpace, needsUpdate: true });
  };
  const release = (textures: Texture<ImageBitmap>[]): void => {
    for (const texture of textures) {
      texture.dispose();
      texture.image.close();
    }
  };
  const load = () => Promise.all([read(entry.color, SRGBColorSpace), read(entry.opacity, NoColorSpace)]);
  return assets.once('rings', load, release);
}
