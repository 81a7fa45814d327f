/** Cracks within a plate, of every size down to a few metres. They are molten near a larger one that is, and cold elsewhere. */

import { repeat } from '../../../graph/control.js';
import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int } from '../../../graph/scalar.js';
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
/** A slab needs this many times the samples that a cell of noise does. */
const SAMPLES = 2;
/** In cells: half the width of the melt in a crack, the width of its wall, and how far its light reaches. */
const [MOLTEN, WALL, LIT] = [0.02, 0.05, 0.07];
/** The depth of a crack, in cells, among the smallest slabs. Larger ones sag, and are shallower for their size. */
const DEPTH = 0.03;
/** Cracks between slabs of this many radians are half as deep for their size. */
const SAGGING = 0.004;

/** The share of a sample that lies within `half` of a line, where the sample is `blur` wide and `away` from it. */
export const withinLine = (away: Float, half: Float, blur: Float): Float =>
  half.sub(away).div(blur).clamp(-0.5, 0.5).add(half.add(away).div(blur).min(0.5)).max(0);

/** From 1 on a line to a quarter at `reach` from it. */
export const falloff = (away: Float, reach: Float | number): Float => float(reach).div(away.add(reach)).squared();

export type Cracks = {
  /** In radii. */
  height: Float;
  /** The share that is melt, with that of the larger seams. */
  molten: Float;
  shine: Float;
  /** How pale the slab is, about ±0.5. */
  tone: Float;
};

/** `region` and `near` are how active the crust is, broadly and at this place, from 0 to 1. */
export function cracksAt(
  body: Body,
  at: Place,
  settings: SeamSettings,
  given: { region: Float; near: Float; molten: Float },
): Cracks {
  const random = body.random.fork('seams').fork('cracks');
  const frequency = settings.frequency * LACUNARITY;
  const start = {
    point: latticePoint(at.direction, random, frequency),
    seed: int(random.int32()),
    cell: float(1 / frequency),
    near: given.near,
    molten: given.molten,
    ...{ height: float(0), shine: float(0), tone: float(0) },
  };
  const sizes = 1 + Math.log(1 / (frequency * SMALLEST_M * metreOf(body))) / Math.log(LACUNARITY);
  return repeat(
    Math.floor(sizes),
    start,
    ({ point, seed, cell, near, molten, height, shine, tone }) => {
      const footprint = at.footprint.div(cell).max(1e-4);
      const strain = gradientNoise(point.scale(0.45), seed);
      const jag = gradientNoise(point.scale(4.3), seed).mul(fade(footprint.mul(4.3)));
      const bent = point.add([strain.mul(0.25).add(jag.mul(0.06)), jag.mul(-0.05), jag.mul(0.05).sub(strain.mul(0.2))]);
      const { inside, id } = cellAt({ point: bent, seed });
      const shown = fade(footprint.mul(SAMPLES));
      const opening = smoothstep(0.5, 1.1, near.add(strain.mul(0.75)).add(jag.mul(0.12))).mul(shown);
      const half = opening.mul(MOLTEN * settings.width);
      const wall = smoothstep(0, footprint.add(WALL), inside.sub(half));
      const slab = wall
        .mul(mix(0.5, 1.3, id))
        .add(inside.mul(1.2))
        .sub(0.85);
      // Most cracks have healed, and leave hardly a step.
      const depth = mix(0.1, 1, smoothstep(0.1, 0.8, near.add(strain)))
        .mul(DEPTH * SAGGING)
        .div(cell.add(SAGGING));
      const dry = molten.oneMinus().mul(shown);
      return {
        point: nextOctave(point, LACUNARITY),
        seed: seed.add(0x632be5ab),
        cell: cell.div(LACUNARITY),
        near: mix(mix(near, given.region.mul(0.42), 0.45), 0.85, falloff(inside, 0.3).mul(ramp(0, 0.5, opening))),
        molten: mix(molten, 1, withinLine(inside, half, footprint.mul(1.3))),
        height: height.add(slab.mul(depth).mul(cell).mul(dry)),
        shine: mix(
          shine.mul(mix(1, 0.85, shown)),
          0.9,
          falloff(inside.sub(half).max(0), footprint.add(2 * LIT))
            .mul(opening.sqrt())
            .mul(float(LIT).div(footprint.add(LIT))),
        ),
        tone: mix(
          tone,
          tone.mul(0.75).add(id.sub(0.5).mul(wall).mul(0.4)).add(wall.sub(0.8).mul(0.25)).add(jag.mul(0.2)),
          shown,
        ),
      };
    },
    ({ cell }) => at.footprint.lt(cell.mul(FADE_END / SAMPLES)),
  );
}
