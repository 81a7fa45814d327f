/** Finds sites by trial: cheap tests first, and last the very sample that a caller would take. */
import { liquidOutputOf } from '../../format/channels.js';
import { hasGround } from '../../format/manifest.js';
import { Random } from '../../noise/random.js';
import { appearanceOf } from '../../shading/appearance.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import { checkSampler } from '../check.js';
import { NO_STORED_RIVERS, readCourses } from '../geography/stored-rivers.js';
import { type LatLon, latLonOf } from '../place.js';
import type { Sample, Sampler } from '../sampler.js';
import { ringAbout } from '../surroundings.js';
import { biomesOf, checkLimits, type Search, type SiteLimits } from './limits.js';
import { type Prospect, Prospector } from './prospector.js';

/** The sample at a site, and the water that meets its limits, which need not be the nearest. */
export interface Site extends Sample {
  /** With `maxCoastKm`: a place on the sea. */
  coast?: LatLon;
  /** With `maxRiverKm`: a place on a river, and that river's id. */
  river?: LatLon & { id: string };
}

/** The search gives up after this many samples of the field have found nothing more. */
const PATIENCE = 30_000;
/** What a whole `Sample` costs, and a round of proposals besides its samples, in samples of the field. */
const [SAMPLE_EFFORT, ROUND_EFFORT] = [16, 100];
/** A place with less liquid than this is dry. */
const DRY = 0.01;

function meets({ minHeightKm, maxHeightKm, maxSlopeDeg, biomes }: Search, sample: Sample): boolean {
  const { heightKm, surfaceKm, slopeDeg, biomes: weights, liquid = weights.water ?? 0 } = sample;
  const strongest = Math.max(...Object.values(weights));
  return (
    liquid < DRY &&
    heightKm >= surfaceKm &&
    heightKm >= minHeightKm &&
    heightKm <= maxHeightKm &&
    slopeDeg <= maxSlopeDeg &&
    (biomes?.some((name) => weights[name] === strongest) ?? true)
  );
}

/** Whether the ground out to the search's radius is dry, and within its slope of the site. */
function hasRoom(prospector: Prospector, { field, manifest }: Sampler, search: Search, site: Sample): boolean {
  const { radius, maxSlopeDeg } = search;
  const liquid = liquidOutputOf(field.outputNames);
  const { terrainAmplitude } = appearanceOf(manifest);
  return [1, 0.5].every((share) => {
    const ring = ringAbout(site.direction, share * radius, 12 * share);
    const most = (share * radius * Math.tan(maxSlopeDeg * RADIANS_PER_DEGREE)) / terrainAmplitude;
    const isLevel = prospector
      .read(ring, 'elevation')
      .every((elevation) => Math.abs(elevation - site.elevation) <= most);
    return isLevel && (!liquid || prospector.read(ring, liquid).every((wet) => wet < DRY));
  });
}

/**
 * Places on dry land that meet every limit, edits included. The same request always gives the same sites. It returns
 * fewer than `count`, or none, if a short search finds no more.
 *
 * @example
 * const [site] = await findSites(sampler, { count: 1, maxSlopeDeg: 5, biomes: ['temperate'], maxRiverKm: 0.5 });
 */
export async function findSites(sampler: Sampler, limits: SiteLimits = {}): Promise<Site[]> {
  checkSampler('findSites', sampler);
  const search = checkLimits(sampler, limits);
  const { manifest } = sampler;
  const { terrainAmplitude, ocean } = appearanceOf(manifest);
  const peakKm = terrainAmplitude * manifest.radiusKm;
  const [lowestKm, highestKm] = [
    Math.max(search.minHeightKm, ocean ? 0 : -peakKm),
    Math.min(search.maxHeightKm, peakKm),
  ];
  const hasBiome = search.biomes?.some((name) => name !== 'water' && biomesOf(sampler).includes(name)) ?? true;
  if (!hasGround(manifest) || !hasBiome || lowestKm > highestKm) return [];
  const courses = search.river < Infinity ? await readCourses(sampler) : [];
  if (!courses) throw new RangeError(`planetgen: maxRiverKm needs rivers that this world lacks: ${NO_STORED_RIVERS}`);
  const prospector = new Prospector(
    sampler,
    search,
    new Random(manifest.seed).fork('sites').fork(search.seed),
    courses,
  );

  const sites: Site[] = [];
  const isSpaced = (up: Triple): boolean =>
    sites.every(({ direction }) => angleBetween(direction, up) >= search.spacing);
  const examine = ({ up, sea, river }: Prospect): Site | undefined => {
    prospector.effort += SAMPLE_EFFORT;
    const sample = sampler.sample(latLonOf(up));
    if (!meets(search, sample) || (search.radius > 0 && !hasRoom(prospector, sampler, search, sample)))
      return undefined;
    const coast = search.coast < Infinity ? (sea ?? prospector.findSea(up, search.coast)) : undefined;
    if (search.coast < Infinity && !coast) return undefined;
    return {
      ...sample,
      ...(coast && { coast: latLonOf(coast) }),
      ...(river && { river: { id: river.id, ...latLonOf(river.at) } }),
    };
  };
  for (let limit = PATIENCE; prospector.isHopeful && sites.length < search.count && prospector.effort < limit; ) {
    prospector.effort += ROUND_EFFORT;
    for (const prospect of prospector.propose()) {
      const site = isSpaced(prospect.up) && examine(prospect);
      if (!site) continue;
      limit = prospector.effort + PATIENCE;
      if (sites.push(site) === search.count) break;
    }
  }
  return sites;
}
