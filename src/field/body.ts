import type { Float } from '../graph/scalar.js';
import { inputPlace, type Place } from '../noise/place.js';
import { Random } from '../noise/random.js';
import type { Preset } from '../preset/schema.js';
import type { World } from '../world/world.js';
import type { Cause } from './field.js';

/** A field while it is being built: where it is sampled, what it may read, and the causes named so far. */
export class Body {
  readonly at: Place = inputPlace();
  readonly preset: Preset;
  readonly random: Random;
  readonly causes: Record<string, Cause> = {};

  constructor(readonly world: World) {
    this.preset = world.preset;
    this.random = new Random(world.seed);
  }

  /** Names a value, so that `--with` can write it as a map, and returns it. */
  cause(name: string, value: Float, { min = 0, max = 1, unit = 'share' } = {}): Float {
    this.causes[name] = { kind: 'scalar', value, min, max, unit };
    return value;
  }
}

/** The range of a cause that runs from -1 to 1. */
export const SIGNED = { min: -1, max: 1, unit: 'index' };
