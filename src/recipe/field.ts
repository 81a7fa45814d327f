/** What the field returns for a direction and a footprint: expressions, not numbers, until they are compiled. */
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
}

export interface Field {
  ground: Ground | null;
  /** sRGB from 0 to 1, with no lighting in it. */
  albedo: Vec3;
  /** glTF's perceptual roughness. */
  roughness: Float;
  causes: Record<string, Cause>;
}
