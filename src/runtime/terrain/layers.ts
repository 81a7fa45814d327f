/** What hangs on chunks besides their ground. */
import type { Camera, Object3D } from 'three';
import type { Chunk } from '../../sampling/chunks/build-chunk.js';
import { foliage } from '../foliage/foliage.js';
import type { Planet } from '../planet.js';

/** What one layer hangs on one chunk. */
export interface Attachment {
  /** Placed at the chunk's origin, with the planet's axes, in radii. It is shown while the chunk or its heirs are. */
  object: Object3D;
  /** Counts toward the budget. */
  bytes: number;
  /**
   * Called before each render that shows it, and returns the triangles that it will draw. `distance` is from the eye to
   * the nearest of the chunk, in radii. `isLeaf` is false while finer chunks are drawn in this one's place.
   */
  update(distance: number, isLeaf: boolean): number;
  dispose(): void;
}

export interface Layer {
  /** Called for each chunk whose task gave a result. */
  attach(chunk: Chunk, result: unknown): Attachment | undefined;
  /** Called before each render, ahead of the attachments, with the selection's grain and the chunks' share. */
  update?(camera: Camera, grain: [number, number], share: number): void;
  dispose?(): void;
}

/** Called when the camera first comes low. Returns nothing for a world that lacks the layer. */
export type LayerMaker = (planet: Planet) => Layer | undefined;

/** Each takes the results of the task of the same name in tasks.ts. */
export const LAYERS: Record<string, LayerMaker> = { foliage };
