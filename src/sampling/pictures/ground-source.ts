/** What a picture asks of a planet's ground, and a field's answer. map-ground.ts has that of baked maps. */
import { BATCH, type Kernel, SKIP_CAUSES, skipAllBut } from '../../graph/kernel.js';

/** Arrays of one length, each named as the field's input or output that it holds, such as `albedo.x`. */
export type Planes = Record<string, Float32Array>;

/** Directions of any length, and the size of each sample in radians. */
export type Places = Record<'x' | 'y' | 'z' | 'footprint', Float32Array>;

export const placesFor = (count: number): Places => ({
  x: new Float32Array(count),
  y: new Float32Array(count),
  z: new Float32Array(count),
  footprint: new Float32Array(count),
});

export interface GroundSource {
  /** The height of an elevation of 1, in radii. No ground is higher. It is 0 where there is no `surface`. */
  readonly amplitude: number;
  /** With `normal.x`, `.y` and `.z` among these, a picture takes no slopes of its own. */
  readonly outputs: readonly string[];
  /** Whether an answer is the mean over its footprint. A field's is not, across an edge such as a coast. */
  readonly isFiltered?: boolean;
  /** Fills `planes`, which are among the outputs, at the listed indices. An answer depends only on its own place. */
  sample(places: Places, indices: Int32Array, planes: Planes): void;
}

/** The ground of a stored field, or of a kernel that has just been compiled. */
export function fieldGround(field: Kernel, amplitude: number): GroundSource {
  return {
    amplitude: field.outputNames.includes('surface') ? amplitude : 0,
    outputs: field.outputNames,
    sample(places, indices, planes) {
      const wanted = Object.keys(planes);
      field.input(SKIP_CAUSES).fill(skipAllBut(wanted));
      field.input('time').fill(0);
      for (let first = 0; first < indices.length; first += BATCH) {
        const batch = indices.subarray(first, first + BATCH);
        for (const [name, plane] of Object.entries(places)) gather(plane, batch, field.input(name));
        field.run(batch.length);
        for (const name of wanted) scatter(field.output(name), batch, planes[name]);
      }
    },
  };
}

export function gather(from: Float32Array, indices: Int32Array, to: Float32Array): void {
  for (let i = 0; i < indices.length; i++) to[i] = from[indices[i]];
}

export function scatter(from: Float32Array, indices: Int32Array, to: Float32Array): void {
  for (let i = 0; i < indices.length; i++) to[indices[i]] = from[i];
}
