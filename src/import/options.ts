/** The options of `bake` and `preview` that bring a user's own terrain. */

import type { Bounds } from '../simulation/imported/placement.js';
import type { HeightRange } from './height-advice.js';
import type { HeightUnit } from './read-heights.js';

export interface ImportOptions {
  /** An equirectangular PNG, JPEG or TIFF file to use as the terrain. */
  heightmap?: string;
  /** Metres at black and at white. A TIFF without it holds heights itself. */
  heightRange?: HeightRange;
  /** What a TIFF's values count. By default, what the file declares, or else metres. */
  heightUnit?: HeightUnit;
  /** An equirectangular image, white on land and black at sea, to raise terrain in. */
  landMask?: string;
  /** Reads the mask's white as sea. */
  invertMask?: boolean;
  /** The degrees that the image covers. By default, those that a GeoTIFF declares, or else the globe. */
  bounds?: Bounds;
  /** Takes a line on any input that may not give what was meant. By default, `process.emitWarning` does. */
  onWarning?: (message: string) => void;
}

export type TerrainOptions = Omit<ImportOptions, 'onWarning'>;

/** As an object, so that the compiler can check a list of options for completeness. */
export const TERRAIN_OPTIONS = {
  heightmap: true,
  heightRange: true,
  heightUnit: true,
  landMask: true,
  invertMask: true,
  bounds: true,
} satisfies Record<keyof TerrainOptions, true>;

/** Those of them that are given. */
export const terrainOptionsOf = (options: TerrainOptions): TerrainOptions =>
  Object.fromEntries(
    Object.keys(TERRAIN_OPTIONS)
      .map((name) => [name, options[name as keyof TerrainOptions]])
      .filter(([name, value]) => value !== undefined && !(name === 'invertMask' && value === false)),
  );
