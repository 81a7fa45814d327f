/** Overlays: objects that stand on chunks, such as plants. */
import type { Object3D } from 'three';
import type { Outline } from '../../sampling/chunks/build-chunk.js';
import { foliage } from '../foliage/foliage.js';
import type { AnyPlanet } from '../planet.js';
import type { TerrainView } from './bounds.js';

/** What one overlay adds to one chunk. */
export interface Attachment {
  /** Placed at the chunk's origin, with the planet's axes, in radii. It is shown while the chunk or its descendants are. */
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

export interface ChunkOverlay {
  /** Called for each chunk whose task gave a result. An outline has none. */
  attach(chunk: Outline, result: unknown, isRebuilt: boolean): Attachment | undefined;
  /** Called before each render, ahead of the attachments, with the selection's tolerance and the chunks' share. */
  update?(view: TerrainView, tolerance: [number, number], share: number): void;
  dispose?(): void;
}

/** Called when the first chunks arrive. Returns nothing for a world that has no use for the overlay. */
export type OverlayMaker = (planet: AnyPlanet) => ChunkOverlay | undefined;

/** Each takes the results of the task of the same name in worker.ts. */
export const OVERLAYS: Record<string, OverlayMaker> = { foliage };
