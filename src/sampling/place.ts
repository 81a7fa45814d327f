/** Places on a world, in its own frame: north is +Y, longitude 0 is +Z and east is toward +X. */
import type { Triple } from '../sphere/cube.js';
import { directionAt, RADIANS_PER_DEGREE } from '../sphere/directions.js';

/** An array of three numbers, or an object such as three's `Vector3`. */
export type VectorLike = readonly [number, number, number] | { x: number; y: number; z: number };

export interface LatLon {
  latitudeDeg: number;
  longitudeDeg: number;
}

/** A latitude and longitude, or a direction from the centre of any length but zero. */
export type GlobePoint = LatLon | VectorLike;

export function toTriple(vector: VectorLike, name: string): Triple {
  const triple = Array.isArray(vector) ? [...vector] : [...'xyz'].map((axis) => Reflect.get(Object(vector), axis));
  if (triple.length === 3 && triple.every(Number.isFinite)) return triple as Triple;
  throw new RangeError(`planetgen: ${name} is ${JSON.stringify(vector)}; use three finite numbers, such as [0, 0, 1]`);
}

export const lengthOf = ([x, y, z]: Triple): number => Math.sqrt(x * x + y * y + z * z);

export function unit(vector: Triple): Triple {
  const length = lengthOf(vector);
  return vector.map((part) => part / length) as Triple;
}

/** As `unit`, for a caller's vector. */
export function toUnit(vector: VectorLike, name: string): Triple {
  const triple = toTriple(vector, name);
  if (lengthOf(triple) === 0) throw new RangeError(`planetgen: ${name} has no length, so it points nowhere`);
  return unit(triple);
}

export function directionOf(place: GlobePoint): Triple {
  // A preset and the flag `--at` write a place as such a pair.
  if (Array.isArray(place) && (place as unknown[]).length === 2) {
    const named = `{ latitudeDeg: ${place[0]}, longitudeDeg: ${place[1]} }`;
    throw new RangeError(`planetgen: the place is ${JSON.stringify(place)}; use ${named}, or three finite numbers`);
  }
  if (!('latitudeDeg' in Object(place))) return toUnit(place as VectorLike, 'the place');
  const { latitudeDeg, longitudeDeg } = place as LatLon;
  if (Math.abs(latitudeDeg) <= 90 && Number.isFinite(longitudeDeg)) {
    return directionAt(latitudeDeg * RADIANS_PER_DEGREE, longitudeDeg * RADIANS_PER_DEGREE);
  }
  throw new RangeError(
    `planetgen: the place is ${JSON.stringify(place)}; use a latitudeDeg from -90 to 90 and a finite longitudeDeg`,
  );
}

export const latLonOf = ([x, y, z]: Triple): LatLon => ({
  latitudeDeg: Math.atan2(y, Math.sqrt(x * x + z * z)) / RADIANS_PER_DEGREE,
  longitudeDeg: Math.atan2(x, z) / RADIANS_PER_DEGREE,
});

/** Unit vectors east and north of a direction. At a pole, longitude 0 decides. */
export function tangentsAt([x, y, z]: Triple): [east: Triple, north: Triple] {
  const ring = Math.sqrt(x * x + z * z);
  const [sine, cosine] = ring > 0 ? [x / ring, z / ring] : [0, 1];
  return [
    [cosine, 0, -sine],
    [-y * sine, ring, -y * cosine],
  ];
}

/** `from` plus `share` times `step`. */
export const along = (from: Triple, step: Triple, share: number): Triple => [
  from[0] + step[0] * share,
  from[1] + step[1] * share,
  from[2] + step[2] * share,
];
