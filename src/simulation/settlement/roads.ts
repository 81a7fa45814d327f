/**
 * Joins towns by the cheapest ways over land, from site to site. Each site is first given to the town that reaches it
 * most cheaply. Towns whose lands touch are joined over their cheapest border (Mehlhorn 1988), unless the way through a
 * third town is nearly as good. So all the towns of a landmass are joined, except across the widest wastes.
 */
import FlatQueue from 'flatqueue';
import { between, isWet, type Sites, type Surveyor } from './sites.js';
import type { Town } from './towns.js';

/** One straight stretch, between the sites of two neighbouring nodes. */
export interface Stretch {
  from: number;
  to: number;
  isHighway: boolean;
}

/** The shares of the towns, from the largest, that highways join and that any road does. */
const [ON_HIGHWAYS, ON_ROADS] = [0.035, 0.3];
/** The dearest way from a town to the border of its land, in radians of easy road. */
const [LONGEST_HIGHWAY, LONGEST_ROAD] = [0.4, 0.05];
/** A road is left unbuilt if the way through a third town costs no more than this many times as much. */
const DETOUR = 1.25;
/** Climbing one unit of elevation costs as much as this many radians of easy road. */
const CLIMB = 0.25;
/** What is left of a stretch's cost once a road runs there, which draws later roads into it. */
const BUILT = 0.6;
/** Where along a stretch near a shore the ground is checked for water, and the size of that sample in cells. */
const [SOUNDINGS, SOUNDING_FOOTPRINT] = [[0.2, 0.4, 0.6, 0.8], 0.25];

const linkBetween = ({ grid }: Sites, from: number, to: number): number => grid.neighbours.indexOf(to, 8 * from);

/** The cost of each of the grid's links, which is endless over water. */
async function priceLinks(sites: Sites, survey: Surveyor): Promise<Float32Array> {
  const { grid, spots, spotByNode, isShoreByNode, bySpot } = sites;
  const costs = new Float32Array(grid.neighbours.length).fill(Infinity);
  const [doubtful, soundings]: number[][] = [[], []];
  grid.neighbours.forEach((other, link) => {
    const node = link >> 3;
    const [from, to] = [spotByNode[node], spotByNode[other]];
    if (from < 0 || to < 0 || other === node) return;
    const climb = Math.abs(bySpot.elevation[from] - bySpot.elevation[to]);
    costs[link] = (between(sites, from, to) * (bySpot.toil[from] + bySpot.toil[to])) / 2 + CLIMB * climb;
    if (other < node || !(isShoreByNode[node] || isShoreByNode[other])) return;
    doubtful.push(link);
    for (const along of SOUNDINGS) {
      for (let axis = 0; axis < 3; axis++) {
        soundings.push(spots[3 * from + axis] * (1 - along) + spots[3 * to + axis] * along);
      }
    }
  });
  const { water } = await survey(Float32Array.from(soundings), SOUNDING_FOOTPRINT * grid.spacing);
  doubtful.forEach((link, index) => {
    if (!SOUNDINGS.some((_, sounding) => isWet(water[index * SOUNDINGS.length + sounding]))) return;
    costs[link] = costs[linkBetween(sites, grid.neighbours[link], link >> 3)] = Infinity;
  });
  return costs;
}

/** By node: which of `seats` reaches it most cheaply or -1, at what cost, and the next node on the way there. */
function shareLand({ grid }: Sites, costs: Float32Array, seats: number[], longest: number) {
  const owner = new Int32Array(grid.nodeCount).fill(-1);
  const spent = new Float64Array(grid.nodeCount).fill(longest);
  const homeward = new Int32Array(grid.nodeCount).fill(-1);
  const queue = new FlatQueue<number>();
  seats.forEach((node, seat) => {
    [owner[node], spent[node]] = [seat, 0];
    queue.push(node, 0);
  });
  for (let node = queue.pop(); node !== undefined; node = queue.pop()) {
    for (let link = 8 * node; link < 8 * node + 8; link++) {
      const other = grid.neighbours[link];
      const cost = spent[node] + costs[link];
      if (cost >= spent[other]) continue;
      [owner[other], spent[other], homeward[other]] = [owner[node], cost, node];
      queue.push(other, cost);
    }
  }
  return { owner, spent, homeward };
}

/** The links of the roads between the nodes in `seats`. A link may be listed more than once. */
function joinSeats(sites: Sites, costs: Float32Array, seats: number[], longest: number): number[] {
  const { neighbours } = sites.grid;
  const { owner, spent, homeward } = shareLand(sites, costs, seats, longest);
  const borders = seats.map(() => new Map<number, { link: number; cost: number }>());
  neighbours.forEach((other, link) => {
    const [ours, theirs] = [owner[link >> 3], owner[other]];
    if (ours < 0 || theirs < 0 || ours === theirs) return;
    const cost = spent[link >> 3] + costs[link] + spent[other];
    if (cost < (borders[ours].get(theirs)?.cost ?? Infinity)) borders[ours].set(theirs, { link, cost });
  });
  const links: number[] = [];
  borders.forEach((ways, ours) => {
    for (const [theirs, { link, cost }] of ways) {
      const isDetour = ([third, first]: [number, { cost: number }]): boolean => {
        const second = borders[third].get(theirs)?.cost ?? Infinity;
        return Math.max(first.cost, second) < cost && first.cost + second < DETOUR * cost;
      };
      if (theirs < ours || [...ways].some(isDetour)) continue;
      links.push(link);
      for (const start of [link >> 3, neighbours[link]]) {
        for (let node = start; homeward[node] >= 0; node = homeward[node]) {
          links.push(linkBetween(sites, node, homeward[node]));
        }
      }
    }
  });
  return links;
}

/** Highways come first. */
export async function routeRoads(sites: Sites, towns: Town[], survey: Surveyor): Promise<Stretch[]> {
  const { grid, nodeBySpot, spotByNode } = sites;
  const costs = await priceLinks(sites, survey);
  const isBuilt = new Uint8Array(costs.length);
  const stretches: Stretch[] = [];
  for (const isHighway of [true, false]) {
    const seats = towns
      .slice(0, Math.ceil(towns.length * (isHighway ? ON_HIGHWAYS : ON_ROADS)))
      .filter(({ spot }) => spotByNode[nodeBySpot[spot]] === spot)
      .map(({ spot }) => nodeBySpot[spot]);
    for (const link of joinSeats(sites, costs, seats, isHighway ? LONGEST_HIGHWAY : LONGEST_ROAD)) {
      if (isBuilt[link]) continue;
      const [node, other] = [link >> 3, grid.neighbours[link]];
      for (const way of [link, linkBetween(sites, other, node)]) [isBuilt[way], costs[way]] = [1, BUILT * costs[way]];
      stretches.push({ from: spotByNode[node], to: spotByNode[other], isHighway });
    }
  }
  return stretches;
}
