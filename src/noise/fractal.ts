/** Sums of noise octaves. An octave fades out as the footprint nears its cell, so nothing aliases or pops. */
import { repeat } from '../graph/control.js';
import { ramp } from '../graph/functions.js';
import { type Float, type FloatLike, float, int, when } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';
import type { Triple } from '../sphere/cube.js';
import { gradientNoise } from './gradient.js';
import type { Place } from './place.js';
import type { Random } from './random.js';

export interface Octaves {
  /** Cells per radius in the first octave. */
  frequency: number;
  /** The most octaves. By default, as many as float32 directions can carry. */
  octaves?: number;
  lacunarity?: number;
  /** Each octave's amplitude over the last one's. */
  gain?: FloatLike;
}

/** float32 directions carry noise down to cells of about radius / 120,000. */
export const FINEST_FREQUENCY = 120_000;

/** Footprints per cell at which an octave starts to fade, and at which it is gone. */
const FADE_START = 0.3;
export const FADE_END = 0.6;

/** How much of a pattern with this many cells per radius a sample can hold, from 1 to 0. */
export const resolved = (at: Place, frequency: FloatLike): Float => fade(at.footprint.mul(frequency));
export const fade = (footprintInCells: Float): Float => ramp(FADE_END, FADE_START, footprintInCells);

/** A rotation with no small whole-number axis or angle, so no two octaves' lattices line up. */
const TURN: Triple[] = [
  [0, 0.8, 0.6],
  [-0.8, 0.36, -0.48],
  [-0.6, -0.48, 0.64],
];

export function transform(point: Vec3, rows: Triple[], scale: number): Vec3 {
  const [x, y, z] = rows.map(([a, b, c]) => point.dot([a * scale, b * scale, c * scale]));
  return vec3(x, y, z);
}

export const nextOctave = (point: Vec3, lacunarity: number): Vec3 => transform(point, TURN, lacunarity);

/** A direction in the cells of a lattice that is turned and shifted at random. */
export const latticePoint = (direction: Vec3, random: Random, frequency: number): Vec3 =>
  transform(direction, random.frame(), frequency).add([random.next(), random.next(), random.next()]);

export const octavesDownToFinest = (frequency: number, lacunarity: number): number =>
  Math.max(1, Math.ceil(Math.log(FINEST_FREQUENCY / frequency) / Math.log(lacunarity)));

/** One octave that never fades, for shapes much larger than any footprint. */
export const broadNoise = (direction: Vec3, random: Random, frequency: number): Float =>
  gradientNoise(latticePoint(direction, random, frequency), random.int32());

/** `shape` turns an octave's noise into its height, and into a weight on all finer octaves. */
function sumOctaves(
  at: Place,
  random: Random,
  { frequency, lacunarity = 2.03, gain = 0.5, octaves = octavesDownToFinest(frequency, lacunarity) }: Octaves,
  shape: (noise: Float) => { height: Float; finer: FloatLike },
): Float {
  const start = {
    point: latticePoint(at.direction, random, frequency),
    seed: int(random.int32()),
    footprint: at.footprint.mul(frequency),
    amplitude: float(1),
    total: float(0),
  };
  return repeat(
    octaves,
    start,
    ({ point, seed, footprint, amplitude, total }) => {
      const { height, finer } = shape(gradientNoise(point, seed));
      return {
        point: nextOctave(point, lacunarity),
        seed: seed.add(0x632be5ab),
        footprint: footprint.mul(lacunarity),
        amplitude: amplitude.mul(gain).mul(finer),
        total: total.add(height.mul(amplitude.mul(fade(footprint)))),
      };
    },
    ({ footprint }) => footprint.lt(FADE_END),
  ).total;
}

/** Mean 0. The first octave has amplitude 1. */
export const fractal = (at: Place, random: Random, octaves: Octaves): Float =>
  sumOctaves(at, random, octaves, (noise) => ({ height: noise, finer: 1 }));

/**
 * Only the two finest octaves that a sample can hold, each with an amplitude of up to 1. It stands in for forms that are
 * too small to draw, and gives way to them as the footprint shrinks.
 */
export function grain(at: Place, random: Random, frequency: number): Float {
  const start = {
    point: latticePoint(at.direction, random, frequency),
    footprint: at.footprint.mul(frequency),
    total: float(0),
  };
  return repeat(
    octavesDownToFinest(frequency, 2),
    start,
    ({ point, footprint, total }) => {
      const weight = fade(footprint.mul(0.8)).sub(fade(footprint.mul(3.2)));
      return {
        point: nextOctave(point, 2),
        footprint: footprint.mul(2),
        total: total.add(when(weight.gt(0), gradientNoise(point, int(0)).mul(weight))),
      };
    },
    ({ footprint }) => footprint.mul(0.8).lt(FADE_END),
  ).total;
}

/** The mean of the squared fold below. */
const RIDGE_MEAN = 0.43;

/**
 * Sharp crests, folded about the mean so that fading an octave lifts nothing.
 * Finer octaves are strongest on the crests of coarser ones and leave the valleys smooth (Musgrave 1993).
 */
export const ridged = (at: Place, random: Random, octaves: Octaves): Float =>
  sumOctaves(at, random, octaves, (noise) => {
    // The fold is rounded, since gullies steered by a slope that jumps would tear the ground.
    const crest = noise.squared().add(0.002).sqrt().mul(-1.8).add(1.03).max(0).squared();
    return { height: crest.sub(RIDGE_MEAN), finer: crest.mul(0.8).add(0.65) };
  });
