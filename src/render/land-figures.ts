/** How much land a planet has and how it is divided, for choosing a seed by script. */
import { hasGround, type Preset } from '../modules/preset.js';
import type { Seed } from '../recipe/seed.js';
import type { GroundSource } from '../sampling/pictures/ground-source.js';
import { sampleChannels } from '../sampling/pictures/survey.js';
import { type Lattice, latticeOf } from '../sphere/lattice.js';

/** All are null for a body with no ground, and for a baked ocean world with no height map. */
export interface LandFigures {
  /** Of the sphere's area, from 0 to 1. With no ocean it is 1. */
  landShare: number | null;
  /** How many connected landmasses each cover at least 1% of the sphere. */
  continents: number | null;
  /** The largest one's share of all the land, or 0 if there is none. */
  largestContinentShare: number | null;
}

export interface SeedReport extends LandFigures {
  /** Its name. */
  preset: string;
  seed: Seed;
}

const UNKNOWN: LandFigures = { landShare: null, continents: null, largestContinentShare: null };

type BodyKind = Record<'hasGround' | 'hasOcean', boolean>;

export const kindOf = (preset: Preset): BodyKind => ({ hasGround: hasGround(preset), hasOcean: Boolean(preset.ocean) });

const CELLS = 128;
/** In radians. It is under the samples' spacing, since a mean of low land and deep sea would drown the coasts. */
export const LAND_FOOTPRINT = Math.PI / 2 / CELLS / 2;
/** Of the sphere. On Earth that lies between Greenland and Australia. */
const LEAST_CONTINENT = 0.01;

/** Each connected landmass's share of the sphere. */
function landmasses({ neighbours, areas }: Lattice, heightByNode: Float32Array): number[] {
  const isLeft = heightByNode.map((height) => Number(height > 0));
  const sphere = areas.reduce((sum, area) => sum + area);
  const shares: number[] = [];
  for (let first = isLeft.indexOf(1); first >= 0; first = isLeft.indexOf(1, first)) {
    isLeft[first] = 0;
    const nodes = [first];
    for (const node of nodes) {
      // Only the four beside it, so that land and sea never cross at a corner.
      for (let slot = 8 * node; slot < 8 * node + 4; slot++) {
        if (isLeft[neighbours[slot]] === 1) nodes.push(neighbours[slot]);
        isLeft[neighbours[slot]] = 0;
      }
    }
    shares.push(nodes.reduce((sum, node) => sum + areas[node], 0) / sphere);
  }
  return shares;
}

const rounded = (share: number): number => Number(share.toFixed(4));

/** Land is all that stands above the sea's level, and so takes in lakes but not pack ice. */
export function measureLand(ground: GroundSource, body: BodyKind): LandFigures {
  if (!body.hasGround) return UNKNOWN;
  if (!body.hasOcean) return { landShare: 1, continents: 1, largestContinentShare: 1 };
  const grid = latticeOf(CELLS);
  const { surface } = sampleChannels(ground, grid.directions, LAND_FOOTPRINT, ['surface']);
  if (!surface) return UNKNOWN;
  const shares = landmasses(grid, surface);
  const landShare = shares.reduce((sum, share) => sum + share, 0);
  const continents = shares.filter((share) => share >= LEAST_CONTINENT);
  return {
    landShare: rounded(landShare),
    continents: continents.length,
    largestContinentShare: continents.length > 0 ? rounded(Math.max(...continents) / landShare) : 0,
  };
}
