/** Each bake's `preview.png`. It holds no text, since fonts would make its pixels differ between machines. */
import sharp from 'sharp';
import type { RingStrip } from '../../field/rings.js';
import type { CompiledKernel } from '../../graph/compile.js';
import { fieldSource } from './field-source.js';
import { renderGlobe } from './globe.js';
import { bestSide, scoutLand } from './scout.js';
import type { Air } from './sunlight.js';

const THUMBNAIL_SIZE = 512;

export interface ThumbnailTask {
  /** From `compilePreviewKernel`. */
  kernel: CompiledKernel;
  /** Displacement at elevation 1, as a share of the radius. */
  amplitude: number;
  /** From `airOf`. */
  air?: Air | null;
  rings?: RingStrip | null;
}

/** A PNG of the lit globe, turned to show its land. */
export async function renderThumbnail({ kernel, amplitude, air = null, rings }: ThumbnailTask): Promise<Uint8Array> {
  const source = fieldSource(kernel, amplitude);
  const { lit } = await renderGlobe(source, air, bestSide(await scoutLand(source)), THUMBNAIL_SIZE, rings);
  return sharp(lit.pixels, { raw: { width: lit.width, height: lit.height, channels: 3 } })
    .png({ compressionLevel: 6, adaptiveFiltering: true })
    .toBuffer();
}
