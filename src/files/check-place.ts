import { InputError } from '../recipe/input-error.js';
import { quote } from '../recipe/quote.js';
import type { LatLon } from '../sampling/place.js';

/** The value of `--at`. */
export function checkPlace(at: readonly unknown[]): LatLon {
  if (Array.isArray(at) && at.length === 2 && at.every(Number.isFinite)) {
    if (Math.abs(at[0]) <= 90 && Math.abs(at[1]) <= 360) return { latitudeDeg: at[0], longitudeDeg: at[1] };
  }
  throw new InputError(
    `--at is ${quote(String(at))}; use LAT,LON in degrees, from -90 to 90 and from -360 to 360, such as 35,-120`,
  );
}
