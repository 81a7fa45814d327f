import type { RingStrip } from '../../modules/skies/rings.js';
import { type Picture, paint, type Survey } from '../../shading/picture.js';
import { drawRings } from '../../shading/ring-light.js';
import { type Air, airBackdrop, GLOBE_SUN, sunlitShader } from '../../shading/sunlight.js';
import type { Frame } from '../../sphere/directions.js';
import type { LatLon } from '../place.js';
import type { SurfaceSource } from './source.js';
import { surveyView } from './survey.js';
import { frameAt, globeView } from './views.js';

/** The share of the picture's width that the planet spans, with its air and its highest possible peak. */
const FILL = 0.96;

export interface Globe {
  frame: Frame;
  survey: Survey;
  lit: Picture;
}

/** The whole disc from above a place, surveyed and lit. With rings, it is drawn small enough to show them whole. */
export async function renderGlobe(
  source: SurfaceSource,
  air: Air | null,
  place: LatLon,
  size: number,
  rings: RingStrip | null = null,
): Promise<Globe> {
  const frame = frameAt(place);
  const radiusPixels = (FILL * size) / 2 / Math.max(1 + source.amplitude, 1 + (air?.height ?? 0), rings?.outer ?? 0);
  const survey = await surveyView(source, globeView(frame, size, radiusPixels));
  const lit = paint(survey, sunlitShader(survey, frame, GLOBE_SUN, air), airBackdrop(GLOBE_SUN, air));
  if (rings) drawRings(lit, rings, frame, GLOBE_SUN, 1 / radiusPixels);
  return { frame, survey, lit };
}
