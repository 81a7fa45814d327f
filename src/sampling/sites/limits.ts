import { outputsOf, partName } from '../../format/channels.js';
import type { Triple } from '../../sphere/cube.js';
import { checkKeys, checkNames, checkNumber, shown } from '../check.js';
import { directionOf, type GlobePoint } from '../place.js';
import type { Sampler } from '../sampler.js';

/** What a site must be like. Every site is on dry land. Heights are as drawn, like a `Sample`'s `heightKm`. */
export interface SiteLimits {
  /** The most that are returned. Default 10. */
  count?: number;
  /** Another one gives other sites. Default 0. */
  seed?: number | string;
  maxSlopeDeg?: number;
  minHeightKm?: number;
  maxHeightKm?: number;
  /** The site's strongest biome is one of these. */
  biomes?: readonly string[];
  /** The furthest that it may be from the sea, and from the water of one of the geography's rivers. */
  maxCoastKm?: number;
  maxRiverKm?: number;
  /** The ground this far about it is dry too, and rises or falls no more steeply. Default 0. */
  radiusKm?: number;
  /** The least distance between two sites. Default: a hundredth of `withinKm`, or else of the planet's radius. */
  spacingKm?: number;
  /** Only sites within `withinKm` of this place. */
  near?: GlobePoint;
  withinKm?: number;
}

/** Limits that have been checked. Distances are angles, and `Infinity` is no limit. */
export interface Search
  extends Required<Pick<SiteLimits, 'count' | 'seed' | 'maxSlopeDeg' | 'minHeightKm' | 'maxHeightKm'>> {
  biomes?: readonly string[];
  coast: number;
  river: number;
  radius: number;
  spacing: number;
  centre: Triple;
  within: number;
}

const MOST_SITES = 10_000;
const KEYS =
  'count seed maxSlopeDeg minHeightKm maxHeightKm biomes maxCoastKm maxRiverKm radiusKm spacingKm near withinKm'.split(
    ' ',
  );
/** Those of the built-in layers. To ask for one that a world lacks is no mistake, and finds nothing. */
const BIOMES =
  'bands basalt beach boreal boulders canyon chaos desert dunes dust ejecta highlands hollows ice lava layered lowlands plains ponds rays ridges rifts rock snow temperate tesserae tropical tundra water';

export const biomesOf = ({ field }: Sampler): string[] => outputsOf('biomes', field.outputNames).map(partName);

export function checkLimits(sampler: Sampler, limits: SiteLimits): Search {
  checkKeys('the request', limits, KEYS);
  const { radiusKm } = sampler.manifest;
  const { count = 10, seed = 0, biomes, near, withinKm } = limits;
  const { maxSlopeDeg = 90, minHeightKm = -Infinity, maxHeightKm = Infinity } = limits;
  if (!Number.isInteger(count) || count < 0 || count > MOST_SITES) {
    throw new RangeError(`planetgen: count is ${shown(count)}; use a whole number from 0 to ${MOST_SITES}`);
  }
  if (typeof seed !== 'string' && !Number.isFinite(seed)) {
    throw new RangeError(`planetgen: seed is ${shown(seed)}; use a number or a word`);
  }
  if ((near === undefined) !== (withinKm === undefined)) {
    throw new RangeError('planetgen: near and withinKm go together; give both');
  }
  if (biomes !== undefined)
    checkNames('biomes', biomes, [...biomesOf(sampler), ...BIOMES.split(' ')], biomesOf(sampler));
  const angleOf = (key: keyof SiteLimits, usual: number): number =>
    checkNumber(key, limits[key] ?? usual, 0) / radiusKm;
  return {
    count,
    seed,
    biomes,
    maxSlopeDeg: checkNumber('maxSlopeDeg', maxSlopeDeg, 0, 90),
    minHeightKm: checkNumber('minHeightKm', minHeightKm),
    maxHeightKm: checkNumber('maxHeightKm', maxHeightKm),
    coast: angleOf('maxCoastKm', Infinity),
    river: angleOf('maxRiverKm', Infinity),
    radius: angleOf('radiusKm', 0),
    within: Math.min(Math.PI, angleOf('withinKm', Infinity)),
    spacing: angleOf('spacingKm', Math.min(withinKm ?? radiusKm, radiusKm) / 100),
    centre: near === undefined ? [0, 1, 0] : directionOf(near),
  };
}
