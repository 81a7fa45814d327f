/** From a world to its field: runs the recipe, and gathers what the modules leave. */

import { defineFunction } from '../graph/control.js';
import { sum } from '../graph/functions.js';
import { type Float, float, select } from '../graph/scalar.js';
import type { Vec3 } from '../graph/vector.js';
import { inputPlace, type Place } from '../noise/place.js';
import { type Body, CAUSES } from '../recipe/body.js';
import type { Field, Ground } from '../recipe/field.js';
import { type Material, SURFACE } from '../recipe/material.js';
import { groundlessLayer, PHASES } from '../recipe/module.js';
import { checkCauseNames, type Plugin } from '../recipe/plugin.js';
import { blankWorld, type World } from '../simulation/world.js';
import { BRIGHTEST_LAMP } from './covers/cities/keys.js';
import { brightestOf } from './covers/deposits.js';
import { checkPluginValues } from './plugin-values.js';
import type { Preset } from './preset.js';
import { recipeWith } from './recipe.js';
import { cook, type Given, startDraft } from './terrain/cook.js';
import { hasSea } from './terrain/landscape.js';
import { measureSlope } from './terrain/slope.js';
import { FREEBOARD } from './water/freeboard.js';
import { RIVER_BASINS, traceRivers } from './water/river-courses.js';

function liquidOf({ liquids = {} }: Material): Ground['liquid'] {
  const [kinds, shares] = [Object.keys(liquids), Object.values(liquids)];
  if (kinds.length === 0) return undefined;
  let [kind, most] = [float(0), shares[0]];
  for (let index = 1; index < kinds.length; index++) {
    [kind, most] = [select(shares[index].gt(most), index, kind), most.max(shares[index])];
  }
  return { share: sum(shares), kind, kinds };
}

/** Runs `make` when its result is first asked for. Previews and checks of names never build the ground twice. */
function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Publishes the `slope` cause too. `cookAt` builds the same ground at another place. */
function groundOf(body: Body, cookAt: (at: Place) => Body): Ground {
  const { at, elevation } = body;
  const material = body.read(SURFACE);
  const { biomes, wetness, regolith, cover = {} } = material;
  const afloat = body.read(FREEBOARD);
  const flood = (floor: Float): Float => (hasSea(body) ? floor.max(0) : floor);
  const ground = defineFunction('ground', (place: { direction: Vec3; footprint: Float; time: Float }) => ({
    elevation: cookAt(place).elevation,
  }));
  const slope = once(() => measureSlope(body, (direction) => flood(ground({ ...at, direction }).elevation)));
  body.read(CAUSES).slope = {
    kind: 'scalar',
    min: 0,
    max: 1,
    unit: 'rise over run',
    get value() {
      return slope();
    },
  };
  return {
    elevation,
    get elevationAlone() {
      return ground({ ...at }).elevation;
    },
    surface: afloat ? elevation.max(afloat) : flood(elevation),
    biomes,
    liquid: liquidOf(material),
    wetness,
    regolith,
    cover,
  };
}

/** The one function of direction and footprint that every map, mesh and query of a world is a sample of. */
export function buildField(world: World, plugins?: readonly Plugin[], given?: Given): Field {
  const recipe = recipeWith(plugins);
  const body = cook(startDraft(world, inputPlace(), given), recipe);
  const cookGround = (at: Place): Body =>
    cook(
      startDraft(world, at, given),
      recipe,
      PHASES.filter((phase) => phase !== 'weather'),
    );
  const ground = groundlessLayer(world.preset, recipe) ? null : groundOf(body, cookGround);
  checkCauseNames(body);
  // A blank world's grids are all 0, where a plug-in may well divide by them.
  if (world.detail) checkPluginValues(body);
  const { albedo, roughness, emission } = body.read(SURFACE);
  const [glow, lamps] = [brightestOf(body), body.read(BRIGHTEST_LAMP)];
  const intensity = glow + lamps;
  return {
    ground,
    albedo: albedo.map((channel) => channel.saturate()),
    roughness,
    emission: emission && intensity > 0 ? { light: emission, intensity, nightOnly: glow === 0 } : undefined,
    causes: body.read(CAUSES),
    traceRivers: ground && world.preset.rivers ? () => traceRivers(body.read(RIVER_BASINS)) : undefined,
  };
}

export const causeNames = (preset: Preset, plugins?: readonly Plugin[]): string[] =>
  Object.keys(buildField(blankWorld(preset), plugins).causes).sort();
