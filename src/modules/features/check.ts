/** Checks a preset's features against its body, which the schema of one key cannot do. */

import { type Feature, type FeatureKind, radiusOf } from '../../recipe/feature.js';
import { InputError, quote } from '../../recipe/input-error.js';
import { type KeyPath, valueAt } from '../../recipe/source.js';
import { areaOf, planFeatures } from './plan.js';

/** A share of the body's radius. A float32 direction could not tell the places in a smaller feature apart. */
const LEAST_RADIUS = 5e-7;
/** How many times over the features together may cover the body, since a sample pays for each that reaches it. */
const MAX_OVERLAP = 100;
/** Once each row of craters or volcanoes is counted one by one. */
const MAX_PLACED = 10_000;

const round = (value: number): number => Number(value.toPrecision(3));

/** The key to blame, if any, and the advice. */
function faultIn(feature: Feature, kind: FeatureKind | undefined, bodyKm: number): [KeyPath, string] | undefined {
  const { at, path, strength } = feature;
  const radius = radiusOf(feature, bodyKm);
  if (!at && !path) return [[], 'say where it is, with "at": [latitude, longitude] or a "path" of such places'];
  if (at && path) return [['path'], 'the feature has "at" too, so keep one of them'];
  if (radius < LEAST_RADIUS || radius > Math.PI) {
    const [least, most] = [round(1.01 * LEAST_RADIUS * bodyKm), round(3.1 * bodyKm)];
    return [['radiusKm'], `on a body of radius ${bodyKm} km, use from ${least} to ${most}`];
  }
  if (strength < 0 && kind?.isUnsigned)
    return [['strength'], `use from 0 to 4 for a ${kind.name}, such as ${-strength}`];
  return undefined;
}

/** Throws an `InputError` for the first fault. `locate` says where a key was written. */
export function checkFeatures(
  preset: { features: readonly Feature[]; radiusKm: number },
  kinds: readonly FeatureKind[],
  locate: (path: KeyPath) => string,
): void {
  for (const [index, feature] of preset.features.entries()) {
    const [key, advice] =
      faultIn(
        feature,
        kinds.find(({ name }) => name === feature.kind),
        preset.radiusKm,
      ) ?? [];
    if (!key) continue;
    const path = ['features', index, ...key];
    throw new InputError(`${locate(path)}: ${path.join('.')} is ${quote(valueAt(preset, path))}; ${advice}`);
  }
  const placed = planFeatures(preset, kinds, 0);
  const overlap = placed.reduce((total, one) => total + areaOf(one), 0) / (4 * Math.PI);
  if (placed.length > MAX_PLACED) {
    throw new InputError(
      `${locate(['features'])}: the paths of features hold ${placed.length} craters and volcanoes, past the limit of ${MAX_PLACED}; use fewer or shorter paths, or a larger radiusKm`,
    );
  }
  if (overlap > MAX_OVERLAP) {
    throw new InputError(
      `${locate(['features'])}: features cover the body ${Math.ceil(overlap)} times over, past the limit of ${MAX_OVERLAP}; use fewer of them, shorter paths or a smaller radiusKm`,
    );
  }
}
