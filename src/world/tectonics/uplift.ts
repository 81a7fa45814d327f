/** The ground as tectonics leaves it, before water has touched it. */
import { cosTurns, mix, smoothMax, smoothstep } from '../../graph/functions.js';
import { type StoredGrid, sampleCubic, sampleLinear } from '../../graph/grid.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { fractal, ridged } from '../../noise/fractal.js';
import type { Place } from '../../noise/place.js';
import type { Random } from '../../noise/random.js';
import type { Layer, Preset } from '../../preset/schema.js';
import { continentLevels } from './continents.js';
import { mountains } from './mountains.js';
import type { PlateForms } from './plates.js';

export type StoredForms = Record<keyof PlateForms | 'volcano', StoredGrid>;

export interface Uplift {
  elevation: Float;
  /** Hollows that sink faster than rivers fill them, in elevation. They are dug after erosion, and hold lakes. */
  basins: Float;
}

/** Radians between the parallel ridges of a fold belt. */
const FOLD_SPACING = 0.042;

/** Narrow forms would show their grid if they were interpolated linearly. */
const formAt =
  (at: Place, forms: StoredForms) =>
  (name: keyof StoredForms): Float =>
    (['arc', 'volcano', 'trench'].includes(name) ? sampleCubic : sampleLinear)(forms[name], at.direction);

function plateRanges(at: Place, random: Random, forms: StoredForms, { height }: Layer<'plates'>, ridges: Float): Float {
  const form = formAt(at, forms);
  const swell = fractal(at, random.fork('massifs'), { frequency: 7, octaves: 3 });
  const folds = cosTurns(form('folds').div(FOLD_SPACING).add(swell.mul(1.3)));
  const chain = form('chain')
    .min(1.2)
    .mul(ridges.mul(0.25).add(folds.mul(0.09)).add(swell.mul(0.42)).add(0.62));
  const plateau = form('plateau')
    .min(1)
    .mul(folds.mul(0.03).add(ridges.mul(0.1)).add(0.5));
  const shoulders = form('rift').mul(-0.3).max(0).mul(ridges.add(1));
  return smoothMax(chain, plateau, plateau.max(0).mul(0.5).add(1e-4)).add(shoulders).max(0).mul(height);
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

/** `shore` is the continent field, 0 at the coast. */
export function uplift(at: Place, random: Random, preset: Preset, shore: Float, forms: StoredForms | null): Uplift {
  const { continents, plates } = preset;
  const levels = continents ? continentLevels(at, random, continents, shore) : float(0);
  const ridges = ridged(at, random.fork('ridges'), { frequency: 13, gain: 0.5 });
  let ranges = preset.mountains ? mountains(at, random, preset.mountains, ridges) : float(0);
  let [floor, rift] = [levels, float(0)];
  if (plates && forms) {
    ranges = ranges.max(plateRanges(at, random, forms, plates, ridges));
    floor = seaFloor(at, random, forms, levels, ridges);
    rift = sampleLinear(forms.rift, at.direction).max(0);
  }
  const ashore = shore.gt(0);
  const land = levels
    .mul(rift.min(0.8).oneMinus())
    .add(ranges.mul(smoothstep(-0.012, 0.085, shore)).mul(smoothstep(0, 0.006, shore)));
  const sags = fractal(at, random.fork('sags'), { frequency: 15, gain: 0.55 });
  const basins = smoothstep(0.5, 0.95, sags.add(rift.mul(0.75))).mul(mix(0.03, 0.05, rift));
  return { elevation: when(ashore, land, when(ashore.not(), floor)), basins: when(ashore, basins) };
}
