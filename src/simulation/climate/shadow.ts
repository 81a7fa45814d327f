/** Rain shadows: air that has crossed a range stays dry for some way beyond it. */
import { MOISTURE } from './constants.js';
import type { Setting } from './setting.js';

/** Km by which the ranges upwind stand above each cell, fading with distance. `way` is 1 for a wind from the west. */
export function shelterFrom({ globe, land, heightsKm }: Setting, way: 1 | -1): Float32Array {
  const { rows, columns, widths } = globe;
  const shelter = globe.field();
  for (let row = 0; row < rows; row++) {
    const keep = Math.exp(-widths[row] / MOISTURE.shadowLength);
    for (let at = 0, barrier = 0; at < 2 * columns; at++) {
      const cell = row * columns + ((2 * columns + way * at) % columns);
      // Open water moistens the air again sooner than land does.
      barrier *= keep * (keep + land[cell] * (1 - keep));
      shelter[cell] = Math.max(0, barrier - heightsKm[cell]);
      barrier = Math.max(barrier, heightsKm[cell]);
    }
  }
  return globe.blur(shelter, 0.02);
}
