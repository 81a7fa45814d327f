/** Moves an outline in and out at every scale, with the crust's own bands of noise, and so at no further cost. */

import type { Float } from '../../graph/scalar.js';
import type { Body } from '../../recipe/body.js';
import { bandsOf } from '../landforms/detail.js';

/** In radii, for the hills, the hummocks and the rubble. Each moves an edge by about half of its own cell. */
const [COARSE, MIDDLE, FINE] = [0.007, 0.0028, 0.0012];

/** A distance in radii, about ±0.004. */
export function frayOf(body: Body): Float {
  const { hills, hummocks, rubble } = bandsOf(body);
  return hills.mul(COARSE).add(hummocks.mul(MIDDLE)).add(rubble.mul(FINE));
}

/** The same folded, into round lobes with sharp notches between them. */
export function lobesOf(body: Body): Float {
  const { hills, hummocks, rubble } = bandsOf(body);
  const folded = hills.abs().sub(0.24).mul(COARSE).add(hummocks.abs().sub(0.2).mul(MIDDLE));
  return folded.mul(1.8).add(rubble.mul(FINE));
}
