/** The volcanoes as they were built, before rain and waves: noise times a mask. */

import { type CompiledKernel, compileKernel } from '../../../graph/compile.js';
import { asin, bell, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import { broadNoise, fractal, ridged } from '../../../noise/fractal.js';
import { inputPlace, type Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import { warp } from '../../../noise/warp.js';
import { magnificationAt, throughLens } from '../../../simulation/lens.js';
import type { IslandSettings } from './keys.js';

/** In island radii: where the mask of a single island ends. */
const FOOT = 1.9;

/** `1 - d^a / (d^a + (b - b d)^a)` with a = 3 and b = 2.2: 1 at the centre, and 0 from `distance` 1. */
function falloff(distance: Float): Float {
  const [inner, outer] = [distance, distance.oneMinus().mul(2.2)].map((x) => x.squared().mul(x));
  return outer.div(inner.add(outer));
}

function cone(at: Place, random: Random, size: number): Float {
  const { z } = warp(at, random.fork('lobes'), { frequency: 0.55 / size, octaves: 2, gain: 0.5 }, 0.4 * size).direction;
  const distance = float(Math.PI / 2)
    .sub(asin(z.clamp(-1, 1)))
    .div(Math.min(Math.PI, FOOT * size))
    .saturate();
  const flank = distance.oneMinus();
  return falloff(distance).mul(flank.mul(flank.mul(0.35).add(0.5)).add(0.15));
}

/** Vents stand along the lines where a broad noise is 0, and a second noise spaces them out. */
function chains(at: Place, random: Random, frequency: number, size: number): Float {
  const { direction } = warp(at, random.fork('lobes'), { frequency: 0.7 / size, octaves: 2 }, 0.35 * size);
  const line = bell(broadNoise(direction, random.fork('lines'), frequency).div(0.34));
  const vents = ramp(-0.25, 1.1, broadNoise(direction, random.fork('vents'), 0.7 / size));
  const youth = smoothstep(-0.5, 0.4, broadNoise(direction, random.fork('youth'), frequency));
  return line
    .mul(vents)
    .mul(youth.mul(0.55).add(0.45))
    .mul(smoothstep(1, 0.8, direction.y.abs()));
}

/** By node of the magnified sphere. */
export interface Edifice {
  /** Above 0 on the volcanoes, in no unit. */
  uplift: Float32Array;
  /** Radians on the planet for each radian of the grid. */
  scale: Float32Array;
  /** From 0 in the lee to 1 where the swell beats. */
  swell: Float32Array;
  /** About ±0.5, a few times around an island: where reefs have passes and cays. */
  growth: Float32Array;
  /** About 1: how steeply the lava flows and ash beds here can stand. */
  hardness: Float32Array;
}

/** Gives an `Edifice`. `size` is a typical island's radius, in radians. */
export function edificeKernel(random: Random, settings: IslandSettings, size: number, lens: number): CompiledKernel {
  const seen = inputPlace();
  const at = { ...seen, direction: throughLens(seen.direction, -lens) };
  const mask = settings.layout === 'single' ? cone(at, random, size) : chains(at, random, settings.frequency, size);
  const octaves = { frequency: 1.1 / size, octaves: 6, gain: 0.46 };
  const peaks = (settings.peaks === 'ridged' ? ridged : fractal)(at, random.fork('peaks'), octaves);
  const rifts = broadNoise(at.direction, random.fork('rifts'), 1.3 / size);
  const [windX, windY] = random.fork('swell').direction();
  const windward =
    settings.layout === 'single'
      ? at.direction.dot([windX, windY, 0]).mul(0.4 / (size * Math.sqrt(windX * windX + windY * windY)))
      : broadNoise(at.direction, random.fork('swell'), 0.45 / size);
  const growth = fractal(at, random.fork('coral'), { frequency: 2.1 / size, octaves: 4, gain: 0.55 });
  return compileKernel({
    uplift: mask.mul(peaks.mul(0.36).add(rifts.mul(0.3)).add(1)),
    scale: magnificationAt(seen.direction, -lens),
    swell: windward.add(growth.mul(0.12)).add(0.5).saturate(),
    growth,
    hardness: fractal(at, random.fork('flows'), { frequency: 5 / size, octaves: 4, gain: 0.7 })
      .mul(0.55)
      .add(1)
      .max(0.3),
  });
}
