import type { Float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';

/** What a day's weather is made from. */
export interface Air {
  direction: Vec3;
  /** The same, moved by eddies. */
  stirred: Vec3;
  /** From 0 at sea to 1. */
  land: Float;
  /** Metres a year. */
  rain: Float;
  humidity: Float;
  /** Unrelated patches, each about ±0.5. */
  damp: Float;
  unsettled: Float;
  decks: Float;
}

/** How far the air is past condensing into each kind of cloud, before the field adds noise with a spread of about 0.25. */
export interface Sky extends Record<'sheets' | 'towers' | 'puffs' | 'cirrus', Float> {
  /** To where the air was before storms turned it, in radii. */
  drift: Vec3;
}
