/** Plates with smooth edges. The field holds them by the cell of a coarse grid, which a map would show as stairs. */
import type { Kernel } from '../../graph/kernel.js';
import { blur } from '../../sphere/filters.js';
import { latticeOf } from '../../sphere/lattice.js';

/** By node of a grid: its plate, and for each plate its share of the ground about, out of 255. */
export interface PlateMap {
  owners: Uint8Array;
  shares: Uint8Array[];
}

const [CELLS, BLURS] = [96, 2];

export function mapPlates(field: Kernel, count: number): PlateMap {
  const grid = latticeOf(CELLS);
  const [plates] = field.sample(grid.directions, ['cause.plates'], grid.spacing);
  const shares = Array.from({ length: count }, (_, plate) => {
    const isOwn = plates.map((other) => Number(Math.round(other) === plate));
    return Uint8Array.from(blur(grid, isOwn, BLURS), (share) => 255 * share);
  });
  const owners = Uint8Array.from(plates, (_, node) =>
    shares.reduce((best, own, plate) => (own[node] > shares[best][node] ? plate : best), 0),
  );
  return { owners, shares };
}

/** At x, y, z triples. */
export function platesAt({ owners, shares }: PlateMap, directions: Float64Array): Float32Array {
  const [grid, nodes, weights] = [latticeOf(CELLS), new Int32Array(4), new Float64Array(4)];
  const shareOf = (own: Uint8Array): number =>
    own[nodes[0]] * weights[0] + own[nodes[1]] * weights[1] + own[nodes[2]] * weights[2] + own[nodes[3]] * weights[3];
  const plates = new Float32Array(directions.length / 3);
  for (let at = 0; at < plates.length; at++) {
    grid.surround(directions[3 * at], directions[3 * at + 1], directions[3 * at + 2], nodes, weights);
    let best = owners[nodes[0]];
    for (let corner = 1; corner < 4; corner++) {
      const rival = owners[nodes[corner]];
      if (rival !== best && shareOf(shares[rival]) > shareOf(shares[best])) best = rival;
    }
    plates[at] = best;
  }
  return plates;
}
