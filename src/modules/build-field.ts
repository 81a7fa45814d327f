/** From a world to its field: runs the recipe, and gathers what the modules leave. */

import { sum } from '../graph/functions.js';
import { float, select } from '../graph/scalar.js';
import { inputPlace } from '../noise/place.js';
import type { Body } from '../recipe/body.js';
import { CAUSES } from '../recipe/body.js';
import type { Field, Ground } from '../recipe/field.js';
import type { Material } from '../recipe/material.js';
import { SURFACE } from '../recipe/material.js';
import { groundlessLayer } from '../recipe/module.js';
import type { Plugin } from '../recipe/plugin.js';
import { checkCauseNames } from '../recipe/plugin.js';
import type { World } from '../simulation/world.js';
import { blankWorld } from '../simulation/world.js';
import { brightestOf } from './covers/deposits.js';
import type { Preset } from './preset.js';
import { BUILT_IN, recipeWith } from './recipe.js';
import type { Given } from './terrain/cook.js';
import { cook, startDraft } from './terrain/cook.js';
import { hasSea, WORLD } from './terrain/landscape.js';

function liquidOf({ liquids = {} }: Material): Ground['liquid'] {
  const [kinds, shares] = [Object.keys(liquids), Object.values(liquids)];
  if (kinds.length === 0) return undefined;
  let [kind, most] = [float(0), shares[0]];
  for (let index = 1; index < kinds.length; index++) {
    [kind, most] = [select(shares[index].gt(most), index, kind), most.max(shares[index])];
  }
  return { share: sum(shares), kind, kinds };
}

export function fieldOf(body: Body): Field {
  checkCauseNames(body);
  const material = body.read(SURFACE);
  const { albedo, roughness, emission, biomes, wetness, regolith, cover = {} } = material;
  const { elevation } = body;
  const surface = hasSea(body) ? elevation.max(0) : elevation;
  const intensity = brightestOf(body);
  const isSolid = !groundlessLayer(body.read(WORLD).preset, BUILT_IN);
  return {
    ground: isSolid ? { elevation, surface, biomes, liquid: liquidOf(material), wetness, regolith, cover } : null,
    albedo: albedo.map((channel) => channel.saturate()),
    roughness,
    emission: emission && intensity > 0 ? { light: emission, intensity } : undefined,
    causes: body.read(CAUSES),
  };
}

/** The one function of direction and footprint that every map, mesh and query of a world is a sample of. */
export const buildField = (world: World, plugins?: readonly Plugin[], given?: Given): Field =>
  fieldOf(cook(startDraft(world, inputPlace(), given), recipeWith(plugins)));

export const causeNames = (preset: Preset, plugins?: readonly Plugin[]): string[] =>
  Object.keys(buildField(blankWorld(preset), plugins).causes).sort();
