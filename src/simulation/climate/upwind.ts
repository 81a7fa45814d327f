/** What the air has crossed on its way to each cell, which is the same in every season. */
import { MOISTURE } from './constants.js';
import type { Flow } from './globe.js';
import type { Setting } from './setting.js';

/** Radians over which the trades forget the sea, and within which land counts as one continent. */
const [SEA_MEMORY, CONTINENT_REACH] = [0.25, 0.12];

/** By cell. */
export interface Upwind {
  /** Km of high ground that shelter it from a wind out of the west, and out of the east. */
  westShelter: Float32Array;
  eastShelter: Float32Array;
  /** The share of land along the way that the trades have come, and all about it. */
  overland: Float32Array;
  continent: Float32Array;
  /** Km to a radian. */
  slope: Flow;
}

/** Km by which the ranges upwind stand above each cell, fading with distance. `way` is 1 for a wind from the west. */
function shelterFrom({ globe, land, heightsKm }: Setting, way: 1 | -1): Float32Array {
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

function landToTheEast({ globe, land }: Setting): Float32Array {
  const { rows, columns, widths } = globe;
  const crossed = globe.field();
  for (let row = 0; row < rows; row++) {
    const keep = Math.exp(-widths[row] / SEA_MEMORY);
    for (let at = 2 * columns - 1, share = 0; at >= 0; at--) {
      const cell = row * columns + (at % columns);
      crossed[cell] = share = land[cell] + keep * (share - land[cell]);
    }
  }
  return globe.blur(crossed, 0.04);
}

export const lookUpwind = (setting: Setting): Upwind => ({
  westShelter: shelterFrom(setting, 1),
  eastShelter: shelterFrom(setting, -1),
  overland: landToTheEast(setting),
  continent: setting.globe.blur(setting.land, CONTINENT_REACH),
  slope: setting.globe.gradient(setting.heightsKm),
});
