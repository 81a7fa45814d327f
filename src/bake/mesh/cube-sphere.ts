/**
 * An equal-angle cube sphere: closed, with every vertex shared by all the triangles that meet there, and wound
 * anticlockwise from outside. Cells differ in area by at most 1.42 times, against 5.2 for a plain normalised cube.
 */
import { FACE_AXES } from '../../sphere/cube.js';

export interface CubeSphere {
  /** Unit x, y, z triples. */
  directions: Float32Array<ArrayBuffer>;
  /** Three vertices a triangle. */
  indices: Uint32Array<ArrayBuffer>;
}

/** `cells` is the number of quads along a face's edge. */
export function cubeSphere(cells: number): CubeSphere {
  const row = cells + 1;
  const directions = new Float32Array(3 * (6 * cells * cells + 2));
  const indices = new Uint32Array(36 * cells * cells);
  const tangentByStep = Float64Array.from({ length: row }, (_, i) => Math.tan((Math.PI / 4) * ((2 * i) / cells - 1)));
  // Faces name a shared vertex by the same whole steps along x, y and z, so welding compares no floats.
  const vertexBySteps = new Map<number, number>();
  const vertexByCorner = new Uint32Array(row * row);
  const steps = [0, 0, 0];
  let [vertexCount, written] = [0, 0];

  for (const { centre, right, down } of FACE_AXES) {
    for (let j = 0; j < row; j++) {
      for (let i = 0; i < row; i++) {
        for (let axis = 0; axis < 3; axis++) {
          steps[axis] =
            (cells + centre[axis] * cells + right[axis] * (2 * i - cells) + down[axis] * (2 * j - cells)) / 2;
        }
        const key = (steps[0] * row + steps[1]) * row + steps[2];
        const isOnEdge = i % cells === 0 || j % cells === 0;
        let vertex = isOnEdge ? vertexBySteps.get(key) : undefined;
        if (vertex === undefined) {
          vertex = vertexCount++;
          if (isOnEdge) vertexBySteps.set(key, vertex);
          const x = tangentByStep[steps[0]];
          const y = tangentByStep[steps[1]];
          const z = tangentByStep[steps[2]];
          const length = Math.sqrt(x * x + y * y + z * z);
          directions[3 * vertex] = x / length;
          directions[3 * vertex + 1] = y / length;
          directions[3 * vertex + 2] = z / length;
        }
        vertexByCorner[j * row + i] = vertex;
      }
    }
    for (let j = 0; j < cells; j++) {
      for (let i = 0; i < cells; i++, written += 6) {
        const a = vertexByCorner[j * row + i];
        const b = vertexByCorner[j * row + i + 1];
        const c = vertexByCorner[(j + 1) * row + i + 1];
        const d = vertexByCorner[(j + 1) * row + i];
        // Quads shear into rhombi toward a cube corner, and the diagonal that points at the corner is the short one.
        const falling = (2 * i + 1 - cells) * (2 * j + 1 - cells) > 0;
        indices[written] = a;
        indices[written + 1] = falling ? c : d;
        indices[written + 2] = b;
        indices[written + 3] = falling ? a : b;
        indices[written + 4] = d;
        indices[written + 5] = c;
      }
    }
  }
  return { directions, indices };
}
