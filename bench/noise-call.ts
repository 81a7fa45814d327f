/** The unit of cost: one `simplex-noise` 3D call, over eight octaves along the rows of a 1024 face. */
import { createNoise3D } from 'simplex-noise';
import { faceDirection, texelCentre } from '../src/sphere/cube.js';

export const FACE_SIZE = 1024;
export const FREQUENCIES = [2, 4, 8, 16, 32, 64, 128, 256];
const ROUNDS = 3;

export type FaceRow = [x: Float32Array, y: Float32Array, z: Float32Array];

function faceRows(): FaceRow[] {
  return Array.from({ length: FACE_SIZE }, (_, row) => {
    const axes: FaceRow = [new Float32Array(FACE_SIZE), new Float32Array(FACE_SIZE), new Float32Array(FACE_SIZE)];
    for (let column = 0; column < FACE_SIZE; column++) {
      const direction = faceDirection(4, texelCentre(column, FACE_SIZE), texelCentre(row, FACE_SIZE));
      for (let axis = 0; axis < 3; axis++) axes[axis][column] = direction[axis];
    }
    return axes;
  });
}

/** CPU seconds for one octave at one sample, given a function that sums every octave along a row. The best round. */
export function secondsPerOctave(sumRow: (row: FaceRow) => void): number {
  const rows = faceRows();
  let best = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const before = process.cpuUsage();
    for (const row of rows) sumRow(row);
    const { user, system } = process.cpuUsage(before);
    best = Math.min(best, (user + system) / 1e6);
  }
  return best / (FACE_SIZE * FACE_SIZE * FREQUENCIES.length);
}

export function measureNoiseCall(): number {
  const noise = createNoise3D();
  const sums = new Float32Array(FACE_SIZE);
  return secondsPerOctave(([x, y, z]) => {
    for (let i = 0; i < FACE_SIZE; i++) {
      let sum = 0;
      for (let octave = 0; octave < FREQUENCIES.length; octave++) {
        const frequency = FREQUENCIES[octave];
        sum += noise(x[i] * frequency, y[i] * frequency, z[i] * frequency) / frequency;
      }
      sums[i] = sum;
    }
  });
}
