/** What the field returns for a direction and a footprint: expressions, not numbers, until they are compiled. */
import type { CoverKind } from '../format/channels.js';
import type { Float } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';

interface Range {
  min: number;
  max: number;
  unit: string;
}

/** A named reason for the planet's shape or colour. Any of them can be written as a map. */
export type Cause =
  | ({ kind: 'scalar'; value: Float } & Range)
  | ({ kind: 'vector'; value: Vec3 } & Range)
  | { kind: 'class'; value: Float; classes: (string | null)[] };

/** What a solid body has and a giant lacks. */
export interface Ground {
  /** From -1 to 1 with 0 at sea level: the floor of the sea, the surface of a lake. */
  elevation: Float;
  /** The elevation of what is seen: as above, but 0 on the sea. */
  surface: Float;
  /** Weights that sum to 1, in the order they are stored. */
  biomes: Record<string, Float>;
  /** The share of a sample that is open liquid, and which of `kinds` most of it is. */
  liquid?: { share: Float; kind: Float; kinds: string[] };
  /** How damp the ground is, from 0 to 1. */
  wetness?: Float;
  /** The share that is loose, powdery ground, which throws light back toward the sun. */
  regolith?: Float;
  /** Only the kinds that the body has. */
  cover: Partial<Record<CoverKind, Float>>;
}

export interface Field {
  ground: Ground | null;
  /** sRGB from 0 to 1, with no lighting in it. */
  albedo: Vec3;
  /** glTF's perceptual roughness. */
  roughness: Float;
  /** Only on a body that glows. `light` is linear red, green and blue, and never more than `intensity`. */
  emission?: { light: Vec3; intensity: number };
  causes: Record<string, Cause>;
}
