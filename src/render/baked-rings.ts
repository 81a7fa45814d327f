import { join } from 'node:path';
import sharp from 'sharp';
import { readInside } from '../files/read-inside.js';
import type { Manifest } from '../format/manifest.js';
import type { RingStrip } from '../modules/skies/rings.js';
import { unreadableImage } from './baked-face.js';

/** A baked world's rings as its files hold them. */
export async function readRings(folder: string, { rings, radiusKm }: Manifest): Promise<RingStrip | null> {
  if (!rings) return null;
  const read = (path: string, colorSpace: string): Promise<Buffer> =>
    readInside(folder, path)
      .then((bytes) =>
        sharp(bytes).resize(rings.size, 1, { fit: 'fill' }).removeAlpha().toColourspace(colorSpace).raw().toBuffer(),
      )
      .catch((cause) => {
        throw unreadableImage(join(folder, path), cause);
      });
  return {
    inner: rings.innerRadiusKm / radiusKm,
    outer: rings.outerRadiusKm / radiusKm,
    color: await read(rings.color, 'srgb'),
    opacity: await read(rings.opacity, 'b-w'),
  };
}
