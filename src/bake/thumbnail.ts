/** Each bake's `preview.png`. It holds no text, since fonts would make its pixels differ between machines. */
import type { CompiledKernel } from '../graph/compile.js';
import type { RingStrip } from '../modules/skies/rings.js';
import { renderGlobe } from '../sampling/pictures/globe.js';
import { bestSide, scoutLand } from '../sampling/pictures/scout.js';
import { fieldSource } from '../sampling/pictures/source.js';
import type { LatLon } from '../sampling/place.js';
import type { Air } from '../shading/sunlight.js';
import { encodePng } from './maps/png-bands.js';

export const THUMBNAIL_SIZE = 512;

export interface ThumbnailTask {
  /** From `compilePreviewKernel`. */
  kernel: CompiledKernel;
  /** Displacement at elevation 1, as a share of the radius. */
  amplitude: number;
  /** From `airOf`. */
  air?: Air | null;
  rings?: RingStrip | null;
}

export interface Thumbnail {
  png: Uint8Array;
  /** At the middle of the disc. */
  place: LatLon;
}

/** A PNG of the lit globe, turned to show its land. */
export async function renderThumbnail({ kernel, amplitude, air = null, rings }: ThumbnailTask): Promise<Thumbnail> {
  const source = fieldSource(kernel, amplitude);
  const place = bestSide(await scoutLand(source));
  const { lit } = await renderGlobe(source, air, place, THUMBNAIL_SIZE, rings);
  // Not by sharp, which takes longer to load on this thread than the picture takes to encode.
  return { png: encodePng(lit.pixels, THUMBNAIL_SIZE, 'rgb8'), place };
}
