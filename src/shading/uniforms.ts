/**
 * From a world and a moment to the switches and uniforms of the .glsl files, for every host. Textures are the host's to
 * supply: `NAMECube` for each map, `ringColor`, `ringOpacity` and `planetBillows` (noise.ts).
 */
import { ORBIT_MAPS } from '../format/channels.js';
import { footprintOf, type Triple } from '../sphere/cube.js';
import { airUniforms } from './air/air.js';
import { cloudUniforms } from './air/clouds.js';
import { coronaUniforms } from './air/corona.js';
import { appearanceOf } from './appearance.js';
import { clamp, fadeOut, mix, smoothstep } from './curves.js';
import { altitudeOf, type Moment, type ShadedManifest, type UniformValues } from './moment.js';
import { seaUniforms } from './sea/sea.js';

/** Shading blends from near to mid to far detail as the camera rises through these altitudes, in radii. */
const DETAIL_ALTITUDES = [0.022, 0.11, 0.5];

/** The colour edge and the material edge of a coast, in elevation. */
export const COAST_WIDTHS = { near: [0.004, 0.0014], far: [0.016, 0.006] };

/** The field takes over from the maps as a texel grows from covering the first count of pixels to the second. */
export const FIELD_TEXEL_PIXELS = [1.25, 2.5] as const;
/** The field redraws cloud tops from the second of these altitudes, in radii, and has done so by the first. */
const CLOUD_TOPS_ALTITUDES = [0.35, 0.5] as const;

/** Real winds take minutes to cross a pixel. */
const FLOW_SPEED_UP = 400;
/** Radians that the fastest wind carries a cloud top before it is put back. More would show as a double image. */
const FLOW_TRAVEL = 0.012;

const SWITCHED_CHANNELS = ['liquid', 'wetness', 'regolith', 'emission'];

/** The switches that are on for a world, however it is seen. `isGuessed` is for one whose own manifest has no channels. */
export function switchesOf(manifest: ShadedManifest, isGuessed: boolean): string[] {
  const { channels = {}, maps, rings } = manifest;
  const { ocean, atmosphere, corona, clouds } = appearanceOf(manifest);
  const layers = {
    HAS_GROUND: channels.surface,
    HAS_SEA: ocean,
    HAS_AIR: atmosphere || clouds || corona,
    HAS_CORONA: corona,
    HAS_SMOG: atmosphere?.smog,
    HAS_HAZE_LAYERS: atmosphere?.hazeLayers,
    HAS_CLOUDS: clouds && maps.clouds,
    HAS_CLOUD_DECK: clouds && maps.clouds && appearanceOf(manifest).cloudDeck,
    HAS_RINGS: rings,
    HAS_FLOW_MAP: maps.flow,
    IS_GUESSED: isGuessed,
  };
  return [
    ...Object.entries(layers).flatMap(([name, isOn]) => (isOn ? [name] : [])),
    ...SWITCHED_CHANNELS.filter((name) => channels[name]).map((name) => `HAS_${name.toUpperCase()}`),
    ...mappedChannelsOf(manifest).map((name) => `HAS_${name.toUpperCase()}_MAP`),
  ];
}

/** The channels that are drawn from a map. */
export const mappedChannelsOf = ({ channels, maps }: ShadedManifest): string[] =>
  [...ORBIT_MAPS.keys()].filter((name) => channels?.[name] && maps[name]);

/** The weights of near, mid and far detail. Where the last is 1, a host may turn `IS_FAR` on. */
export function detailOf(moment: Pick<Moment, 'eye' | 'detailAltitude' | 'detailFloor'>): Triple {
  const [near, mid, far] = DETAIL_ALTITUDES.map((altitude, band) =>
    Math.max(altitude, moment.detailFloor?.[band] ?? 0),
  );
  const altitude = Math.min(altitudeOf(moment), moment.detailAltitude ?? Infinity);
  const [nearWeight, farWeight] = [
    altitude < mid ? fadeOut(near, mid, altitude) : 0,
    altitude > mid ? smoothstep(mid, far, altitude) : 0,
  ];
  return [nearWeight, 1 - nearWeight - farWeight, farWeight];
}

/** The width of the finest map's texel, in radians. */
export const texelOf = ({ maps }: ShadedManifest): number =>
  footprintOf(Math.max(16, ...Object.values(maps).map(({ size }) => size)));

/** The most of the picture that the field may draw in place of the maps. */
export function fieldShareOf({ channels }: ShadedManifest, moment: Moment): number {
  if (channels?.surface) return smoothstep(0, 0.3, 1 - detailOf(moment)[2]);
  return fadeOut(...CLOUD_TOPS_ALTITUDES, Math.min(altitudeOf(moment), moment.detailAltitude ?? Infinity));
}

function groundUniforms(manifest: ShadedManifest, moment: Moment, [, mid, far]: Triple): UniformValues {
  const { atmosphere } = appearanceOf(manifest);
  return {
    ...Object.fromEntries(mappedChannelsOf(manifest).map((name) => [`${name}Held`, Number(moment.holds(name))])),
    emissionIntensity: manifest.channels?.emission?.intensity ?? 1,
    emissionNightOnly: Number(manifest.channels?.emission?.nightOnly ?? 0),
    // Air lays dust over regolith and lights its shadows, which makes it more matte.
    groundBackscatter: 1 - 0.6 * smoothstep(0, 0.3, atmosphere?.density ?? 0),
    coastWidths: COAST_WIDTHS.near.map((near, edge) => mix(near, COAST_WIDTHS.far[edge], mid / 2 + far)),
    nearCoastWidths: COAST_WIDTHS.near,
    fieldShare: fieldShareOf(manifest, moment),
    fieldTexelPixels: FIELD_TEXEL_PIXELS,
    mapTexel: texelOf(manifest),
  };
}

function flowUniforms({ maps, radiusKm }: ShadedManifest, { time, holds }: Moment): UniformValues {
  const { min = 0, max = 0 } = maps.flow ?? {};
  const cycles = (time * FLOW_SPEED_UP * Math.max(1, max)) / (FLOW_TRAVEL * 1000 * radiusKm);
  const travel = holds('flow') ? FLOW_TRAVEL / Math.max(1, max) : 0;
  // Taken in float64, so that motion is as smooth after years as at first.
  return { flowCycle: [cycles - Math.floor(cycles), clamp(cycles, -1, 1)], flowTravel: [min * travel, max * travel] };
}

function ringUniforms({ rings, radiusKm }: ShadedManifest, { show, holds }: Moment): UniformValues | undefined {
  return (
    rings && {
      ringSpan: [rings.innerRadiusKm / radiusKm, (rings.outerRadiusKm - rings.innerRadiusKm) / radiusKm],
      ringsShown: Number(show.rings && holds('rings')),
    }
  );
}

/** A uniform that is not listed is 0. */
export function uniformsOf(manifest: ShadedManifest, moment: Moment): UniformValues {
  const detail = detailOf(moment);
  return {
    planetEye: moment.eye,
    planetParallel: moment.parallel ? [...moment.parallel, 1] : [0, 0, 0, 0],
    planetSun: moment.sun,
    planetSunColor: moment.sunColor,
    planetAmbient: moment.ambient,
    planetDetail: detail,
    planetPixel: moment.pixel,
    planetTime: moment.time,
    planetExaggeration: moment.exaggeration,
    planetAmplitude: appearanceOf(manifest).terrainAmplitude,
    ...groundUniforms(manifest, moment, detail),
    ...flowUniforms(manifest, moment),
    ...ringUniforms(manifest, moment),
    ...airUniforms(manifest, moment),
    ...coronaUniforms(appearanceOf(manifest), moment.show.atmosphere),
    ...cloudUniforms(manifest, moment),
    ...(manifest.channels?.liquid && seaUniforms(manifest, moment)),
  };
}
