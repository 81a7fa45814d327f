import { type StoredGrid, storeGrid } from '../graph/grid.js';
import type { Float } from '../graph/scalar.js';
import type { Preset } from '../modules/preset.js';
import { inputPlace, type Place } from '../noise/place.js';
import { Random } from '../noise/random.js';
import type { GridName, World } from '../simulation/world.js';
import { CubeGrid } from '../sphere/grid.js';
import type { Cause } from './field.js';

const ZEROS = storeGrid(new CubeGrid(4), new Float32Array(98));

/** A field while it is being built: where it is sampled, what it may read, and the causes named so far. */
export class Body {
  readonly preset: Preset;
  readonly random: Random;
  readonly causes: Record<string, Cause> = {};

  constructor(
    readonly world: World,
    readonly at: Place = inputPlace(),
  ) {
    this.preset = world.preset;
    this.random = new Random(world.seed);
  }

  grid(name: GridName): StoredGrid {
    return this.world.grids[name] ?? ZEROS;
  }

  /** Names a value, so that `--with` can write it as a map, and returns it. */
  cause(name: string, value: Float, { min = 0, max = 1, unit = 'share' } = {}): Float {
    this.causes[name] = { kind: 'scalar', value, min, max, unit };
    return value;
  }
}

/** The range of a cause that runs from -1 to 1. */
export const SIGNED = { min: -1, max: 1, unit: 'index' };
