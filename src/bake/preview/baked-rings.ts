import { join } from 'node:path';
import sharp from 'sharp';
import type { RingStrip } from '../../field/rings.js';
import type { Manifest } from '../../manifest/manifest.js';
import { readInside } from '../../stored/read-inside.js';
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
