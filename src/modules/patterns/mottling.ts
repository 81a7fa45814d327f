/** Noise that landforms and covers share. Each octave is paid for once, and they all break up along the same lines. */

import type { Float } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import { type Body, pattern, takenAsLevel } from '../../recipe/body.js';
import { onFigure } from './figure.js';

/** Three unrelated bands, each about ±0.5. */
export interface Mottling {
  /** From 3 to 8 cells per radius. */
  province: Float;
  /** From 13 to 30. */
  patches: Float;
  /** Everything finer, at nearly even strength: for colour, and too rough for height. */
  grain: Float;
}

/** The grain, or only its coarser `octaves`. */
export const grainOf = (body: Body, octaves?: number): Float =>
  fractal(onFigure(body), body.random.fork('grain'), { frequency: 66, gain: 0.85, lacunarity: 2.3, octaves }).mul(0.75);

const MOTTLING = pattern<Mottling>((body) => ({
  province: takenAsLevel(
    body,
    fractal(onFigure(body), body.random.fork('province'), { frequency: 3.1, octaves: 2, gain: 0.55, lacunarity: 2.6 }),
  ),
  patches: fractal(onFigure(body), body.random.fork('patches'), {
    frequency: 13,
    octaves: 2,
    gain: 0.75,
    lacunarity: 2.3,
  }),
  grain: grainOf(body),
}));

export const mottlingOf = (body: Body): Mottling => body.read(MOTTLING);
