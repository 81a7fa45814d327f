/** What the preview's renderer asks of a planet, whether that is a field or a folder of baked maps. */

/** One value for each direction asked about, an array to a channel. A body or a bake may lack any of them. */
export interface Samples {
  /** sRGB red, green and blue, from 0 to 1. */
  albedo?: Float32Array[];
  roughness?: Float32Array;
  /** The visible surface above the radius, as a share of the radius: 0 on the sea. */
  height?: Float32Array;
  /** x, y and z in planet space, of about unit length. */
  normal?: Float32Array[];
  /** Cover, from 0 to 1. */
  clouds?: Float32Array;
  biomes: Map<string, Float32Array>;
}

export interface SurfaceSource {
  /** A bound on the size of `height`. */
  readonly amplitude: number;
  /** Below this footprint, in radians, there is no more detail to see. */
  readonly finestFootprint: number;
  /** `directions` are unit x, y, z triples, and `footprint` is their spacing in radians. */
  sample(directions: Float32Array, footprint: number): Promise<Samples>;
}
