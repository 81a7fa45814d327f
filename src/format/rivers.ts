/** The file of a world's rivers: little-endian float32 values, one course after another. docs/format.md describes it. */

export const RIVERS_FILE = 'geography/rivers.bin';

/** A stream from its source to where it joins a larger one, or leaves the land. Lakes do not interrupt it. */
export interface RiverCourse {
  /** The node of the simulation's grid at its source. */
  node: number;
  /** The index of the earlier course that it joins, and of the point there, which is also its own last. Else both are -1. */
  joins: number;
  joinsAt: number;
  /** In midstream and downstream: a unit direction, then cubic metres a second. */
  points: Float32Array;
}

export const POINT_FLOATS = 4;
const HEADER_FLOATS = 4;

export function packRivers(courses: RiverCourse[]): Uint8Array {
  const floats = new Float32Array(courses.reduce((sum, { points }) => sum + HEADER_FLOATS + points.length, 0));
  let at = 0;
  for (const { node, joins, joinsAt, points } of courses) {
    floats.set([node, joins, joinsAt, points.length / POINT_FLOATS], at);
    floats.set(points, at + HEADER_FLOATS);
    at += HEADER_FLOATS + points.length;
  }
  return new Uint8Array(floats.buffer);
}

/** Throws for bytes that are not such a file. */
export function unpackRivers(bytes: ArrayBuffer): RiverCourse[] {
  const floats = new Float32Array(bytes);
  const courses: RiverCourse[] = [];
  for (let at = 0; at < floats.length; ) {
    const [node, joins, joinsAt, count] = floats.subarray(at, at + HEADER_FLOATS);
    const points = floats.subarray(at + HEADER_FLOATS, at + HEADER_FLOATS + POINT_FLOATS * count);
    const isJoined = joins === -1 || courses[joins]?.points[POINT_FLOATS * joinsAt] !== undefined;
    if (!(count >= 2) || points.length !== POINT_FLOATS * count || !isJoined || !points.every(Number.isFinite)) {
      throw new RangeError(`its course ${courses.length} is damaged`);
    }
    courses.push({ node, joins, joinsAt, points });
    at += HEADER_FLOATS + points.length;
  }
  return courses;
}
