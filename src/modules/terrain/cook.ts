/** Runs a recipe on a world. */

import type { Place } from '../../noise/place.js';
import { Body, type Draft, type Signal, signal } from '../../recipe/body.js';
import { type FeatureKind, isFeatureKind } from '../../recipe/feature.js';
import { settingsIn } from '../../recipe/layer.js';
import { groundlessLayer, type Ingredient, type Module, PHASES, type Phase } from '../../recipe/module.js';
import { seedIn } from '../../recipe/seed.js';
import type { Runner } from '../../simulation/runner.js';
import type { WorldSettings } from '../../simulation/settings.js';
import type { WorldOptions } from '../../simulation/simulate.js';
import type { World } from '../../simulation/world.js';
import { WORLD } from './landscape.js';

/** Values that signals start with, in place of their own. */
export type Given = readonly (readonly [Signal<unknown>, unknown])[];

/** A module that must simulate something over the whole sphere first, which it hands to itself as signals. */
export interface Simulating {
  simulate(preset: WorldSettings, seed: World['seed'], options: WorldOptions): Promise<Given>;
}

/** A module that must survey the finished ground first, which it hands to itself as signals. */
export interface Surveying {
  survey(body: Body, run: Runner): Promise<Given>;
}

export function startDraft(world: World, at: Place, given: Given = []): Draft {
  const { preset, seed, importedPixel, hasImportedCoasts } = world;
  return { preset, seed, at, importedPixel, hasImportedCoasts, signals: new Map([[WORLD, world], ...given]) };
}

/** Those of the recipe that is running. */
export const FEATURE_KINDS = signal((): FeatureKind[] => []);

/** The phases whose work a user's height map holds already. */
const IN_HEIGHT_MAP: Phase[] = ['crust', 'landforms'];

export const isReplacedByHeightMap = ({ phase, isDetail }: Module): boolean =>
  !isDetail && IN_HEIGHT_MAP.includes(phase);

/** Runs the ingredients of those phases, phase by phase and otherwise in the recipe's order. */
export function cook(draft: Draft, recipe: readonly Ingredient[], phases: readonly Phase[] = PHASES): Body {
  const isSolid = !groundlessLayer(draft.preset, recipe);
  draft.signals.set(FEATURE_KINDS, recipe.filter(isFeatureKind));
  for (const phase of phases) {
    for (const part of recipe) {
      if (!('phase' in part) || part.phase !== phase) continue;
      if (!('keys' in part)) {
        const seed = part.seededBy && seedIn(settingsIn(draft.preset, part.seededBy));
        if (isSolid) part.build(new Body(draft, part.isDetail, seed));
        continue;
      }
      const settings = settingsIn(draft.preset, part);
      const isReplaced = draft.importedPixel && isReplacedByHeightMap(part);
      if (settings && !isReplaced) part.build(new Body(draft, part.isDetail, seedIn(settings)), settings);
    }
  }
  return new Body(draft);
}
