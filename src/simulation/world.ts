/** The world: what a planet needs to know about its whole sphere before any point of it can be evaluated. */

import type { StoredGrid } from '../graph/grid.js';
import type { ClimateGrid } from './climate/climate.js';
import type { RegionView } from './imported/region-view.js';
import type { ReliefGrid } from './relief-grids.js';
import type { WorldSettings } from './settings.js';
import type { Valleys } from './valleys/valleys.js';

export type GridName =
  | 'elevation'
  | 'continent'
  | 'inland'
  | 'painted'
  | 'shore'
  | 'insetShore'
  | 'lift'
  | 'raised'
  | 'copies'
  | 'wetter'
  | 'paintedRain'
  | 'paintedIce'
  | 'plates'
  | 'uplift'
  | 'strike'
  | 'ragged'
  | 'sediment'
  | 'lake'
  | 'lakeLevel'
  | 'crust'
  | 'formed'
  | ReliefGrid
  | ClimateGrid;

export interface World {
  preset: WorldSettings;
  seed: number | string;
  /** A grid that is missing reads as 0. */
  grids: Partial<Record<GridName, StoredGrid>>;
  valleys?: Valleys;
  /** It has no sea to give rain, so its valleys are dry. */
  isRainless?: boolean;
  /** A blank world has none. */
  detail?: 'coarse' | 'full';
  /** A user's map of one region. The grids have the ground around it lifted to meet it, unless they have a `lift`. */
  inset?: Inset;
  /** Given when `elevation` is a height map, to be kept as it is: the angle under which detail may be added. */
  importedPixel?: number;
  /** The coasts are those of a user's height map or mask. */
  hasImportedCoasts?: boolean;
  /** Given when the grids are a survey of the body's landforms: the elevation among them that becomes 0. */
  seaLevel?: number;
  /** How far the sea was expected to rise when features were put in the grids. */
  foreseenRise?: number;
}

/** A user's map of a region, as a small world of its own on a magnified sphere. */
export interface Inset {
  view: RegionView;
  /** It has no climate or weather: the planet's reach over it. */
  world: World;
  /** On the magnified sphere: 1 over the image, and 0 from the end of its margin. */
  weight: StoredGrid;
  /** Multiplies the world's elevations. */
  relief: number;
}

/** Has the shape of a simulated world at no cost, to ask which causes a preset has. */
export const blankWorld = (preset: WorldSettings, seed: World['seed'] = 0): World => ({ preset, seed, grids: {} });
