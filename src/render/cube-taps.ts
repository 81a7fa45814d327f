/** Bilinear look-ups in a cube map, as texels and weights that serve every map of one size. */
import { type FacePoint, faceDirection, facePoint, texelCentre } from '../sphere/cube.js';

export const TAPS_PER_SAMPLE = 4;

export interface CubeTaps {
  faces: Uint8Array;
  /** Row by row within the face. */
  texels: Uint32Array;
  weights: Float32Array;
}

/** A tap past a face's edge lands on the next face. Clamping it would draw a seam that the maps do not have. */
export function cubeTaps(directions: Float32Array, size: number): CubeTaps {
  const count = (TAPS_PER_SAMPLE * directions.length) / 3;
  const taps = { faces: new Uint8Array(count), texels: new Uint32Array(count), weights: new Float32Array(count) };
  const nearestTexel = (coordinate: number): number => Math.min(size - 1, Math.floor(((coordinate + 1) * size) / 2));
  const point: FacePoint = [0, 0, 0];
  for (let at = 0, tap = 0; at < directions.length; at += 3) {
    facePoint(directions[at], directions[at + 1], directions[at + 2], point);
    const x = ((point[1] + 1) * size - 1) / 2;
    const y = ((point[2] + 1) * size - 1) / 2;
    for (let corner = 0; corner < TAPS_PER_SAMPLE; corner++, tap++) {
      let face = point[0];
      let column = Math.floor(x) + (corner & 1);
      let row = Math.floor(y) + (corner >> 1);
      taps.weights[tap] = (1 - Math.abs(x - column)) * (1 - Math.abs(y - row));
      if (column < 0 || column >= size || row < 0 || row >= size) {
        const beyond = facePoint(...faceDirection(face, texelCentre(column, size), texelCentre(row, size)));
        face = beyond[0];
        column = nearestTexel(beyond[1]);
        row = nearestTexel(beyond[2]);
      }
      taps.faces[tap] = face;
      taps.texels[tap] = row * size + column;
    }
  }
  return taps;
}
