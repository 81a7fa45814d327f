/** A seed's own colours for a giant, and how they and the weather vary with latitude. */
import type { Float } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import type { Random } from '../../noise/random.js';
import { acrossBands, type Band, ease, type Giant, latitudeCurves } from './bands.js';

export interface Palette {
  deep: Vec3;
  storm: Vec3;
  high: Vec3;
  belt: Vec3;
  /** The undisturbed bands at a point: their colour, 1 in a zone and 0 in a belt, and 1 in the polar regions. */
  bandsAt(point: Vec3): { color: Vec3; zone: Float; polar: Float };
}

const blend = (from: number[], to: number[], share: number): number[] =>
  from.map((value, channel) => value + (to[channel] - value) * share);

/** Where the jet that `polarSides` bends runs, in radians. */
export const POLYGON_LATITUDE = 1.29;

export const polarShare = (latitude: number): number => ease(0.72, 1.36, Math.abs(latitude));

export function mixPalette(giant: Giant, bands: Band[], random: Random): Palette {
  const vary = (reach: number): number => giant.variety * random.between(-reach, reach);
  const [saturation, greenness] = [1 + vary(0.4), vary(0.16)];
  const shifted = (hex: string): number[] => {
    const [red, green, blue] = [...Buffer.from(hex.slice(1), 'hex')].map((byte) => byte / 255);
    const grey = (red + green + blue) / 3;
    return blend([grey, grey, grey], [red, green + (greenness + vary(0.04)) * Math.abs(red - blue), blue], saturation);
  };
  const [zone, belt, accent, polar, deep, storm, high] = (
    ['zone', 'belt', 'accent', 'polar', 'deep', 'storm', 'high'] as const
  ).map((name) => shifted(giant[`${name}Color`]));

  const colors = bands.map(({ isZone, rank, middle }) => {
    // The two belts beside the equator are the darkest, and bands grow alike toward the poles.
    const distinct =
      Math.abs(rank) <= 1
        ? random.between(0.85, 1)
        : random.between(0.45, 1) * (1 - 0.55 * ease(0.35, 0.9, Math.abs(middle)));
    const plain = blend(zone, belt, 0.45 + (isZone ? -0.45 : 0.55) * distinct * giant.contrast);
    return blend(plain, accent, random.next() * random.next() * 0.7);
  });
  const channels = [0, 1, 2].map((channel) => colors.map((color) => color[channel]));
  const zones = bands.map(({ isZone }) => Number(isZone));
  const blur = ((0.04 + 0.8 * giant.softness) * Math.PI) / giant.bands;
  const stripes = Array.from({ length: 8 }, (_, index) => ({
    frequency: giant.bands * random.between(0.8, 1.2) * (1.5 + index),
    phase: random.between(0, 2 * Math.PI),
    depth: (0.02 * giant.contrast) / (1 + index / 3),
  }));
  // Haze that softens the bands also lies in broad swathes across them.
  stripes.push({
    frequency: random.between(5, 7.5),
    phase: random.between(-1.2, 1.2) - Math.PI / 2,
    depth: 0.13 * giant.softness * giant.contrast,
  });
  const curves = latitudeCurves((latitude) => {
    const banded = channels.map((values) => acrossBands(bands, values, latitude, blur));
    const shade = stripes.reduce(
      (total, { frequency, phase, depth }) => total + depth * Math.sin(frequency * latitude + phase),
      0,
    );
    const past = latitude - POLYGON_LATITUDE;
    const polygon = giant.polarSides < 3 ? 0 : 0.55 * ease(-0.012, 0.012, past) * (1 - 0.4 * ease(0, 0.13, past));
    const capped = blend(blend(banded, polar, 0.8 * polarShare(latitude)), deep, polygon);
    const [red, green, blue] = blend(capped, belt, 3 * shade).map((value) => value * (1 - shade / 2));
    return { red, green, blue, zone: acrossBands(bands, zones, latitude, blur), polar: polarShare(latitude) };
  });
  const constant = ([red, green, blue]: number[]): Vec3 => vec3(red, green, blue);
  return {
    deep: constant(deep),
    storm: constant(storm),
    high: constant(high),
    belt: constant(belt),
    bandsAt(point) {
      const { red, green, blue, ...shares } = curves(point);
      return { color: vec3(red, green, blue), ...shares };
    },
  };
}
