/** The ground as tectonics leaves it, before water has touched it. */

import { mix, smoothMax, smoothstep } from '../../graph/functions.js';
import { type StoredGrid, sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { fractal, ridged } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import { randomOf } from '../../recipe/seed.js';
import type { PlateSettings, WorldSettings } from '../settings.js';
import { continentLevels } from './continents.js';
import { mountains } from './mountains.js';
import type { PlateForms } from './plates.js';
import { alongStrike } from './strike.js';

export type StoredForms = Record<keyof PlateForms | 'volcano', StoredGrid>;

export interface Uplift {
  elevation: Float;
  /** Hollows that sink faster than rivers fill them, in elevation. They are dug after erosion, and hold lakes. */
  basins: Float;
}

/** The parallel ridges of a fold belt, to a radian across it. */
const FOLDS = 22;

/** Narrow forms would show their grid if they were interpolated linearly. */
const formAt =
  (at: Place, forms: StoredForms) =>
  (name: keyof StoredForms): Float =>
    (['arc', 'volcano', 'trench'].includes(name) ? sampleCubic : sampleLinear)(forms[name], at.direction);

/** The `chain` that rises where `strength` is up to about 1, in ridges along the contours of `strike`, and the noises that shaped it. */
export function foldBelt(
  at: Place,
  random: Random,
  strength: Float,
  strike: Float,
  ridges: Float,
): Record<'chain' | 'swell' | 'folds' | 'standing', Float> {
  const swell = fractal(at, random.fork('massifs'), { frequency: 7, octaves: 3 });
  const folds = ridged(alongStrike(at, strike, 4), random.fork('folds'), { frequency: FOLDS, gain: 0.55 });
  // Blocks that sink between the ranges, and fill flat.
  const sunk = fractal(alongStrike(at, strike, 2), random.fork('blocks'), {
    frequency: 15,
    octaves: 3,
    gain: 0.35,
  });
  const standing = smoothstep(0.3, 0.2, sunk);
  // A belt ends at a thrust, so it starts at a front and not as a swell.
  const belt = strength.min(1.2);
  const front = smoothstep(0.1, 0.15, belt.mul(swell.mul(0.9).add(folds.mul(0.25)).add(1)));
  const crests = ridges.mul(0.1).add(folds.mul(0.26)).add(swell.mul(0.4)).add(0.62);
  const chain = belt
    .mul(0.74)
    .add(0.16)
    .mul(front)
    .mul(mix(belt.mul(0.15).add(0.16), crests, standing))
    .add(belt.min(0.15).mul(0.2));
  return { chain, swell, folds, standing };
}

function plateRanges(at: Place, random: Random, forms: StoredForms, { height }: PlateSettings, ridges: Float): Float {
  const form = formAt(at, forms);
  const { chain, swell, folds, standing } = foldBelt(at, random, form('chain'), form('folds'), ridges);
  const plateau = smoothstep(0.12, 0.5, form('plateau').mul(swell.mul(0.6).add(1))).mul(
    folds.max(0).mul(standing).mul(0.16).add(swell.mul(0.08)).add(0.36),
  );
  const shoulders = form('rift').mul(-0.42).max(0).mul(folds.mul(0.7).add(1));
  return smoothMax(chain, plateau, plateau.max(0).mul(0.2).add(1e-4)).add(shoulders).max(0).mul(height);
}

/** Ridges, trenches, arcs and hotspot chains. What breaks the surface is far lower than its height above the floor. */
function seaFloor(at: Place, random: Random, forms: StoredForms, floor: Float, ridges: Float): Float {
  const form = formAt(at, forms);
  const lumps = fractal(at, random.fork('volcanoes'), { frequency: 17, gain: 0.6 });
  const spread = floor.mul(form('ridge').min(1).mul(ridges.mul(0.16).add(0.4)).oneMinus());
  const sunk = spread.add(form('trench').min(1).mul(floor).mul(0.8));
  const volcanic = form('arc')
    .min(1)
    .mul(lumps.mul(0.42).add(1.02))
    .max(form('volcano').mul(lumps.mul(0.3).add(1.08)));
  const built = sunk.mul(smoothstep(0, 0.95, volcanic).oneMinus());
  return built.add(
    volcanic
      .sub(0.95)
      .mul(0.45)
      .max(-0.02)
      .mul(smoothstep(0.3, 0.8, volcanic)),
  );
}

/** Beside a sketch's ranges, the preset's own are hills of this share of their height. */
const UNDRAWN = 0.08;

/** `shore` is the continent field, 0 at the coast. `drawn` is the uplift of a sketch's ranges. */
export function uplift(
  at: Place,
  random: Random,
  preset: WorldSettings,
  shore: Float,
  forms: StoredForms | null,
  drawn?: Float,
): Uplift {
  const { continents, plates } = preset;
  const levels = continents ? continentLevels(at, randomOf(continents, random), continents, shore) : float(0);
  const ridges = ridged(at, random.fork('ridges'), { frequency: 13, gain: 0.5 });
  let ranges = preset.mountains
    ? mountains(at, randomOf(preset.mountains, random), preset.mountains, ridges)
    : float(0);
  let [floor, rift] = [levels, float(0)];
  if (plates && forms) {
    ranges = ranges.max(plateRanges(at, randomOf(plates, random), forms, plates, ridges));
    floor = seaFloor(at, randomOf(plates, random), forms, levels, ridges);
    rift = sampleLinear(forms.rift, at.direction).max(0);
  }
  const ashore = shore.gt(0);
  const inland = ranges.mul(smoothstep(-0.012, 0.07, shore)).mul(smoothstep(0, 0.006, shore));
  const land = levels
    .mul(smoothstep(0.03, 0.22, rift).mul(0.75).oneMinus())
    .add(drawn ? inland.mul(UNDRAWN).max(drawn.mul(smoothstep(0, 0.025, shore))) : inland);
  const sags = fractal(
    forms ? alongStrike(at, sampleLinear(forms.folds, at.direction), 2.2) : at,
    random.fork('sags'),
    {
      frequency: 17,
      gain: 0.42,
    },
  );
  const basins = smoothstep(0.52, 0.9, sags.add(rift.mul(0.75))).mul(mix(0.03, 0.05, rift));
  return { elevation: when(ashore, land, when(ashore.not(), floor)), basins: when(ashore, basins) };
}
