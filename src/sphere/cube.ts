/**
 * The cube-map frame: right-handed, north at +Y, longitude 0 at +Z, east toward +X.
 * On a face's image s runs right and t runs down, both from -1 to 1.
 */
export type Triple = [x: number, y: number, z: number];

export const FACE_NAMES = ['px', 'nx', 'py', 'ny', 'pz', 'nz'] as const;

/** A point of a face is `centre + s * right + t * down`. */
export interface FaceAxes {
  readonly centre: Triple;
  readonly right: Triple;
  readonly down: Triple;
}

export const FACE_AXES: readonly FaceAxes[] = [
  { centre: [1, 0, 0], right: [0, 0, -1], down: [0, -1, 0] },
  { centre: [-1, 0, 0], right: [0, 0, 1], down: [0, -1, 0] },
  { centre: [0, 1, 0], right: [1, 0, 0], down: [0, 0, 1] },
  { centre: [0, -1, 0], right: [1, 0, 0], down: [0, 0, -1] },
  { centre: [0, 0, 1], right: [1, 0, 0], down: [0, -1, 0] },
  { centre: [0, 0, -1], right: [-1, 0, 0], down: [0, -1, 0] },
];

/** The unit direction through (s, t), which may lie past the face's edge. */
export function faceDirection(face: number, s: number, t: number, out: Triple = [0, 0, 0]): Triple {
  const { centre, right, down } = FACE_AXES[face];
  const scale = 1 / Math.sqrt(1 + s * s + t * t);
  for (let axis = 0; axis < 3; axis++) out[axis] = (centre[axis] + s * right[axis] + t * down[axis]) * scale;
  return out;
}

export type FacePoint = [face: number, s: number, t: number];

/** Where a direction of any length meets the cube. */
export function facePoint(x: number, y: number, z: number, out: FacePoint = [0, 0, 0]): FacePoint {
  const ax = Math.abs(x);
  const ay = Math.abs(y);
  const az = Math.abs(z);
  if (ax >= ay && ax >= az) {
    out[0] = x > 0 ? 0 : 1;
    out[1] = -z / x;
    out[2] = -y / ax;
  } else if (ay >= az) {
    out[0] = y > 0 ? 2 : 3;
    out[1] = x / ay;
    out[2] = z / y;
  } else {
    out[0] = z > 0 ? 4 : 5;
    out[1] = x / z;
    out[2] = -y / az;
  }
  return out;
}

/** The s or t of a texel's centre. */
export const texelCentre = (index: number, size: number): number => (2 * index + 1) / size - 1;

/** The footprint of a cube map or mesh with `size` samples along a face's edge: their mean spacing, in radians. */
export const footprintOf = (size: number): number => Math.PI / 2 / size;
