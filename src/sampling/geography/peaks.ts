/** Summits, by their prominence on a grid. Each is then climbed on the field, to the top of its own hill. */
import type { Triple } from '../../sphere/cube.js';
import type { Lattice } from '../../sphere/lattice.js';
import { along, tangentsAt, unit } from '../place.js';
import { tripleAt } from '../surroundings.js';
import type { NaturalGround } from './natural-ground.js';

export interface Summit {
  node: number;
  direction: Triple;
  elevation: number;
  /** The elevation of the highest pass to higher ground. */
  pass: number;
}

const MOST_PEAKS = 500;
/** As a share of the whole range of the land's elevations. */
const LEAST_PROMINENCE = 0.03;
/** A key for sorting holds a node, under its elevation in this many steps to 1. */
const [NODE_RANGE, ELEVATION_STEPS] = [1 << 22, 1 << 28];

/** Lowers a level through the ground. Where two islands above it meet, the lower one's summit has found its pass. */
function findSummits({ neighbours, directions }: Lattice, elevations: Float32Array, hasSea: boolean): Summit[] {
  const keys = new Float64Array(elevations.length);
  let count = 0;
  for (let node = 0; node < keys.length; node++) {
    if (hasSea && elevations[node] <= 0) continue;
    keys[count++] = Math.round((2 - elevations[node]) * ELEVATION_STEPS) * NODE_RANGE + node;
  }
  const order = Int32Array.from(keys.subarray(0, count).sort(), (key) => key % NODE_RANGE);
  const floor = hasSea ? 0 : elevations[order[count - 1]];
  const least = LEAST_PROMINENCE * (elevations[order[0]] - floor);
  const above = new Int32Array(elevations.length).fill(-1);
  const summitOf = (start: number): number => {
    let node = start;
    while (above[node] !== node) node = above[node] = above[above[node]];
    return node;
  };
  const summits: Summit[] = [];
  const note = (node: number, pass: number): void => {
    const elevation = elevations[node];
    if (elevation - pass > least) summits.push({ node, direction: tripleAt(directions, 3 * node), elevation, pass });
  };
  for (const node of order) {
    let own = node;
    above[node] = node;
    for (let link = 8 * node; link < 8 * node + 8; link++) {
      if (above[neighbours[link]] < 0) continue;
      const other = summitOf(neighbours[link]);
      if (other === own) continue;
      const lower = own === node || elevations[own] <= elevations[other] ? own : other;
      own = lower === own ? other : own;
      note(lower, elevations[node]);
      above[lower] = own;
    }
  }
  for (const node of order) if (above[node] === node) note(node, floor);
  const prominence = ({ elevation, pass }: Summit): number => elevation - pass;
  return summits.sort((a, b) => prominence(b) - prominence(a) || a.node - b.node).slice(0, MOST_PEAKS);
}

const AROUND = [-1, 0, 1].flatMap((east) => [-1, 0, 1].map((north) => [east, north]));
/** Each step of the climb is this share of the last, and they end a few hundredths of a cell apart. */
const [SHRINK, STEPS] = [0.62, 14];

/** Most prominent first. */
export async function findPeaks(ground: NaturalGround, grid: Lattice, elevations: Float32Array): Promise<Summit[]> {
  const summits = findSummits(grid, elevations, ground.hasSea);
  for (let round = 0, step = grid.spacing / 2; round < STEPS; round++, step *= SHRINK) {
    const tried = summits.flatMap(({ direction }) => {
      const [east, north] = tangentsAt(direction);
      return AROUND.map(([x, y]) => unit(along(along(direction, east, x * step), north, y * step)));
    });
    const found = await ground.elevations(Float64Array.from(tried.flat()), Math.max(ground.finest, step / 8));
    for (const [index, summit] of summits.entries()) {
      const around = found.subarray(AROUND.length * index, AROUND.length * (index + 1));
      summit.direction = tried[AROUND.length * index + around.indexOf(Math.max(...around))];
    }
  }
  return summits;
}
