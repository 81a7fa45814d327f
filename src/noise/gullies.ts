/**
 * Gullies without simulation: stripes that run down the slope, each octave steered by the flanks of the last, so
 * that they branch. After Johansen's erosion filter (2026), on a 3D lattice so that the sphere needs no chart.
 * Finer octaves leave the crests and floors of coarser ones alone. The gullies look drained but need not be.
 */
import { defineFunction, repeat } from '../graph/control.js';
import { mix } from '../graph/functions.js';
import { type Float, type FloatLike, float, type Int, int } from '../graph/scalar.js';
import { type Vec3, vec3 } from '../graph/vector.js';
import { FADE_END, fade, octavesDownToFinest } from './fractal.js';
import { cornersOf, HASH_SCALE, hashPart } from './lattice.js';
import type { Place } from './place.js';
import type { Random } from './random.js';

const STRIPES_PER_CELL = 0.85;
const LACUNARITY = 2.07;
/** Under 1 / LACUNARITY, so that slopes stay bounded however many octaves show. */
const GAIN = 0.43;

const easeOut = (x: Float): Float => x.saturate().oneMinus().squared().oneMinus();

/** Waves along `across`, in a random phase at each corner of the cell, blended and brought back to full height. */
export const stripes = defineFunction(
  'stripes',
  ({ point, across, seed }: { point: Vec3; across: Vec3; seed: Int }) => {
    const cell = point.map((along) => along.floor());
    const within = point.sub(cell);
    const here = within.dot(across);
    let waves = cornersOf(cell, seed).map(({ offset, hash }) => {
      const turn = here.sub(across.dot(offset)).add(hashPart(hash, 0).mul(HASH_SCALE)).fract().sub(0.5);
      const tent = turn.abs().mul(-4).add(1);
      return [tent, turn.mul(tent.add(1)).mul(4)];
    });
    for (const along of within.parts) {
      const [pairs, eased] = [waves, along.squared().mul(along.mul(-2).add(3))];
      waves = Array.from({ length: pairs.length / 2 }, (_, i) =>
        pairs[2 * i].map((part, k) => mix(part, pairs[2 * i + 1][k], eased)),
      );
    }
    const [[height, descent]] = waves;
    const scale = float(1).div(height.squared().add(descent.squared()).add(0.12).sqrt());
    return { height: height.mul(scale), descent: descent.mul(scale) };
  },
);

export interface Hillside {
  /** The gradient of the ground that is cut, in elevation per radian. */
  gradient: Vec3;
  /** Half the depth of the largest gullies, in elevation. */
  depth: Float;
  /** What level ground counts as: 1 on a summit, -1 on a valley's floor. */
  crest: FloatLike;
}

export interface Gullies {
  /** To add to the elevation. */
  height: Float;
  /** To add to the gradient. */
  gradient: Vec3;
  /** About -1 in a gully and 1 on a spur, with fine octaves counting for more than they do in height. */
  spur: Float;
}

/** `frequency` is the number of cells per radius in the first octave. */
export function gullies(at: Place, random: Random, frequency: number, { gradient, depth, crest }: Hillside): Gullies {
  const steepness = depth.mul(4 * STRIPES_PER_CELL * frequency).max(1e-6);
  const downhill = gradient.scale(float(1).div(steepness));
  const start = {
    frequency: float(frequency),
    seed: int(random.int32()),
    amplitude: float(1),
    steering: downhill,
    open: easeOut(downhill.length().mul(3)),
    level: float(crest),
    height: float(0),
    slope: vec3(0, 0, 0),
    spur: float(0),
  };
  const shift = vec3(random.next(), random.next(), random.next());
  const end = repeat(
    octavesDownToFinest(frequency, LACUNARITY),
    start,
    (state) => {
      const across = at.direction.cross(state.steering).normalize();
      const point = at.direction.scale(state.frequency).add(shift);
      const wave = stripes({ point, across: across.scale(STRIPES_PER_CELL), seed: state.seed });
      const shown = fade(at.footprint.mul(state.frequency));
      const level = mix(state.level, wave.height, state.open);
      const flank = across.scale(wave.descent.mul(state.amplitude).mul(state.frequency).div(-frequency));
      return {
        frequency: state.frequency.mul(LACUNARITY),
        seed: state.seed.add(0x632be5ab),
        amplitude: state.amplitude.mul(GAIN),
        steering: state.steering.add(flank.scale(1.5)),
        open: easeOut(state.open).mul(easeOut(wave.descent.abs().mul(1.6))),
        level,
        height: state.height.add(level.mul(state.amplitude).mul(shown)),
        slope: state.slope.add(flank.scale(state.open.mul(shown))),
        spur: state.spur.mul(shown.mul(-0.2).add(1)).add(wave.height.mul(state.open.mul(shown).mul(0.6))),
      };
    },
    (state) => at.footprint.mul(state.frequency).lt(FADE_END),
  );
  return { height: end.height.mul(depth), gradient: end.slope.scale(steepness), spur: end.spur };
}
