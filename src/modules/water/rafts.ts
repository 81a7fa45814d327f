/**
 * The skin on molten rock: rafts of crust with melt between them. Each size of raft breaks up into smaller ones, which
 * lie loose where the larger left it hot and close up where they left it cool.
 */
import { repeat } from '../../graph/control.js';
import { cosTurns, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, float, int } from '../../graph/scalar.js';
import { cellAt, drawFrom } from '../../noise/cells.js';
import { FADE_END, fade, latticePoint, nextOctave } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import type { Place } from '../../noise/place.js';
import type { Body } from '../../recipe/body.js';
import { metreOf } from '../patterns/close.js';

/** Cells per radius of the largest rafts, the ratio of one size to the next, and the smallest in metres. */
const [FREQUENCY, LACUNARITY, SMALLEST_M] = [7, 4.8, 2];
/** A raft needs this many times the samples that a cell of noise does. */
const SAMPLES = 3;
/** Half the width of a gap, in cells: between cold rafts, and what the most heat adds. */
const [TIGHT, LOOSE] = [0.018, 0.13];
/** The share of the heat that the thickest raft and the thinnest let through. */
const [THICK, THIN] = [0.05, 0.6];
/** A raft of this many radians is a fleet of smaller ones, and so lets more through. */
const VAST = 0.03;
/** No raft is cooler than this share of the heat of its region. */
const COOLEST = 0.14;
/** The heats at which the first cell has lost its raft, and the last. */
const [FIRST_BARE, ALL_BARE] = [0.6, 1.15];

export type Rafts = {
  /** From 0 on cold crust to 1 on bare melt. */
  heat: Float;
  /** How pale the crust is, about ±0.5. */
  tone: Float;
};

/** `regional` is the heat as a sample that is too wide for any raft sees it. No raft is much wider than `span` radians. */
export function raftsAt(body: Body, at: Place, regional: Float, span: Float): Rafts {
  const random = body.random.fork('rafts');
  const start = {
    point: latticePoint(at.direction, random, FREQUENCY),
    seed: int(random.int32()),
    cell: float(1 / FREQUENCY),
    heat: regional,
    tone: float(0),
  };
  const sizes = 1 + Math.log(1 / (FREQUENCY * SMALLEST_M * metreOf(body))) / Math.log(LACUNARITY);
  return repeat(
    Math.floor(sizes),
    start,
    ({ point, seed, cell, heat, tone }) => {
      const footprint = at.footprint.div(cell);
      const shear = gradientNoise(point.scale(0.4), seed);
      const jag = gradientNoise(point.scale(3.3), seed).mul(fade(footprint.mul(3.3)));
      const bent = point.add([shear.mul(0.6).add(jag.mul(0.08)), shear.mul(0.4).sub(jag.mul(0.07)), shear.mul(-0.3)]);
      const { inside, id } = cellAt({ point: bent, seed });
      // Rafts part in some places, and are pressed together in others.
      const parting = smoothstep(-0.3, 0.5, shear.add(jag.mul(0.25)));
      const width = heat
        .squared()
        .mul(LOOSE)
        .add(TIGHT)
        .mul(mix(0.4, 1.5, parting));
      const spread = width.squared().add(footprint.squared().mul(0.4)).sqrt();
      // A raft has a sharp edge, and cools more slowly inward from it.
      const gap = smoothstep(spread.mul(1.5), spread.mul(0.5), inside)
        .mul(0.72)
        .add(
          spread
            .div(spread.add(inside.mul(0.5)))
            .squared()
            .mul(0.28),
        )
        .mul(width.div(spread).sqrt());
      // The hotter the melt, the fewer cells hold a raft. The rest are streaked where the current draws out their skin.
      const isBare = smoothstep(-0.1, 0.1, heat.sub(mix(FIRST_BARE, ALL_BARE, drawFrom(id, 0))));
      const streaks = cosTurns(shear.mul(5).add(jag.mul(0.3))).mul(fade(footprint.mul(5)));
      const vast = ramp(0, VAST, cell).sqrt().mul(0.55);
      const thin = mix(mix(THICK, THIN, id.squared()), 0.8, vast);
      const onRaft = mix(regional.mul(COOLEST).min(heat), heat, thin);
      const inGap = heat
        .add(
          heat
            .oneMinus()
            .mul(heat.mul(0.5).add(regional.mul(0.4)).sqrt())
            .mul(parting.mul(0.95).add(0.15)),
        )
        .min(1);
      const bare = heat.mul(streaks.mul(0.045).add(0.955));
      const shown = fade(footprint.mul(SAMPLES)).mul(ramp(0.3, 1.2, span.div(cell)));
      return {
        point: nextOctave(point, LACUNARITY),
        seed: seed.add(0x632be5ab),
        cell: cell.div(LACUNARITY),
        heat: mix(heat, mix(mix(onRaft, bare, isBare), inGap, gap), shown),
        tone: mix(tone, tone.mul(0.7).add(float(0.5).sub(id).mul(gap.oneMinus()).mul(0.6)).add(jag.mul(0.3)), shown),
      };
    },
    ({ cell }) => at.footprint.lt(cell.mul(FADE_END / SAMPLES)),
  );
}
