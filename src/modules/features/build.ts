/**
 * Builds a list of features on some ground. The code of each kind is printed once, inside a loop over the features near
 * the sample. It runs there on a body of its own, and what it does to that body is carried round the loop.
 */

import { derivative } from '../../graph/derivative.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Float, type FloatLike, float, when } from '../../graph/scalar.js';
import { type Vec3, vec3 } from '../../graph/vector.js';
import {
  Body,
  broadGradient,
  CAUSES,
  DEPOSITS,
  type Deposit,
  ELEVATION,
  LEVELLED,
  withGradient,
} from '../../recipe/body.js';
import { DEFAULT_REACH, type FeatureKind, type Site } from '../../recipe/feature.js';
import type { Cause } from '../../recipe/field.js';
import { CONTRIBUTIONS, type Contribution } from '../../recipe/plugin.js';
import { blankWorld } from '../../simulation/world.js';
import { WETTER } from '../covers/climate/steering.js';
import { startDraft } from '../terrain/cook.js';
import { WORLD } from '../terrain/landscape.js';
import { type FeatureList, loneSite, visitFeatures } from './meet.js';

/** The share of a kind's reach over which it fades, so that none ends in a step. */
const FADING = 0.1;

export interface Built {
  elevation: Float;
  /** The new gradient is the old one times `keep`, plus `slope`. */
  keep: Float;
  slope: Vec3;
  /** The share of a sample whose ground is new, and the part of that which the simulation's rivers know nothing of. */
  remade: Float;
  unforeseen: Float;
  levelled: Float;
  wetter: Float;
  deposits: Deposit[];
  causes: Record<string, Cause>;
  contributions: Contribution[];
}

/** No rule about imported heights holds on it: a feature is the user's own wish. */
function buildOne(body: Body, kind: FeatureKind, site: Site, elevation: Float): Body {
  const { preset, seed } = body.read(WORLD);
  const own = new Body(startDraft(blankWorld(preset, seed), body.at, [[ELEVATION, elevation]]));
  withGradient(own, site.distance, site.outward.scale(float(1).div(site.radius)));
  withGradient(own, elevation);
  kind.build(own, site);
  return own;
}

const [BLACK, WHITE] = [vec3(0, 0, 0), vec3(1, 1, 1)];
const isFixed = (color: Vec3): boolean => color.parts.every(({ node }) => node.op === 'constant');

/** A deposit's colours over black and over white, and its glow. Those that are the same everywhere need no carrying. */
function colorsOf({ albedo, emission }: Deposit): Record<string, Vec3> {
  const over = (under: Vec3): Vec3 => (typeof albedo === 'function' ? albedo(under) : (albedo ?? under));
  const [black, white] = [over(BLACK), over(WHITE)];
  return {
    ...(!(isFixed(black) && isFixed(white)) && { black, white }),
    ...(emission && !isFixed(emission) && { emission }),
  };
}

/** By name, the values that a kind leaves besides its ground. Colours are weighed by their deposit's share. */
function marksOf(own: Body, prefix: string): [name: string, value: Float][] {
  const laid = own
    .read(DEPOSITS)
    .flatMap((deposit, index) => [
      [`${prefix}${index}`, deposit.share] as [string, Float],
      ...Object.entries(colorsOf(deposit)).flatMap(([name, color]) =>
        color.parts.map((part, axis): [string, Float] => [`${prefix}${index}${name}${axis}`, part.mul(deposit.share)]),
      ),
    ]);
  const published = Object.entries(own.read(CAUSES)).map(([name, { value }]): [string, Float] => [
    prefix + name,
    value as Float,
  ]);
  return [...laid, ...published];
}

/** The inverse of `marksOf`, from the values that the loop ends with. */
function depositsFrom(marks: Record<string, Float>, own: Body, prefix: string): Deposit[] {
  return own.read(DEPOSITS).map((deposit, index) => {
    const share = marks[`${prefix}${index}`];
    const colorAt = (name: string): Vec3 | undefined =>
      marks[`${prefix}${index}${name}0`] &&
      BLACK.map((_, axis) => marks[`${prefix}${index}${name}${axis}`].div(share.max(1e-9)));
    const [black, white, emission = deposit.emission] = ['black', 'white', 'emission'].map(colorAt);
    const albedo = black && white ? (under: Vec3) => black.add(white.sub(black).mul(under)) : deposit.albedo;
    return { ...deposit, share: share.saturate(), albedo, emission };
  });
}

/** `ground` has the sea at 0. Only the first `count` features are built. */
export function buildFeatures(
  body: Body,
  list: FeatureList,
  ground: Float,
  count: FloatLike = list.placed.length,
): Built {
  // A trial outside the loop tells what each kind leaves. A plug-in's values are checked on it too.
  const trials = list.kinds.map((kind) =>
    buildOne(body, kind, loneSite(body.at, list.placed[list.placed.findIndex((one) => one.kind === kind)]), ground),
  );
  const markNames = trials.flatMap((trial, index) => marksOf(trial, `kind${index}_`).map(([name]) => name));
  const zeros = ['slopeX', 'slopeY', 'slopeZ', 'remade', 'unforeseen', 'levelled', 'wetter', ...markNames];
  const start: Record<string, Float> = {
    elevation: ground,
    keep: float(1),
    ...Object.fromEntries(zeros.map((name) => [name, float(0)])),
  };

  const end = visitFeatures(body.at, list, start, (before, site, listed) => {
    const after = { ...before };
    for (const [index, kind] of list.kinds.entries()) {
      const { reach = DEFAULT_REACH } = kind;
      const own = buildOne(body, kind, site, before.elevation);
      const shown = smoothstep(reach, (1 - FADING) * reach, site.distance);
      const change = own.elevation.sub(before.elevation).mul(shown);
      const keep = derivative(own.elevation, before.elevation).sub(1).mul(shown).add(1);
      const slope = vec3(before.slopeX, before.slopeY, before.slopeZ).scale(keep).add(broadGradient(own).scale(shown));
      const remade = smoothstep(1.25, 0.95, site.distance).mul(ramp(0, 1e-4, change.abs().div(site.radius)));
      const next: Record<string, Float> = {
        elevation: before.elevation.add(change),
        keep: before.keep.mul(keep),
        slopeX: slope.x,
        slopeY: slope.y,
        slopeZ: slope.z,
        remade: before.remade.max(remade),
        unforeseen: before.unforeseen.max(remade.mul(listed.isSimulated.oneMinus())),
        levelled: mix(before.levelled, 0, remade).max(own.read(LEVELLED).mul(shown)),
        wetter: before.wetter.add(own.read(WETTER).mul(shown)),
        ...Object.fromEntries(markNames.map((name) => [name, before[name].mul(remade.oneMinus())])),
      };
      for (const [name, value] of marksOf(own, `kind${index}_`)) next[name] = next[name].add(value.mul(shown));
      const applies = listed.kind.sub(index).abs().lt(0.5).and(site.distance.lt(reach)).and(listed.order.lt(count));
      for (const name of Object.keys(next)) after[name] = when(applies, next[name], after[name]);
    }
    return after;
  });

  const { elevation, keep, remade, unforeseen, levelled, wetter } = end;
  const causes: Record<string, Cause> = {};
  for (const [index, trial] of trials.entries()) {
    for (const [name, cause] of Object.entries(trial.read(CAUSES))) {
      causes[name] = Object.assign(cause, { value: end[`kind${index}_${name}`] });
    }
  }
  return {
    ...{ elevation, keep, remade, unforeseen, levelled, wetter, causes },
    slope: vec3(end.slopeX, end.slopeY, end.slopeZ),
    deposits: trials.flatMap((trial, index) => depositsFrom(end, trial, `kind${index}_`)),
    contributions: trials.flatMap((trial) => trial.read(CONTRIBUTIONS)),
  };
}
