/** The values of a preset that the simulation reads. The modules that hold these keys say what each means. */
import type { Feature } from '../recipe/feature.js';
import type { BodyValues } from '../recipe/layer.js';
import type { SpinSettings } from './climate/spin.js';

export type ContinentSettings = Record<
  'frequency' | 'warp' | 'coastRoughness' | 'shelfWidth' | 'plainHeight' | 'floorDepth' | 'drowning',
  number
>;
export type PlateSettings = Record<'count' | 'height' | 'hotspots', number>;
export type MountainSettings = Record<'height' | 'frequency' | 'coverage', number>;
export type ErosionSettings = Record<'strength' | 'creep' | 'droplets', number>;
export type RiverSettings = Record<'density' | 'width' | 'lakes', number>;

export interface WorldSettings extends BodyValues {
  features: readonly Feature[];
  ocean: { share: number } | null;
  continents: ContinentSettings | null;
  plates: PlateSettings | null;
  mountains: MountainSettings | null;
  erosion: ErosionSettings | null;
  rivers: RiverSettings | null;
  gullies: { depth: number } | null;
  climate: (SpinSettings & { model: string; meanTemperatureC: number; rainfall: number; tiltDeg: number }) | null;
}
