import type { Float } from '../../graph/scalar.js';
import type { Body } from '../../recipe/body.js';
import { bandsOf } from '../landforms/detail.js';

/** Roughly the cells per radius in its coarsest part. */
export const RUBBLE_FREQUENCY = 67;

/** The crust's fine bands as one noise of about ±0.5, along which mesas, ridges, valleys and lava fronts all fray. */
export function rubbleOf(body: Body): Float {
  const { hills, hummocks, rubble } = bandsOf(body);
  return hills.add(hummocks.mul(0.45)).add(rubble.mul(0.18));
}
