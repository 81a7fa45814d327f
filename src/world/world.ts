/** The world: what a planet needs to know about its whole sphere before any point of it can be evaluated. */
import { inputPlace } from '../noise/place.js';
import { Random } from '../noise/random.js';
import type { Preset } from '../preset/schema.js';
import { continentField } from './continents.js';
import { solveLevel } from './sea-level.js';

export interface World {
  preset: Preset;
  seed: number | string;
  /** The continent field's value at the coast. */
  coastLevel: number;
}

export interface WorldOptions {
  /** `coarse` stops early with a rougher form of the same planet. */
  detail?: 'coarse' | 'full';
  signal?: AbortSignal;
  /** Takes the share that is done. */
  onProgress?: (share: number) => void;
}

/** Has the shape of a simulated world at no cost, to ask which causes a preset has. */
export const blankWorld = (preset: Preset): World => ({ preset, seed: 0, coastLevel: 0 });

export async function simulateWorld(preset: Preset, seed: number | string, options: WorldOptions = {}): Promise<World> {
  options.signal?.throwIfAborted();
  const { continents, ocean } = preset;
  const regions = continents && continentField(inputPlace(), new Random(seed), continents);
  const coastLevel = regions ? solveLevel(regions.value, ocean?.share ?? 0) : 0;
  options.onProgress?.(1);
  return { preset, seed, coastLevel };
}
