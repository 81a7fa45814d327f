import type { Camera } from 'three';
import type { Look } from './look.js';
import type { Planet } from './planet.js';
import type { PlanetState } from './planet-state.js';
import type { WorldAssets } from './world-assets.js';

export interface PartContext {
  planet: Planet;
  look: Look;
  state: PlanetState;
  assets: WorldAssets;
}

/** One thing that a planet draws, such as its sea or its air. It adds objects to the planet, or extends its material. */
export interface Part {
  /** Called before each render, once the planet's state holds that render's camera and sun. */
  update?(camera: Camera): void;
  /** While it has work on its way, a promise that resolves when it is worth asking again. */
  pending?(): Promise<void> | undefined;
  dispose?(): void;
}

/** Returns nothing for a world that lacks the part. */
export type PartMaker = (context: PartContext) => Part | undefined;
