/** How far a world's shape may depart from a sphere. Whatever takes it for one gives way by this measure. */
import { clamp } from '../sphere/easing.js';
import type { Manifest } from './manifest.js';

/** From 0, up to a `terrainAmplitude` of 0.25, to 1 from 0.35. `irregularity` in sun-ray.glsl is the same. */
export const irregularityOf = (amplitude: number): number => clamp(10 * amplitude - 2.5, 0, 1);

/** How far above the datum, in radii, a camera may still be at the ground of an irregular body. It is 0 on a round one. */
export function headroomOf({ preset }: Pick<Manifest, 'preset'>): number {
  const amplitude = Number(preset.terrainAmplitude ?? 0);
  return amplitude * irregularityOf(amplitude);
}
