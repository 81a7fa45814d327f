import type { Globe } from './globe.js';
import type { Circulation } from './spin.js';
import type { Sunlight } from './sunlight.js';
import type { Transport } from './transport.js';

/** What every part of the model works from. */
export interface Setting {
  globe: Globe;
  transport: Transport;
  sunlight: Sunlight;
  circulation: Circulation;
  /** By cell: the share that is land, and its mean height with the sea as 0. */
  land: Float32Array;
  heightsKm: Float32Array;
}
