/** Builds a list of features on some ground, in one loop over those that are near the sample. */

import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Bool, type Float, float, select, when } from '../../graph/scalar.js';
import type { Place } from '../../noise/place.js';
import { DEFAULT_REACH } from '../../recipe/feature.js';
import { type FeatureList, type MetFeature, visitFeatures } from './meet.js';
import { EFFECTS, type Marks } from './shape.js';

/** The share of a kind's reach over which it fades, so that none ends in a step. */
const FADING = 0.1;

/**
 * Beside what the kinds give: `remade` is the share of a sample whose ground is new, and `unforeseen` the part of that
 * which the simulation's rivers know nothing of.
 */
export type Built = Record<(typeof EFFECTS)[number] | 'remade' | 'unforeseen', Float> & Marks;

/** What the one feature leaves, whatever its kind. */
function buildOne(
  at: Place,
  { shapes }: FeatureList,
  met: MetFeature,
  elevation: Float,
  isWanted: Bool,
): Built & { reach: Float } {
  const { kind: _kind, order: _order, isSimulated: _isSimulated, ...site } = met;
  const { direction, footprint, time } = at;
  const left: Marks = { elevation, keep: float(1), reach: float(DEFAULT_REACH) };
  for (const [index, [{ reach = DEFAULT_REACH }, shape]] of [...shapes].entries()) {
    const applies = met.kind.sub(index).abs().lt(0.5).and(met.distance.lt(reach)).and(isWanted);
    left.reach = select(applies, reach, left.reach);
    for (const [name, value] of Object.entries(shape.build({ ...site, direction, footprint, time, elevation }))) {
      left[name] = when(applies, value, left[name] ?? 0);
    }
  }
  return left as Built & { reach: Float };
}

/** `ground` has the sea at 0. `choose` may leave a feature out, and may change its level. */
export function buildFeatures(
  at: Place,
  list: FeatureList,
  ground: Float,
  choose = ({ level }: MetFeature): { isWanted: Bool; level: Float } => ({ isWanted: float(1).gt(0), level }),
): Built {
  const none = float(0);
  const nowhere = { distance: none, outward: at.direction, radius: none, strength: none, level: none, chance: none };
  const { reach: _, ...names } = buildOne(
    at,
    list,
    { ...nowhere, kind: none, order: none, isSimulated: none },
    none,
    none.gt(0),
  );
  const zeros = Object.fromEntries([...Object.keys(names), 'remade', 'unforeseen'].map((name) => [name, none]));
  const marks = Object.keys(names).filter((name) => !EFFECTS.some((effect) => effect === name));

  return visitFeatures(at, list, { ...zeros, elevation: ground, keep: float(1) } as Built, (before, met) => {
    const { isWanted, level } = choose(met);
    const own = buildOne(at, list, { ...met, level }, before.elevation, isWanted);
    const shown = smoothstep(1, 1 - FADING, met.distance.div(own.reach));
    const change = own.elevation.sub(before.elevation).mul(shown);
    const keep = mix(1, own.keep, shown);
    const remade = smoothstep(1.25, 1.02, met.distance).mul(ramp(0, 1e-4, change.abs().div(met.radius)));
    const added = (name: string, kept: Float): Float => before[name].mul(kept).add(own[name].mul(shown));
    return {
      ...Object.fromEntries(marks.map((name) => [name, added(name, remade.oneMinus())])),
      elevation: before.elevation.add(change),
      keep: before.keep.mul(keep),
      slopeX: added('slopeX', keep),
      slopeY: added('slopeY', keep),
      slopeZ: added('slopeZ', keep),
      wetter: added('wetter', float(1)),
      levelled: before.levelled.mul(remade.oneMinus()).max(own.levelled.mul(shown)),
      remade: before.remade.max(remade),
      unforeseen: before.unforeseen.max(remade.mul(met.isSimulated.oneMinus())),
    };
  });
}
