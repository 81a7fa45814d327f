import type { Float } from '../../graph/scalar.js';
import { fractal } from '../../noise/fractal.js';
import type { Body } from '../body.js';

/** Noise that every cover shares, so that soil, plants and snow break up along the same lines. Each is about ±0.5. */
export interface Texture {
  /** Regions of different bedrock. */
  province: Float;
  /** Patches at every scale below that. */
  mottle: Float;
  /** The finer part alone. */
  grain: Float;
}

export function surfaceTexture({ at, random }: Body): Texture {
  const province = fractal(at, random.fork('province'), { frequency: 3.1, octaves: 2, gain: 0.55, lacunarity: 2.6 });
  const patches = fractal(at, random.fork('patches'), { frequency: 11, octaves: 2, gain: 0.7, lacunarity: 2.3 });
  const grain = fractal(at, random.fork('grain'), { frequency: 58, gain: 0.9, lacunarity: 2.3 }).mul(0.75);
  return { province, mottle: patches.mul(0.7).add(grain.mul(0.3)), grain };
}
