/**
 * The skin on molten rock: rafts of crust with melt between them. Each size of raft breaks up into smaller ones, which
 * lie loose where the larger left it hot and close up where they left it cool.
 */
import { repeat } from '../../graph/control.js';
import { mix, smoothstep } from '../../graph/functions.js';
import { type Float, float, int } from '../../graph/scalar.js';
import { cellAt } from '../../noise/cells.js';
import { FADE_END, fade, latticePoint, nextOctave } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import type { Place } from '../../noise/place.js';
import type { Body } from '../../recipe/body.js';
import { metreOf } from '../patterns/close.js';

/** Cells per radius of the largest rafts, the ratio of one size to the next, and the smallest in metres. */
const [FREQUENCY, LACUNARITY, SMALLEST_M] = [11, 3.7, 3];
/** A raft needs this many times the samples that a cell of noise does. */
const SAMPLES = 2;
/** Half the width of a gap, in cells: between cold rafts, and what the most heat adds. */
const [TIGHT, LOOSE] = [0.022, 0.17];
/** The share of the heat that the thickest raft and the thinnest let through. */
const [THICK, THIN] = [0.35, 0.85];
/** No raft is cooler than this share of the heat of its region. */
const COOLEST = 0.3;

export type Rafts = {
  /** From 0 on cold crust to 1 on bare melt. */
  heat: Float;
  /** How pale the crust is, about ±0.5. */
  tone: Float;
};

/** `regional` is the heat as a sample that is too wide for any raft sees it. */
export function raftsAt(body: Body, at: Place, regional: Float): Rafts {
  const random = body.random.fork('rafts');
  const start = {
    point: latticePoint(at.direction, random, FREQUENCY),
    seed: int(random.int32()),
    footprint: at.footprint.mul(FREQUENCY),
    heat: regional,
    tone: float(0),
  };
  const sizes = 1 + Math.log(1 / (FREQUENCY * SMALLEST_M * metreOf(body))) / Math.log(LACUNARITY);
  return repeat(
    Math.floor(sizes),
    start,
    ({ point, seed, footprint, heat, tone }) => {
      const shear = gradientNoise(point.scale(0.45), seed);
      const jag = gradientNoise(point.scale(3.3), seed).mul(fade(footprint.mul(3.3)));
      const bent = point.add([shear.mul(0.5).add(jag.mul(0.08)), shear.mul(0.3).sub(jag.mul(0.07)), shear.mul(-0.3)]);
      const { inside, id } = cellAt({ point: bent, seed });
      // Rafts part in some places, and are pressed together in others.
      const parting = smoothstep(-0.45, 0.45, shear.add(jag.mul(0.35)));
      const width = heat
        .squared()
        .mul(LOOSE)
        .add(TIGHT)
        .mul(mix(0.35, 1.5, parting));
      const spread = width.squared().add(footprint.squared().mul(0.5));
      const gap = spread.div(spread.add(inside.squared())).mul(width.div(spread.sqrt()).sqrt());
      const onRaft = mix(heat, regional.mul(COOLEST).min(heat), mix(1 - THICK, 1 - THIN, id.squared()).mul(1.4));
      const inGap = heat
        .add(
          heat
            .oneMinus()
            .mul(heat.sqrt())
            .mul(mix(0.35, 1.05, parting)),
        )
        .min(1);
      const shown = fade(footprint.mul(SAMPLES));
      return {
        point: nextOctave(point, LACUNARITY),
        seed: seed.add(0x632be5ab),
        footprint: footprint.mul(LACUNARITY),
        heat: mix(heat, mix(onRaft, inGap, gap), shown),
        tone: mix(tone, tone.mul(0.7).add(float(0.5).sub(id).mul(gap.oneMinus()).mul(0.6)).add(jag.mul(0.3)), shown),
      };
    },
    ({ footprint }) => footprint.lt(FADE_END / SAMPLES),
  );
}
