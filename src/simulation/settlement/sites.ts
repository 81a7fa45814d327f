/** Where people might live: a few spots are tried about each node of land, and the best becomes the node's site. */
import type { Random } from '../../noise/random.js';
import type { Lattice } from '../../sphere/lattice.js';

/**
 * What the ground is like at some spots. `appeal` is about 1 on good land and several times that on its coasts and
 * rivers. `fertility` and `water` are shares. `toil` multiplies the cost of a road, and is 1 on an easy plain.
 */
export type Survey = Record<'appeal' | 'fertility' | 'water' | 'toil' | 'elevation', Float32Array>;
export type Surveyor = (directions: Float32Array, footprint: number) => Promise<Survey>;

export interface Sites {
  grid: Lattice;
  /** Unit x, y, z for each spot that was tried. */
  spots: Float32Array;
  bySpot: Survey;
  nodeBySpot: Int32Array;
  /** The best dry spot, or -1 for a node that has none. */
  spotByNode: Int32Array;
  /** The mean over a node's dry spots. */
  fertilityByNode: Float32Array;
  /** 1 where the sea or a lake is near, so that a road might stray into it. */
  isShoreByNode: Uint8Array;
}

export const SPOTS_IN_NODE = 4;
/** How far from its node a spot may lie along each axis, and the size of its sample, in cells. */
const [SCATTER, SPOT_FOOTPRINT] = [0.5, 0.25];
export const isWet = (water: number): boolean => water > 0.5;

function scatterSpots({ directions, spacing }: Lattice, nodeBySpot: Int32Array, random: Random): Float32Array {
  const spots = new Float32Array(3 * nodeBySpot.length);
  const reach = SCATTER * spacing;
  nodeBySpot.forEach((node, spot) => {
    const x = directions[3 * node] + random.between(-reach, reach);
    const y = directions[3 * node + 1] + random.between(-reach, reach);
    const z = directions[3 * node + 2] + random.between(-reach, reach);
    const length = Math.sqrt(x * x + y * y + z * z);
    spots[3 * spot] = x / length;
    spots[3 * spot + 1] = y / length;
    spots[3 * spot + 2] = z / length;
  });
  return spots;
}

export async function findSites(grid: Lattice, survey: Surveyor, random: Random): Promise<Sites> {
  const { nodeCount, neighbours, spacing } = grid;
  const { water } = await survey(grid.directions, spacing);
  const isShoreByNode = new Uint8Array(nodeCount);
  const tried: number[] = [];
  for (let node = 0; node < nodeCount; node++) {
    let wet = Number(isWet(water[node]));
    for (let link = 8 * node; link < 8 * node + 8; link++) wet += Number(isWet(water[neighbours[link]]));
    isShoreByNode[node] = Number(wet > 0);
    for (let spot = 0; wet < 9 && spot < SPOTS_IN_NODE; spot++) tried.push(node);
  }
  const nodeBySpot = Int32Array.from(tried);
  const spots = scatterSpots(grid, nodeBySpot, random);
  const bySpot = await survey(spots, SPOT_FOOTPRINT * spacing);

  const spotByNode = new Int32Array(nodeCount).fill(-1);
  const [fertilityByNode, drySpots] = [new Float32Array(nodeCount), new Uint8Array(nodeCount)];
  const worth = (spot: number): number => (bySpot.appeal[spot] + 1e-3) / bySpot.toil[spot];
  nodeBySpot.forEach((node, spot) => {
    if (isWet(bySpot.water[spot])) {
      isShoreByNode[node] = 1;
      return;
    }
    fertilityByNode[node] += (bySpot.fertility[spot] - fertilityByNode[node]) / ++drySpots[node];
    if (spotByNode[node] < 0 || worth(spot) > worth(spotByNode[node])) spotByNode[node] = spot;
  });
  return { grid, spots, bySpot, nodeBySpot, spotByNode, fertilityByNode, isShoreByNode };
}

export const placeOf = ({ spots }: Sites, spot: number): number[] => [
  spots[3 * spot],
  spots[3 * spot + 1],
  spots[3 * spot + 2],
];

/** The chord between two spots. */
export function between({ spots }: Sites, from: number, to: number): number {
  const x = spots[3 * from] - spots[3 * to];
  const y = spots[3 * from + 1] - spots[3 * to + 1];
  const z = spots[3 * from + 2] - spots[3 * to + 2];
  return Math.sqrt(x * x + y * y + z * z);
}
