/** Each bake's `preview.png`. It holds no text, since fonts would make its pixels differ between machines. */
import { type FieldScene, groundOf, shadedWorldOf } from '../sampling/pictures/field-scene.js';
import { renderGlobe } from '../sampling/pictures/globe.js';
import { bestSide, scoutLand } from '../sampling/pictures/scout.js';
import { frameAt } from '../sampling/pictures/views.js';
import type { LatLon } from '../sampling/place.js';
import { encodePng } from './maps/png-bands.js';

export interface Thumbnail {
  png: Uint8Array;
  /** At the middle of the disc. */
  place: LatLon;
}

/** A PNG of the lit globe, turned to show its land. */
export function renderThumbnail({ size, ...scene }: FieldScene & { size: number }): Thumbnail {
  const ground = groundOf(scene);
  const place = bestSide(scoutLand(ground));
  const frame = frameAt(place);
  const { pixels } = renderGlobe(ground, shadedWorldOf(scene, size, frame.up), frame, size);
  // Not by sharp, which takes longer to load on this thread than the picture takes to encode.
  return { png: encodePng(pixels, size, 'rgb8'), place };
}
