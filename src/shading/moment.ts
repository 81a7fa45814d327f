/** What every host tells the shading: which world it draws, and from where and in what light. */
import type { Manifest, RingsEntry } from '../format/manifest.js';
import type { Triple } from '../sphere/cube.js';

/** The parts of a manifest that shading reads. It must list its channels: see `withChannels`. */
export type ShadedManifest = Pick<Manifest, 'radiusKm' | 'preset' | 'channels'> & {
  rings?: Pick<RingsEntry, 'innerRadiusKm' | 'outerRadiusKm'>;
  /** The maps that the host can read. */
  maps: Record<string, { size: number; min?: number; max?: number }>;
};

/** Values by the name of their uniform. A vector, a matrix (by columns) or an array is a flat list. */
export type UniformValues = Record<string, number | readonly number[]>;

/** One picture's camera, light and settings. Places and directions are in the planet's own frame, in radii. */
export interface Moment {
  eye: Triple;
  /** The unit direction of every ray, for an orthographic camera. */
  parallel?: Triple;
  /** A pixel is `pixel[0] * distance + pixel[1]` wide. */
  pixel: [number, number];
  /** A unit vector toward the sun. */
  sun: Triple;
  /** Its irradiance: π lights a white surface that faces it to 1. */
  sunColor: Triple;
  /** The irradiance of the scene's ambient lights. */
  ambient: Triple;
  /** Seconds. */
  time: number;
  exaggeration: number;
  show: { atmosphere: boolean; clouds: boolean; rings: boolean };
  /** Caps the altitude used to choose shading detail. */
  detailAltitude?: number;
  /** Lower limits for the altitudes of near, mid and far detail. */
  detailFloor?: Triple;
  /** Whether the map of that name, or `rings`, has arrived. */
  holds(name: string): boolean;
}

/** The eye's, in radii. */
export const altitudeOf = ({ eye: [x, y, z] }: Pick<Moment, 'eye'>): number => Math.sqrt(x * x + y * y + z * z) - 1;
