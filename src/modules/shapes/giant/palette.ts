/** A seed's own colours for a giant, and how they and the weather vary with latitude. */

import { bytesOf } from '../../../format/hex-color.js';
import type { Float } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Random } from '../../../noise/random.js';
import { ease } from '../../../sphere/easing.js';
import { acrossBands, type Band, latitudeCurves, latitudeNoise } from './bands.js';
import type { Giant } from './keys.js';

export interface Palette {
  deep: Vec3;
  storm: Vec3;
  high: Vec3;
  belt: Vec3;
  accent: Vec3;
  /** The undisturbed bands at a point: their colour, 1 in a zone and 0 in a belt, and 1 in the polar regions. */
  bandsAt(point: Vec3): { color: Vec3; zone: Float; polar: Float };
}

const blend = (from: number[], to: number[], share: number): number[] =>
  from.map((value, channel) => value + (to[channel] - value) * share);

/** Where the jet that `polarSides` bends runs, in radians. */
export const POLYGON_LATITUDE = 1.29;

export const polarShare = (latitude: number): number => ease(0.85, 1.3, Math.abs(latitude));

/** By latitude: 0 for a zone's colour and 1 for a belt's, and a tint, toward the accent above 0 and the deep below. */
function bandProfile(giant: Giant, bands: Band[], random: Random): (latitude: number) => [tone: number, tint: number] {
  const width = Math.PI / giant.bands;
  const steps = bands.map(({ isZone, rank, middle }) => {
    // The two belts beside the equator are the darkest, and bands grow alike toward the poles.
    const distinct =
      Math.abs(rank) <= 2
        ? random.between(0.65, 1)
        : random.between(0.35, 1) * (1 - 0.75 * ease(0.45, 0.8, Math.abs(middle)));
    return (isZone ? -0.4 : 0.48) * distinct;
  });
  // Even under deep haze, a jet here and there keeps a crisp edge.
  const blurs = bands.map(
    () => width * (0.03 + (0.35 + 0.7 * giant.softness) * Math.max(0, random.between(giant.softness - 0.45, 1))),
  );
  const [swathes, hues, lanes, tints, lines, groups, hairs] = [0.3, 0.26, 0.045, 0.028, 0.016, 0.12, 0.006].map(
    (spacing) => latitudeNoise(random.fork(spacing), spacing),
  );
  const [waves, phase] = [random.between(5, 7.5), random.between(-1.2, 1.2)];
  const clear = 1 - giant.softness;
  return (latitude) => {
    const banded = acrossBands(bands, steps, latitude, blurs);
    const grouped = 0.4 * clear * clear * clear + ease(0.1, 0.7, groups(latitude));
    const fine = 0.3 * clear * lanes(latitude) + grouped * (0.19 * lines(latitude) + 0.11 * hairs(latitude));
    // Haze hides the bands, and lies in broad swathes of its own.
    const swathe = 0.2 * swathes(latitude) - 0.42 * giant.softness * Math.cos(waves * latitude + phase);
    const tone = banded * (0.15 + 0.95 * clear * clear) + fine * clear + giant.softness * swathe;
    const tint = 0.5 * clear * clear * tints(latitude) + (0.1 + 0.7 * giant.softness) * hues(latitude);
    return [0.45 + giant.contrast * tone, tint * (0.55 + banded * clear)];
  };
}

export function mixPalette(giant: Giant, bands: Band[], random: Random): Palette {
  const vary = (reach: number): number => giant.variety * random.between(-reach, reach);
  const [saturation, greenness] = [1 + vary(0.24), vary(0.05)];
  const shifted = (hex: string): number[] => {
    const [red, green, blue] = bytesOf(hex).map((byte) => byte / 255);
    const grey = (red + green + blue) / 3;
    return blend([grey, grey, grey], [red, green + (greenness + vary(0.025)) * Math.abs(red - blue), blue], saturation);
  };
  const [zone, belt, accent, polar, deep, storm, high] = (
    ['zone', 'belt', 'accent', 'polar', 'deep', 'storm', 'high'] as const
  ).map((name) => shifted(giant[`${name}Color`]));

  const profile = bandProfile(giant, bands, random.fork('profile'));
  const zones = bands.map(({ isZone }) => Number(isZone));
  const curves = latitudeCurves((latitude) => {
    const [tone, tint] = profile(latitude);
    const banded = blend(blend(zone, belt, tone), tint > 0 ? accent : deep, tint > 0 ? tint : -0.5 * tint);
    const past = latitude - POLYGON_LATITUDE;
    const polygon = giant.polarSides < 3 ? 0 : 0.55 * ease(-0.012, 0.012, past) * (1 - 0.4 * ease(0, 0.13, past));
    const [red, green, blue] = blend(blend(banded, polar, 0.62 * polarShare(latitude)), deep, polygon);
    return {
      red,
      green,
      blue,
      zone: acrossBands(bands, zones, latitude, 0.5 / giant.bands),
      polar: polarShare(latitude),
    };
  });
  const constant = ([red, green, blue]: number[]): Vec3 => vec3(red, green, blue);
  return {
    deep: constant(deep),
    storm: constant(storm),
    high: constant(high),
    belt: constant(belt),
    accent: constant(accent),
    bandsAt(point) {
      const { red, green, blue, ...shares } = curves(point);
      return { color: vec3(red, green, blue), ...shares };
    },
  };
}
