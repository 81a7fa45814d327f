import { BATCH, type Kernel } from '../../graph/kernel.js';
import { FACE_AXES } from '../../sphere/cube.js';
import { type ChunkAddress, faceCoordinate } from './address.js';

/** Heights are float64, since on a large body a float32 one steps by a centimetre. */
export type Samples = Float32Array | Float64Array;

export interface SampleGrid {
  /** Gaps between samples along the chunk's side. */
  gaps: number;
  /** Rings of samples outside the chunk. Past a face's edge they stay in its plane. */
  border: number;
  footprint: number;
}

/**
 * The named outputs on a chunk's square grid, row by row. The field is given points of the cube, which are exact,
 * so chunks that share a point and a footprint get the same bits, on whichever face they lie.
 */
export function sampleChunk(
  field: Kernel,
  { face, level, column, row }: ChunkAddress,
  outputs: readonly string[],
  { gaps, border, footprint }: SampleGrid,
): Samples[] {
  const side = gaps + 1 + 2 * border;
  const { centre, right, down } = FACE_AXES[face];
  const results = outputs.map((name) => new (name === 'surface' ? Float64Array : Float32Array)(side * side));
  const rowsInBatch = Math.floor(BATCH / side);
  for (let top = 0; top < side; top += rowsInBatch) {
    const rows = Math.min(rowsInBatch, side - top);
    for (const [axis, plane] of field.places.entries()) {
      const step = (right[axis] * 2) / (gaps * (1 << level));
      const left = centre[axis] + right[axis] * faceCoordinate(level, column, -border / gaps);
      for (let j = 0, at = 0; j < rows; j++) {
        const start = left + down[axis] * faceCoordinate(level, row, (top + j - border) / gaps);
        for (let i = 0; i < side; i++) plane[at++] = start + step * i;
      }
    }
    field.evaluatePlaces(rows * side, footprint, 0, outputs);
    for (const [index, name] of outputs.entries()) {
      results[index].set(field.preciseOutput(name).subarray(0, rows * side), top * side);
    }
  }
  return results;
}
