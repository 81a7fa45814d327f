/** The lights of the viewer's scene, which pictures drawn with no browser share. */
import type { Triple } from '../sphere/cube.js';
import { dot } from '../sphere/directions.js';
import { mix, smoothstep } from './curves.js';

export const SUN_INTENSITY = 4;
export const STARLIGHT_COLOR = '#d4defa';
const STARLIGHT = { byDay: 0.1, byNight: 0.5 };

/**
 * The intensity of the ambient light: enough to tell ground from sky at night. It brightens as the last sunlit ground
 * passes out of sight, as if an eye adapted.
 */
export function starlightAt(eye: Triple, sun: Triple): number {
  const squared = dot(eye, eye);
  // Above 0, some sunlit ground is within the eye's horizon.
  const sunlit = dot(sun, eye) / Math.sqrt(squared) + Math.sqrt(Math.max(0, 1 - 1 / squared));
  return mix(STARLIGHT.byNight, STARLIGHT.byDay, smoothstep(-0.1, 0.4, sunlit));
}
