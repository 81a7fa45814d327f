/** Cracks within a plate, of every size down to a few metres. They are molten near a larger one that is, and cold elsewhere. */

import { repeat } from '../../../graph/control.js';
import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { cellAt } from '../../../noise/cells.js';
import { FADE_END, fade, latticePoint, nextOctave } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Place } from '../../../noise/place.js';
import type { Body } from '../../../recipe/body.js';
import { metreOf } from '../../patterns/close.js';
import type { SeamSettings } from './keys.js';

const LACUNARITY = 4.1;
/** The width of the smallest slabs. */
const SMALLEST_M = 5;
/** A slab needs this many times the samples that a cell of noise does. The largest show on the smallest maps too. */
const samplesFor = (cell: Float): Float => mix(2.4, 1, ramp(0.02, 0.04, cell));
/** In cells: half the width of the melt in a crack, the width of its wall, and how far its light reaches. */
const [MOLTEN, WALL, LIT] = [0.02, 0.05, 0.07];
/** The share of a slab that lies above its walls, seen from close by. */
const MEAN_WALL = 0.88;
/** The depth of a crack, in cells, among the smallest slabs. Larger ones sag, and are shallower for their size. */
const DEPTH = 0.045;
/** In cells: the height of the rubble on rough slabs, and how far they fray the bank of a larger seam. */
const [CLINKER, FRAYING] = [0.045, 0.16];
/** A crack that is less open than this holds no melt. */
const LEAST_OPENING = 0.12;
/** Cracks between slabs of this many radians are half as deep for their size. */
const SAGGING = 0.006;

/** The share of a sample that lies within `half` of a line, where the sample is `blur` wide and `away` from it. */
export const withinLine = (away: Float, half: Float, blur: Float): Float =>
  half.sub(away).div(blur).clamp(-0.5, 0.5).add(half.add(away).div(blur).min(0.5)).max(0);

/** From 1 on a line to a quarter at `reach` from it. */
export const falloff = (away: Float, reach: Float | number): Float => float(reach).div(away.add(reach)).squared();

/** The nearest molten seam. None of these jumps, so a height may follow them. */
export type Seam = {
  /** Radians to its bank: negative on the melt. */
  edge: Float;
  /** Half its width, in radians. */
  half: Float;
  /** How fast it opens, from 0 to 1. */
  vigour: Float;
};

export type Cracks = Seam & {
  /** In radii. */
  height: Float;
  shine: Float;
  /** How pale the slab is, about ±0.5. */
  tone: Float;
};

/** `region` and `near` are how active the crust is, broadly and at this place, from 0 to 1. The seam is a rift. */
export function cracksAt(
  body: Body,
  at: Place,
  settings: SeamSettings,
  given: Seam & { region: Float; near: Float; shine: Float },
): Cracks {
  const random = body.random.fork('seams').fork('cracks');
  const frequency = settings.frequency * LACUNARITY;
  const { region, ...rift } = given;
  const start = {
    point: latticePoint(at.direction, random, frequency),
    seed: int(random.int32()),
    cell: float(1 / frequency),
    ...rift,
    ...{ height: float(0), tone: float(0) },
  };
  const sizes = 1 + Math.log(1 / (frequency * SMALLEST_M * metreOf(body))) / Math.log(LACUNARITY);
  return repeat(
    Math.floor(sizes),
    start,
    ({ point, seed, cell, near, edge, half, vigour, height, shine, tone }) => {
      const footprint = at.footprint.div(cell);
      const strain = gradientNoise(point.scale(0.45), seed);
      const jag = gradientNoise(point.scale(4.3), seed).mul(fade(footprint.mul(4.3)));
      const bend = vec3(0.25, 0, -0.2)
        .scale(strain)
        .add(vec3(0.06, -0.05, 0.05).scale(jag));
      const { inside, id } = cellAt({ point: point.add(bend), seed });
      const shown = fade(footprint.mul(samplesFor(cell)));
      const opening = smoothstep(0.55, 1.15, near.add(strain.mul(0.75)).add(jag.mul(0.12))).mul(shown);
      const floor = opening.mul(MOLTEN * settings.width);
      const fromFloor = inside.sub(floor).max(0);
      const wall = smoothstep(0, footprint.add(WALL), fromFloor);
      const meanWall = float(MEAN_WALL).div(footprint.mul(2).add(1));

      // Slabs have broken from the banks of the larger seams.
      const broken = jag.add(id.sub(0.5).mul(wall)).mul(shown);
      const frayed = edge.add(broken.mul(cell.mul(FRAYING).min(half.mul(0.7))));
      // A crack that is closing counts as ever further away.
      const closed = float(LEAST_OPENING).div(opening.add(1e-6)).sub(1).max(0).mul(0.3);
      const toMelt = inside.sub(floor).add(closed).mul(cell);
      const isNearer = smoothstep(MOLTEN, -MOLTEN, toMelt.sub(frayed).div(cell));

      // Most cracks have healed, and leave hardly a step.
      const fresh = mix(0.15, 1, smoothstep(0, 0.7, near.add(strain)));
      const slab = wall
        .mul(mix(0.4, 1.5, id))
        .add(inside.mul(1.2))
        .sub(0.45)
        .mul(fresh)
        .mul(DEPTH);
      const clinker = jag.mul(smoothstep(0.3, -0.3, strain)).mul(CLINKER);
      const size = cell
        .mul(SAGGING)
        .div(cell.add(SAGGING))
        .mul(smoothstep(0.03, 0.28, frayed.div(cell)));
      const lit = falloff(fromFloor, footprint.add(2 * LIT))
        .mul(opening.sqrt())
        .mul(float(LIT).div(footprint.add(LIT)));
      const ownTone = id.sub(0.5).mul(wall).mul(0.4).add(wall.sub(meanWall).mul(fresh).mul(0.4)).add(jag.mul(0.35));
      return {
        point: nextOctave(point, LACUNARITY),
        seed: seed.add(0x632be5ab),
        cell: cell.div(LACUNARITY),
        near: mix(mix(near, region.mul(0.42), 0.45), 0.85, falloff(inside, 0.3).mul(ramp(0, 0.5, opening))),
        edge: frayed.min(toMelt),
        half: mix(half, floor.mul(cell), isNearer),
        vigour: mix(vigour, opening.mul(0.85), isNearer),
        height: height.add(slab.add(clinker).mul(size).mul(shown)),
        shine: mix(shine.mul(mix(1, 0.8, shown)), 0.8, lit),
        tone: mix(tone, tone.mul(0.75).add(ownTone.mul(mix(1, 0.4, ramp(0.01, 0.05, cell)))), shown),
      };
    },
    ({ cell }) => at.footprint.mul(samplesFor(cell)).lt(cell.mul(FADE_END)),
  );
}
