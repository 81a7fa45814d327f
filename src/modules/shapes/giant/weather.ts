/** What the painters of a giant's clouds know of the air at a sample. */

import type { Float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { fractal, type Octaves } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import type { Band } from './bands.js';
import { carried, type Jets } from './jets.js';
import type { Giant } from './keys.js';
import type { Palette } from './palette.js';
import type { Storm } from './storms.js';

export interface Weather {
  giant: Giant;
  bands: Band[];
  jets: Jets;
  storm: Storm;
  palette: Palette;
  /** The sample with storms and jets undone, but not eddies. */
  sheared: Vec3;
  /** Where the cloud here came from. */
  origin: Vec3;
  /** Where young cloud came from, which storms and eddies have had less time to draw out. */
  fresh: Vec3;
  /** Noise much longer than a band is wide, by which a band changes along its length. */
  swell: Float;
  /** 1 in the patches where bright cloud boils up. */
  outbreak: Float;
  /** 1 at the latitudes that favour cirrus. */
  wispy: Float;
  turbulence: Float;
}

/** Noise carried by the jets, `stretch` times longer from east to west than from north to south. */
export function streaks(
  { at, random }: Body,
  jets: Jets,
  from: Vec3,
  { label, stretch, ...octaves }: Octaves & { label: string; stretch: number },
): Float {
  // Fading by the full stretch would blur the streaks along their length, and thin the cloud in small maps.
  const footprint = at.footprint.mul(Math.sqrt(stretch) * 1.15);
  return carried(jets, from, (point) =>
    fractal({ ...at, footprint, direction: point.mul([1, stretch, 1]) }, random.fork(label), octaves),
  );
}
