/**
 * A kind of feature as one function of the compiled field. The kind builds on a body of its own, and the function returns
 * what it has done to that body. So its code is printed once, and runs only where such a feature lies.
 */

import { defineFunction } from '../../graph/control.js';
import { type Float, float, select, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import { FADE_END, FINEST_FREQUENCY } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import {
  Body,
  broadGradient,
  CAUSES,
  changeWith,
  DEPOSITS,
  type Deposit,
  ELEVATION,
  LEVELLED,
} from '../../recipe/body.js';
import type { FeatureKind, FeatureSite } from '../../recipe/feature.js';
import type { Cause } from '../../recipe/field.js';
import type { World } from '../../simulation/world.js';
import { WETTER } from '../covers/climate/steering.js';
import { startDraft } from '../terrain/cook.js';

/** All that a kind may read. `elevation` is the ground so far, with the sea at 0. */
export type KindInputs = Omit<FeatureSite, 'at'> &
  Record<'footprint' | 'time' | 'elevation', Float> & { direction: Vec3 };

/** The new gradient is the old one times `keep`, plus the slope. */
export const EFFECTS = ['elevation', 'keep', 'slopeX', 'slopeY', 'slopeZ', 'levelled', 'wetter'] as const;
type Effects = Record<(typeof EFFECTS)[number], Float>;
/** The shares and colours of its deposits, and its causes, under names that begin with the kind's. */
export type Marks = Record<string, Float>;

export interface KindFunction {
  build(given: KindInputs): Effects & Marks;
  /** The deposits and causes that some marks stand for. `build` must have run. */
  read(marks: Marks): { deposits: Deposit[]; causes: Record<string, Cause> };
}

/** The body once the kind has built on it. No rule about imported heights holds there: a feature is the user's own wish. */
export function buildKind(blank: World, kind: FeatureKind, given: KindInputs): Body {
  const { direction, footprint, time, elevation, ...site } = given;
  const body = new Body(startDraft(blank, { direction, footprint, time }, [[ELEVATION, elevation]]));
  const scale = float(1).div(site.radius);
  // Noise in a small feature stops about where the body's own does.
  const finest = footprint.max(FADE_END / FINEST_FREQUENCY / 2);
  const at: Place = { direction: direction.scale(scale), footprint: finest.mul(scale), time };
  kind.build(body, { ...site, at });
  return body;
}

const [BLACK, WHITE] = [vec3(0, 0, 0), vec3(1, 1, 1)];
const isFixed = (color: Vec3): boolean => color.parts.every(({ node }) => node.op === 'constant');

/** A deposit's colours over black and over white, and its glow, but for those that are the same everywhere. */
function colorsOf({ albedo, emission }: Deposit): Record<string, Vec3> {
  const over = (under: Vec3): Vec3 => (typeof albedo === 'function' ? albedo(under) : (albedo ?? under));
  const [black, white] = [over(BLACK), over(WHITE)];
  return {
    ...(!(isFixed(black) && isFixed(white)) && { black, white }),
    ...(emission && !isFixed(emission) && { emission }),
  };
}

/** Colours are weighed by their deposit's share, so that marks can be added up. */
function marksOf(body: Body, { name }: FeatureKind): Marks {
  const marks: Marks = {};
  for (const [index, deposit] of body.read(DEPOSITS).entries()) {
    marks[`${name}.${index}`] = deposit.share;
    for (const [use, color] of Object.entries(colorsOf(deposit))) {
      for (const [axis, part] of color.parts.entries())
        marks[`${name}.${index}.${use}${axis}`] = part.mul(deposit.share);
    }
  }
  for (const [cause, { value }] of Object.entries(body.read(CAUSES))) marks[`${name}.${cause}`] = value as Float;
  return marks;
}

/** The inverse of `marksOf`. */
function readMarks(body: Body, { name }: FeatureKind, marks: Marks): ReturnType<KindFunction['read']> {
  const deposits = body.read(DEPOSITS).map((deposit, index): Deposit => {
    const share = marks[`${name}.${index}`];
    const colorFor = (use: string): Vec3 | undefined =>
      marks[`${name}.${index}.${use}0`] &&
      BLACK.map((_, axis) => when(share.gt(0), marks[`${name}.${index}.${use}${axis}`].div(share.max(1e-9))));
    const [black, white, emission = deposit.emission] = ['black', 'white', 'emission'].map(colorFor);
    const albedo = black && white ? (under: Vec3) => black.add(white.sub(black).mul(under)) : deposit.albedo;
    return { ...deposit, share: share.saturate(), albedo, emission };
  });
  const causes = Object.entries(body.read(CAUSES)).map(([cause, range]) => [
    cause,
    { ...range, value: marks[`${name}.${cause}`] },
  ]);
  return { deposits, causes: Object.fromEntries(causes) };
}

export function functionOf(blank: World, kind: FeatureKind): KindFunction {
  let body: Body;
  const build = defineFunction(`${kind.name}Feature`, (given: KindInputs): Effects & Marks => {
    body = buildKind(blank, kind, given);
    // A derivative may overflow at a point where the shape has a cusp, such as its very centre.
    const rateOf = (variable: Float): Float => {
      const rate = changeWith(body, variable);
      return select(rate.abs().lt(1e6), rate, 0);
    };
    const { x, y, z } = broadGradient(body).add(given.outward.scale(rateOf(given.distance).div(given.radius)));
    return {
      elevation: body.elevation,
      keep: rateOf(given.elevation),
      slopeX: x,
      slopeY: y,
      slopeZ: z,
      levelled: body.read(LEVELLED),
      wetter: body.read(WETTER),
      ...marksOf(body, kind),
    };
  });
  return { build, read: (marks) => readMarks(body, kind, marks) };
}
