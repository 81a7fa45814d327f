/**
 * A chart's normals, by central differences of the visible surface, as in the baked normal map.
 * Tangent space is orthonormal: x runs along the row, z is radial and y is z × x, toward the top of the image.
 */
import { type Chart, columnReach } from '../../sampling/charts.js';

/** One row with a texel more at each end. */
export interface Relief {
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
export function rowNormals(chart: Chart, row: number, rows: Relief[], inPlanet: boolean, normals: Float32Array): void {
  const [above, { directions, heights, isWater }, below] = rows;
  const { width } = chart;
  const reach = columnReach(chart, row);
  for (let column = 0; column < width; column++) {
    const here = column + 1;
    const before = reach > 1 ? ((column - reach + width) % width) + 1 : here - 1;
    const after = reach > 1 ? ((column + reach) % width) + 1 : here + 1;
    const x = directions[3 * here];
    const y = directions[3 * here + 1];
    const z = directions[3 * here + 2];

    let tx = directions[3 * after] - directions[3 * before];
    let ty = directions[3 * after + 1] - directions[3 * before + 1];
    let tz = directions[3 * after + 2] - directions[3 * before + 2];
    const radial = tx * x + ty * y + tz * z;
    tx -= radial * x;
    ty -= radial * y;
    tz -= radial * z;
    const run = Math.sqrt(tx * tx + ty * ty + tz * tz);
    tx /= run;
    ty /= run;
    tz /= run;
    const bx = y * tz - z * ty;
    const by = z * tx - x * tz;
    const bz = x * ty - y * tx;

    const riseAlong = isWater[here] ? 0 : heights[after] - heights[before];
    const riseUp = isWater[here] ? 0 : above.heights[here] - below.heights[here];
    let slopeX: number;
    let slopeY: number;
    if (chart.kind === 'patch') {
      // A patch is used flat, so its slopes are those of its height map.
      slopeX = riseAlong / (2 * chart.spacing);
      slopeY = riseUp / (2 * chart.spacing);
    } else {
      // Toward a cube's corners, columns are not square to rows.
      const ux = above.directions[3 * here] - below.directions[3 * here];
      const uy = above.directions[3 * here + 1] - below.directions[3 * here + 1];
      const uz = above.directions[3 * here + 2] - below.directions[3 * here + 2];
      const radius = 1 + heights[here];
      slopeX = riseAlong / radius / run;
      slopeY = (riseUp / radius - slopeX * (ux * tx + uy * ty + uz * tz)) / (ux * bx + uy * by + uz * bz);
    }
    const scale = 1 / Math.sqrt(1 + slopeX * slopeX + slopeY * slopeY);
    normals[3 * column] = scale * (inPlanet ? x - slopeX * tx - slopeY * bx : -slopeX);
    normals[3 * column + 1] = scale * (inPlanet ? y - slopeX * ty - slopeY * by : -slopeY);
    normals[3 * column + 2] = scale * (inPlanet ? z - slopeX * tz - slopeY * bz : 1);
  }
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
