/**
 * A chart's normals, row by row.
 * Tangent space is orthonormal: x runs along the row, z is radial and y is z × x, toward the top of the image.
 */
import type { Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import { type Chart, columnReach } from './charts.js';
import { findNormal, flatStencil, type Stencil } from './normals.js';

/** One row with a texel more at each end. */
export interface HeightRow {
  directions: Float64Array;
  /** In radii above sea level. */
  heights: Float64Array;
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
    // In tangent space, the texels of an equirectangular row all have one shape, and on water any shape will do.
    if (inPlanet || (chart.kind === 'face' ? !isWater[here] : column === 0 && !isFlat)) {
      point[0] = directions[3 * here];
      point[1] = directions[3 * here + 1];
      point[2] = directions[3 * here + 2];
      setStep(across, directions, 3 * before, directions, 3 * after);
      setStep(up, below.directions, 3 * here, above.directions, 3 * here);
      if (!inPlanet) toTangentSpace(stencil);
    }
    const gain = isWater[here] ? 0 : isFlat ? 1 : 1 / (1 + heights[here]);
    rise[0] = gain * (heights[after] - heights[before]);
    rise[1] = gain * (above.heights[here] - below.heights[here]);
    findNormal(stencil, normal);
    const scale = 1 / Math.sqrt(dot(normal, normal));
    normals[3 * column] = scale * normal[0];
    normals[3 * column + 1] = scale * normal[1];
    normals[3 * column + 2] = scale * normal[2];
  }
}

/** Writes the rise over run of a patch's middle row. */
export function rowSlopes(spacing: number, [above, { heights }, below]: HeightRow[], slopes: Float64Array): void {
  for (let here = 1; here <= slopes.length; here++) {
    const [east, north] = [heights[here + 1] - heights[here - 1], above.heights[here] - below.heights[here]];
    slopes[here - 1] = Math.sqrt(east * east + north * north) / (2 * spacing);
  }
}

function setStep(step: Triple, from: Float64Array, fromAt: number, to: Float64Array, toAt: number): void {
  step[0] = to[toAt] - from[fromAt];
  step[1] = to[toAt + 1] - from[fromAt + 1];
  step[2] = to[toAt + 2] - from[fromAt + 2];
}

/** Turns a stencil whose point is of unit length into tangent space, in place. */
function toTangentSpace({ point, across, down }: Stencil): void {
  const acrossOut = dot(across, point);
  const downOut = dot(down, point);
  const run = Math.sqrt(dot(across, across) - acrossOut * acrossOut);
  // Toward a cube's corners, columns are not square to rows.
  const skew = (dot(down, across) - downOut * acrossOut) / run;
  down[1] = Math.sqrt(dot(down, down) - downOut * downOut - skew * skew);
  down[0] = skew;
  across[0] = run;
  point[0] = point[1] = across[1] = across[2] = down[2] = 0;
  point[2] = 1;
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
