/** A giant's bands from south to north, and curves of latitude that the field reads them through. */

import { lookUpCurve, table } from '../../../graph/control.js';
import type { Float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import type { Random } from '../../../noise/random.js';
import { ease } from '../../../sphere/easing.js';
import type { Giant } from './keys.js';

/** Angles are in radians. */
export interface Band {
  south: number;
  north: number;
  middle: number;
  /** A light band. The others are belts. */
  isZone: boolean;
  /** Bands between it and the equatorial zone, which is 0. Negative to the south. */
  rank: number;
  /** Eastward, as a share of `windSpeedMps`. */
  wind: number;
  turnsPerSecond: number;
  /** How far it has turned at time 0. */
  phase: number;
}

const POLE = Math.PI / 2;
const CURVE_SPANS = 2048;

/** Edges from the equatorial zone's out to the pole. The first belt and the cap are the broadest. */
function hemisphere(count: number, start: number, random: Random): number[] {
  const widths = Array.from({ length: count }, (_, index) =>
    index === 0 ? random.between(1.4, 2) : index === count - 1 ? 2 : random.between(0.55, 1.35),
  );
  const scale = (POLE - start) / widths.reduce((total, width) => total + width);
  const edges = [start];
  for (const width of widths) edges.push(edges[edges.length - 1] + width * scale);
  return edges;
}

export function layBands(giant: Giant, radiusKm: number, random: Random): Band[] {
  const southern = Math.floor((giant.bands - 1 + Math.round(random.next())) / 2);
  const [below, above] = [southern, giant.bands - 1 - southern].map((count) =>
    hemisphere(count, (random.between(0.65, 1.05) * Math.PI) / giant.bands, random),
  );
  const edges = [...below.reverse().map((edge) => -edge), ...above];
  return Array.from({ length: giant.bands }, (_, index) => {
    const [south, north, rank] = [edges[index], edges[index + 1], index - southern];
    const middle = (south + north) / 2;
    const isZone = rank % 2 === 0;
    const equatorial = Math.exp(-12 * middle * middle);
    const alternating = (isZone ? 1 : -1) * random.between(0.25, 0.6) * Math.cos(middle) * (rank === 0 ? 0 : 1);
    const wind = giant.equatorialJet * equatorial + alternating * (1 - equatorial / 2);
    const turnsPerSecond = (wind * giant.windSpeedMps) / (2000 * Math.PI * radiusKm * Math.cos(middle));
    return { south, north, middle, isZone, rank, wind, turnsPerSecond, phase: random.next() };
  });
}

/** Distance from the polar axis. */
export const offAxis = ({ x, z }: Vec3): Float => x.squared().add(z.squared()).sqrt();

/**
 * Tabulates values against latitude, and returns their reader, which takes a vector of any length.
 * The table runs along y / (|y| + distance from the axis), which unlike y keeps its precision at the poles.
 */
export function latitudeCurves<Name extends string>(
  valuesAt: (latitude: number) => Record<Name, number>,
): (point: Vec3) => Record<Name, Float> {
  const rows = Array.from({ length: CURVE_SPANS + 1 }, (_, row) => {
    const along = (2 * row) / CURVE_SPANS - 1;
    return valuesAt(Math.atan2(along, 1 - Math.abs(along)));
  });
  const names = Object.keys(rows[0]) as Name[];
  const curves = table(Float32Array.from(rows.flatMap((row) => names.map((name) => row[name]))));
  return (point) => {
    const position = point.y
      .div(point.y.abs().add(offAxis(point)))
      .mul(0.5)
      .add(0.5);
    const entries = names.map((name, channel) => [name, lookUpCurve(curves, position, names.length, channel)]);
    return Object.fromEntries(entries);
  };
}

/** One value for each band, joined by steps that reach `blur` radians to either side of each band's southern edge. */
export const acrossBands = (bands: Band[], values: number[], latitude: number, blur: number | number[]): number =>
  bands.reduce((total, { south }, index) => {
    const reach = Array.isArray(blur) ? blur[index] : blur;
    return index === 0 ? total : total + (values[index] - values[index - 1]) * ease(-reach, reach, latitude - south);
  }, values[0]);

/** Smooth noise of latitude within -1..1, which takes a new value about every `spacing` radians. */
export function latitudeNoise(random: Random, spacing: number): (latitude: number) => number {
  const values = Array.from({ length: Math.ceil(Math.PI / spacing) + 4 }, () => random.between(-1, 1));
  const [offset, phase] = [1 + random.next(), random.between(0, 2 * Math.PI)];
  return (latitude) => {
    const even = (latitude + POLE) / spacing + offset;
    const position = even + 0.45 * Math.sin(1.1 * even + phase);
    const cell = Math.floor(position);
    return values[cell] + (values[cell + 1] - values[cell]) * ease(0, 1, position - cell);
  };
}
