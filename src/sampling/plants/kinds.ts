/** The kinds of plant that a world grows, and the levels of terrain that carry each. It needs no three. */
import { headroomOf } from '../../format/irregularity.js';
import type { Manifest } from '../../format/manifest.js';
import { CELLS, cellAt, finestLevelOf } from '../chunks/address.js';

/** A kind's entry in the preset's `foliage`. */
interface PlantKeys {
  climates: string[];
  surfaces: string[];
  /** Early worlds lack these two. */
  covers?: string[];
  minTemperatureC?: number;
  maxSlopeDeg: number;
  maxElevation: number;
  heightM: number;
  perHectare: number;
  coverage: number;
  standM: number;
  groundTint: number;
}

export interface PlantKind extends Required<PlantKeys> {
  name: string;
  file: string;
  /** Its layer's own. */
  seed?: number | string;
  /** Of a typical plant, in radii. */
  height: number;
  /** Plants to a square radius. */
  density: number;
  /** A face is `1 << depth` plots wide, and a plot holds at most one plant. */
  depth: number;
  /** The level of the chunks that carry tier 0. Each tier above it is a level coarser. */
  level: number;
  /** Whether it fills the woods of the `cover` channel with trees that shade their floor. */
  isCanopy: boolean;
  /** Stones keep to bare ground, are the larger the further they are seen, and have no far form. */
  isStone: boolean;
  /** No stand is drawn in full from further than this, in radii. */
  fullReach: number;
}

/** What the preset's `stones` leaves unsaid. */
const STONES = {
  climates: [],
  surfaces: ['grass', 'rock'],
  maxSlopeDeg: 42,
  maxElevation: Infinity,
  standM: 14,
  groundTint: 0.75,
};

/** Slope is measured against the radius, from which an irregular body's level ground leans by up to this. */
const FLANK_DEG = 70;

/** Each tier has a quarter of the plots of the one below, and is seen from twice as far. */
export const TOP_TIER = 2;
/** A kind's `fullReach`, in its own heights. */
const FULL_REACH_HEIGHTS = { plant: 60, stone: 240 };
/** Lower plants are undergrowth. */
const CANOPY_HEIGHT_M = 4;
/** A chunk tries at most `1 << CHUNK_DEPTH` plots a side. */
const CHUNK_DEPTH = 6;
/** Plots are counted in 32 bits. */
const MOST_DEPTH = 30;
/** A chunk is in use from at least this many times its width away. */
const CHUNK_REACH_WIDTHS = 2.5;

/** On an early world, whose finest cell grows with its radius, a kind that is lower than that cell is wide is left out. */
export function kindsOf({ preset, foliage = {}, radiusKm, field }: Manifest): PlantKind[] {
  const finest = finestLevelOf({ radiusKm, field });
  const radiusM = 1000 * radiusKm;
  const plants = preset.foliage as Record<string, PlantKeys | null> | null | undefined;
  const stones = preset.stones as Pick<PlantKeys, 'heightM' | 'perHectare' | 'coverage'> | null | undefined;
  return Object.entries(foliage).flatMap(([name, { file }]) => {
    const isStone = name === 'stone';
    const keys: PlantKeys | null | undefined = isStone ? stones && { ...STONES, ...stones } : plants?.[name];
    if (!keys) return [];
    const [height, density] = [keys.heightM / radiusM, (keys.perHectare / 1e4) * radiusM * radiusM];
    if ((!field?.precise && height < cellAt(finest)) || density * keys.coverage === 0) return [];
    let depth = CHUNK_DEPTH + TOP_TIER;
    // The largest plots, at a face's centre, are 2 / (1 << depth) wide.
    while (depth < Math.min(finest + CHUNK_DEPTH, MOST_DEPTH) && (1 << depth) * (1 << depth) < 4 * density) depth++;
    const fullReach = height * FULL_REACH_HEIGHTS[isStone ? 'stone' : 'plant'];
    let level = depth - CHUNK_DEPTH;
    const reachOf = (finer: number): number => CHUNK_REACH_WIDTHS * CELLS * cellAt(finer);
    while (level < Math.min(depth, finest) && reachOf(level + 1) > fullReach) level++;
    const { seed } = (isStone ? stones : plants) as Pick<PlantKind, 'seed'>;
    const { covers = [], minTemperatureC = -Infinity } = keys;
    const isCanopy = covers.includes('trees') && keys.heightM >= CANOPY_HEIGHT_M;
    return [
      {
        ...keys,
        maxSlopeDeg: headroomOf({ preset }) ? Math.max(keys.maxSlopeDeg, FLANK_DEG) : keys.maxSlopeDeg,
        seed,
        covers,
        minTemperatureC,
        name,
        file,
        height,
        density,
        depth,
        level,
        isCanopy,
        isStone,
        fullReach,
      },
    ];
  });
}
