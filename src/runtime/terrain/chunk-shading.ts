/** What shading/terrain reads that is the same for all of a terrain's chunks. */
import { CELLS, cellAt } from '../../sampling/chunks/address.js';
import { ELEVATION_SCALE } from '../../sampling/chunks/build-chunk.js';
import { type ChunkLayout, type CoverColors, FIRST_FINE_LEVEL } from '../../sampling/chunks/chunk-channels.js';
import { appearanceOf } from '../../shading/appearance.js';
import { clamp } from '../../shading/curves.js';
import type { ShadedManifest, UniformValues } from '../../shading/moment.js';
import { linearFromSrgb } from '../../shading/srgb.js';
import type { Change } from '../program.js';

/** Air thinner than this stops no meteor and moves no sand. */
const AIRLESS = 0.1;
/** Limits how far an edge of the woods can change a colour: by a factor of e either way. */
const MOST_CONTRAST = 1;

function woodsContrastOf({ trees, grass }: CoverColors): number[] {
  if (!trees || !grass) return [0, 0, 0];
  const logOf = (level: number): number => Math.log(linearFromSrgb(level) + 1e-3);
  return trees.map((level, axis) => clamp(logOf(level) - logOf(grass[axis]), -MOST_CONTRAST, MOST_CONTRAST));
}

const chunkSwitchesOf = ({ layers }: ChunkLayout): string[] =>
  layers.includes('cover') ? ['IS_CHUNK', 'HAS_COVER_LAYER'] : ['IS_CHUNK'];

/** What becomes of the planet's program, by owner, when chunks take over. One program serves them at every altitude. */
export const chunkChangesOf = (layout: ChunkLayout): Record<string, Change | undefined> => ({
  terrain: { name: 'chunk', switches: chunkSwitchesOf(layout), isUrgent: true },
  far: undefined,
  'near field': undefined,
});

export const chunkUniformsOf = (
  manifest: ShadedManifest,
  { finest }: ChunkLayout,
  colors: CoverColors,
): UniformValues => ({
  terrainGrid: [CELLS, cellAt(finest), FIRST_FINE_LEVEL, ELEVATION_SCALE],
  terrainShoreFrequency: CELLS * (1 << finest),
  grainWorld: [1000 * manifest.radiusKm, (appearanceOf(manifest).atmosphere?.density ?? 0) < AIRLESS ? 1 : 0],
  grainWoodsContrast: woodsContrastOf(colors),
  grainSnow: colors.snow ? [...colors.snow, 1] : [0, 0, 0, 0],
});
