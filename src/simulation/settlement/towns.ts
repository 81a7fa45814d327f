/** Founds towns by lot, with odds that follow a spot's appeal. Their sizes fall with their rank by a power law. */
import type { Random } from '../../noise/random.js';
import { isWet, placeOf, type Sites, SPOTS_IN_NODE } from './sites.js';

export interface Town {
  spot: number;
  /** In radians, to where its last suburbs end. */
  radius: number;
}

/** A round part of a town. `core` is about 1 for the centre of a great city, and 0 for a suburb. */
export interface Quarter {
  at: number[];
  radius: number;
  core: number;
}

/** A town's radius falls as its rank to this power. Crowding makes up the rest of Zipf's law of populations. */
const RANK_POWER = -0.41;
/** The first few are nearly equals. */
const RANK_OFFSET = 12;
/** Towns at a population of 1, in a square of land of appeal 1 whose side is the largest one's radius. */
const CROWDING = 3.2;
/** With their suburbs, they are counted in 16 bits. */
const MOST_TOWNS = 56_000;
/** Only a node's own site can be reached by road, so its other spots seldom grow large. */
const [BYWAY_ODDS, BYWAY_MOST] = [0.3, 2];

/** A city of this share of the largest's radius, or more, has suburbs that break its round outline. */
const [SPRAWLS_FROM, SUBURBS] = [0.2, 6];
/** In the city's radii: that of its middle, those of its suburbs, and how far out they lie. */
const [MIDDLE, SUBURB, OUTSKIRTS] = [0.66, [0.2, 0.48] as const, [0.3, 0.8] as const];

/** Largest first. `largest` is that one's radius in radians. */
export function foundTowns(sites: Sites, population: number, largest: number, random: Random): Town[] {
  const { grid, bySpot, nodeBySpot, spotByNode } = sites;
  const scores = new Float32Array(nodeBySpot.length);
  let goodLand = 0;
  nodeBySpot.forEach((node, spot) => {
    const appeal = bySpot.appeal[spot];
    const luck = random.next();
    if (isWet(bySpot.water[spot]) || !(appeal > 1e-3)) return;
    const claim = (appeal * grid.areas[node]) / SPOTS_IN_NODE;
    const score = claim / -Math.log(0.999 * luck + 1e-9);
    goodLand += claim;
    scores[spot] = spotByNode[node] === spot ? score : Math.min(BYWAY_ODDS * score, BYWAY_MOST * claim);
  });
  const count = Math.min(MOST_TOWNS, Math.round((population * CROWDING * goodLand) / (largest * largest)));
  const bar = scores.slice().sort()[scores.length - count - 1] ?? 0;
  const winners: number[] = [];
  for (let spot = 0; spot < scores.length; spot++) if (scores[spot] > bar) winners.push(spot);
  return winners
    .sort((a, b) => scores[b] - scores[a])
    .map((spot, rank) => ({ spot, radius: largest * Math.exp(RANK_POWER * Math.log(1 + rank / RANK_OFFSET)) }));
}

export function quartersOf(sites: Sites, towns: Town[], largest: number, random: Random): Quarter[] {
  return towns.flatMap(({ spot, radius }) => {
    const at = placeOf(sites, spot);
    const core = Math.max(0, 1.15 * Math.sqrt(radius / largest) - 0.15);
    if (radius < SPRAWLS_FROM * largest) return [{ at, radius, core }];
    const suburbs = Array.from({ length: SUBURBS }, () => {
      const [way, out] = [random.direction(), radius * random.between(...OUTSKIRTS)];
      const moved = at.map((part, axis) => part + way[axis] * out);
      const length = Math.sqrt(moved.reduce((sum, part) => sum + part * part, 0));
      const size = random.between(...SUBURB);
      return { at: moved.map((part) => part / length), radius: size * radius, core: size * core };
    });
    return [{ at, radius: MIDDLE * radius, core }, ...suburbs];
  });
}
