/**
 * A chart's normals, row by row.
 * Tangent space is orthonormal: x runs along the row, z is radial and y is z × x, toward the top of the image.
 */
import type { Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import { type Chart, columnReach } from './charts.js';
import { findNormal, flatStencil, normalise } from './normals.js';

/** One row with a texel more at each end. */
export interface HeightRow {
  directions: Float64Array;
  /** In radii above sea level. */
  heights: Float32Array;
  /** 1 on water, which is level even at a cliff. */
  isWater: Uint8Array;
}

/** A square mesh over a patch: for each vertex, the rise for each unit east and north. */
export interface MeshSlopes {
  size: number;
  slopes: Float32Array;
}

/** Writes the middle row's unit normals, as triples, in tangent space or in the planet's frame. */
export function rowNormals(
  chart: Chart,
  row: number,
  rows: HeightRow[],
  inPlanet: boolean,
  normals: Float32Array,
): void {
  const [above, { directions, heights, isWater }, below] = rows;
  const { width } = chart;
  const reach = columnReach(chart, row);
  // A patch is used flat, so its slopes are those of its height map, and its stencil is already in tangent space.
  const isFlat = chart.kind === 'patch';
  const stencil = flatStencil(isFlat ? 2 * chart.spacing : 1);
  const { point, across, down: up, rise } = stencil;
  const normal: Triple = [0, 0, 0];
  for (let column = 0; column < width; column++) {
    const here = column + 1;
    const before = reach > 1 ? ((column - reach + width) % width) + 1 : here - 1;
    const after = reach > 1 ? ((column + reach) % width) + 1 : here + 1;
    for (let axis = 0; axis < 3 && !isFlat; axis++) {
      point[axis] = directions[3 * here + axis];
      across[axis] = directions[3 * after + axis] - directions[3 * before + axis];
      up[axis] = above.directions[3 * here + axis] - below.directions[3 * here + axis];
    }
    const gain = isWater[here] ? 0 : isFlat ? 1 : 1 / (1 + heights[here]);
    rise[0] = gain * (heights[after] - heights[before]);
    rise[1] = gain * (above.heights[here] - below.heights[here]);
    if (gain > 0) findNormal(stencil, normal);
    else for (let axis = 0; axis < 3; axis++) normal[axis] = point[axis];
    if (!inPlanet && !isFlat) toTangentSpace(normal, point, across);
    normalise(normal);
    for (let axis = 0; axis < 3; axis++) normals[3 * column + axis] = normal[axis];
  }
}

/** `normal` is the unit vector `up` plus a tangent, and `along` runs along the row. It is turned in place. */
function toTangentSpace(normal: Triple, up: Triple, along: Triple): void {
  const radial = dot(along, up);
  const run = Math.sqrt(dot(along, along) - radial * radial);
  const x = normal[0] - up[0];
  const y = normal[1] - up[1];
  const z = normal[2] - up[2];
  normal[0] = (x * along[0] + y * along[1] + z * along[2]) / run;
  normal[1] =
    (x * (up[1] * along[2] - up[2] * along[1]) +
      y * (up[2] * along[0] - up[0] * along[2]) +
      z * (up[0] * along[1] - up[1] * along[0])) /
    run;
  normal[2] = 1;
}

/** Turns a patch's row of normals into the tangent space of a mesh that already holds part of the slope. */
export function relateToMesh({ width }: Chart, row: number, { size, slopes }: MeshSlopes, normals: Float32Array): void {
  const cellsPerTexel = (size - 1) / (width - 1);
  const top = Math.min(size - 2, Math.floor(row * cellsPerTexel));
  const down = row * cellsPerTexel - top;
  const between = (at: number): number => slopes[at] + down * (slopes[at + 2 * size] - slopes[at]);
  for (let column = 0, at = 0; column < width; column++, at += 3) {
    const left = Math.min(size - 2, Math.floor(column * cellsPerTexel));
    const across = column * cellsPerTexel - left;
    const vertex = 2 * (top * size + left);
    const east = (1 - across) * between(vertex) + across * between(vertex + 2);
    const north = (1 - across) * between(vertex + 1) + across * between(vertex + 3);
    // The mesh's tangent is along (1, 0, east) and its normal along (-east, -north, 1).
    const tangent = Math.sqrt(1 + east * east);
    const normal = Math.sqrt(1 + east * east + north * north);
    const x = normals[at];
    const y = normals[at + 1];
    const z = normals[at + 2];
    normals[at] = (x + east * z) / tangent;
    normals[at + 1] = (y * tangent * tangent + north * (z - east * x)) / (tangent * normal);
    normals[at + 2] = (z - east * x - north * y) / normal;
  }
}
