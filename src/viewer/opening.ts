/** How a world first appears: its best side, whole, under a sun that shows its relief. */
import { MathUtils } from 'three';
import type { Manifest } from '../format/manifest.js';
import { appearanceOf } from '../runtime/appearance.js';
import { type Settings, wrapLongitude } from './settings.js';

/** From the window's top to its bottom. */
export const FIELD_OF_VIEW_DEG = 35;
/** The share of the window that the planet spans. A wide window has the gallery and panel at its sides. */
const FILL = { width: 0.92, wideWidth: 0.62, height: 0.8 };
const WIDE_ASPECT = 4 / 3;
/** Rings are seen, and lit, from at least this far out of their plane. */
const RING_TILT_DEG = 18;
const SUN_WEST_DEG = 36;

export const windowSize = (): number[] => [document.body.clientWidth || 1, document.body.clientHeight || 1];

/** In radii. */
function fittingDistance(manifest: Manifest, latitudeDeg: number): number {
  const [width, height] = windowSize();
  const aspect = width / height;
  const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2));
  const [across, up] = [(aspect > WIDE_ASPECT ? FILL.wideWidth : FILL.width) * slope * aspect, FILL.height * slope];
  const fit = (radius: number, halfSlope: number): number => radius / Math.sin(Math.atan(halfSlope));
  const body = fit(1 + appearanceOf(manifest).terrainAmplitude, Math.min(across, up));
  const rings = (manifest.rings?.outerRadiusKm ?? 0) / manifest.radiusKm;
  const tilt = MathUtils.degToRad(Math.abs(latitudeDeg));
  const nearEdge = rings * (Math.cos(tilt) + Math.sin(tilt) / up);
  return Math.max(body, fit(rings, across), nearEdge);
}

/** A link's settings, with defaults for those that it leaves out. */
export function openingSettings(manifest: Manifest, linked: Partial<Settings> = {}): Settings {
  const { latitudeDeg = 15, longitudeDeg = 0 } = manifest.preview ?? {};
  const outOfRings = (degrees: number): number =>
    (degrees < 0 ? -1 : 1) * Math.max(Math.abs(degrees), manifest.rings ? RING_TILT_DEG : 0);
  const { lat = outOfRings(latitudeDeg), lon = longitudeDeg } = linked;
  return {
    lat,
    lon,
    altitudeKm: (fittingDistance(manifest, lat) - 1) * manifest.radiusKm,
    heading: 0,
    tilt: undefined,
    sunLat: manifest.rings ? (lat < 0 ? -RING_TILT_DEG : RING_TILT_DEG) : lat / 2 + 10,
    sunLon: wrapLongitude(lon - SUN_WEST_DEG),
    sunFollows: true,
    time: 0,
    playing: !matchMedia('(prefers-reduced-motion: reduce)').matches,
    speed: 1,
    view: '',
    exaggeration: 1,
    atmosphere: true,
    clouds: true,
    rings: true,
    foliage: true,
    stars: true,
    ui: true,
    ...linked,
  };
}
