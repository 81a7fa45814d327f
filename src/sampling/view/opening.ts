/** How a world first appears: its best side, whole, under a sun that shows its relief. */
import { headroomOf } from '../../format/irregularity.js';
import type { Manifest } from '../../format/manifest.js';
import { appearanceOf } from '../../shading/appearance.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { type Settings, wrapLongitude } from './settings.js';

/** From the picture's top to its bottom. */
export const FIELD_OF_VIEW_DEG = 35;
/** Of a ray through the middle of its top edge, against that through its centre. */
export const TOP_SLOPE = Math.tan((FIELD_OF_VIEW_DEG / 2) * RADIANS_PER_DEGREE);
/** The share of a window that the planet spans. A wide window has the gallery and panel at its sides. */
const FILL = { width: 0.92, wideWidth: 0.62, height: 0.8 };
const WIDE_ASPECT = 4 / 3;
/** Rings are seen, and lit, from at least this far out of their plane. */
const RING_TILT_DEG = 18;
/** An irregular body has no terminator to speak of under a high sun, and needs a lower one to show its shape. */
const SUN_WEST_DEG = { round: 36, irregular: 52 };

/** The share of a corona's height that is framed with the body. The faint rest lies in the margin. */
export const CORONA_SHOWN = 0.65;

/** In radii. */
function fittingDistance(
  { preset, rings, radiusKm }: Manifest,
  [width, height]: readonly number[],
  latitudeDeg: number,
): number {
  const aspect = width / height;
  const [across, up] = [
    (aspect > WIDE_ASPECT ? FILL.wideWidth : FILL.width) * aspect * TOP_SLOPE,
    FILL.height * TOP_SLOPE,
  ];
  const fit = (radius: number, halfSlope: number): number => radius / Math.sin(Math.atan(halfSlope));
  const { terrainAmplitude, corona } = appearanceOf({ preset });
  const body = fit(1 + terrainAmplitude + CORONA_SHOWN * (corona?.height ?? 0), Math.min(across, up));
  const outer = (rings?.outerRadiusKm ?? 0) / radiusKm;
  const tilt = Math.abs(latitudeDeg) * RADIANS_PER_DEGREE;
  const nearEdge = outer * (Math.cos(tilt) + Math.sin(tilt) / up);
  return Math.max(body, fit(outer, across), nearEdge);
}

/** A link's settings, with defaults for those that it leaves out. `size` is the window's width and height. */
export function openingSettings(manifest: Manifest, size: readonly number[], linked: Partial<Settings> = {}): Settings {
  const { latitudeDeg = 15, longitudeDeg = 0 } = manifest.preview ?? {};
  const outOfRings = (degrees: number): number =>
    (degrees < 0 ? -1 : 1) * Math.max(Math.abs(degrees), manifest.rings ? RING_TILT_DEG : 0);
  const { lat = outOfRings(latitudeDeg), lon = longitudeDeg } = linked;
  // A locked world's sun stands over longitude 0.
  const isLocked = appearanceOf(manifest).climate?.spin === 'locked';
  return {
    lat,
    lon,
    altitudeKm: (fittingDistance(manifest, size, lat) - 1) * manifest.radiusKm,
    heading: 0,
    tilt: undefined,
    sunLat: manifest.rings ? (lat < 0 ? -RING_TILT_DEG : RING_TILT_DEG) : lat / 2 + 10,
    sunLon: wrapLongitude(lon - SUN_WEST_DEG[headroomOf(manifest) ? 'irregular' : 'round']),
    sunFollows: true,
    time: 0,
    playing: true,
    speed: 1,
    view: '',
    exaggeration: 1,
    atmosphere: true,
    clouds: true,
    rings: true,
    foliage: true,
    stars: true,
    ui: true,
    ...(isLocked && { sunLat: 0, sunLon: 0, sunFollows: false }),
    ...linked,
  };
}
