import sharp from 'sharp';
import { RING_TEXELS, ringStrip } from '../modules/skies/rings.js';
import type { Job } from './job.js';

/** Colour and opacity are two files because browsers alter colour that is stored under alpha. */
export async function bakeRings(job: Job): Promise<void> {
  const { preset, seed } = job.plan;
  const strip = ringStrip(preset, seed);
  if (!strip) return;
  const paths = { color: 'rings/color.png', opacity: 'rings/opacity.png' };
  const encode = (texels: Uint8Array, channels: 1 | 3): Promise<Buffer> =>
    sharp(texels, { raw: { width: RING_TEXELS, height: 1, channels } })
      .toColourspace(channels === 1 ? 'b-w' : 'srgb')
      .png()
      .toBuffer();
  job.store(paths.color, await encode(strip.color, 3));
  job.store(paths.opacity, await encode(strip.opacity, 1));
  job.ringsEntry = {
    innerRadiusKm: strip.inner * preset.radiusKm,
    outerRadiusKm: strip.outer * preset.radiusKm,
    size: RING_TEXELS,
    ...paths,
  };
}
