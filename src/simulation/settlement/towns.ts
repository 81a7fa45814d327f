/** Founds towns by lot, with odds that follow a spot's appeal. Their sizes fall with their rank by a power law. */
import type { Random } from '../../noise/random.js';
import { isWet, type Sites, SPOTS_IN_NODE } from './sites.js';

export interface Town {
  spot: number;
  /** In radians, to where its last suburbs end. */
  radius: number;
}

/** A town's radius falls as its rank to this power. Crowding makes up the rest of Zipf's law of populations. */
const RANK_POWER = -0.36;
/** The first few are nearly equals. */
const RANK_OFFSET = 3;
/** Towns at a population of 1, in a square of land of appeal 1 whose side is the largest one's radius. */
const CROWDING = 1.5;
/** They are counted in 16 bits. */
const MOST_TOWNS = 60_000;
/** Only a node's own site can be reached by road, so its other spots seldom grow large. */
const BYWAY_ODDS = 0.3;

/** Largest first. `largest` is that one's radius in radians. */
export function foundTowns(sites: Sites, population: number, largest: number, random: Random): Town[] {
  const { grid, bySpot, nodeBySpot, spotByNode } = sites;
  const lots: { spot: number; score: number }[] = [];
  let goodLand = 0;
  nodeBySpot.forEach((node, spot) => {
    const [appeal, luck] = [bySpot.appeal[spot], random.next()];
    if (isWet(bySpot.water[spot]) || !(appeal > 1e-3)) return;
    const claim = (appeal * grid.areas[node]) / SPOTS_IN_NODE;
    const score = claim / -Math.log(0.999 * luck + 1e-9);
    goodLand += claim;
    lots.push({ spot, score: spotByNode[node] === spot ? score : Math.min(BYWAY_ODDS * score, 2 * claim) });
  });
  const count = Math.min(MOST_TOWNS, Math.round((population * CROWDING * goodLand) / (largest * largest)));
  return lots
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ spot }, rank) => ({ spot, radius: largest * Math.exp(RANK_POWER * Math.log(1 + rank / RANK_OFFSET)) }));
}
