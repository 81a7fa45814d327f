import { float } from '../graph/scalar.js';
import { Body } from '../recipe/body.js';
import type { Field } from '../recipe/field.js';
import { blankWorld, type World } from '../simulation/world.js';
import { coverSurface, keepCausesToLand } from './covers/surface.js';
import { desertDunes } from './landforms/dunes.js';
import type { Preset } from './preset.js';
import { giantField } from './shapes/giant/giant.js';
import { cloudCover } from './skies/clouds/clouds.js';
import { shapeTerrain } from './terrain/terrain.js';

/** The one function of direction and footprint that every map, mesh and query of a world is a sample of. */
export function buildField(world: World): Field {
  const body = new Body(world);
  if (world.preset.giant) return giantField(body, world.preset.giant);
  const terrain = shapeTerrain(body);
  const { albedo, roughness, biomes, liquids = {}, wetness, regolith, cover = {} } = coverSurface(body, terrain);
  const hasDeserts = terrain.dissection && world.preset.climate && !world.preset.dunes;
  const elevation = hasDeserts ? terrain.elevation.add(desertDunes(body, terrain)) : terrain.elevation;
  keepCausesToLand(body, terrain, biomes);
  if (world.preset.clouds) body.cause('clouds', cloudCover(body, world.preset.clouds));
  return {
    ground: {
      elevation,
      surface: world.preset.ocean ? elevation.max(0) : elevation,
      biomes,
      wetness,
      regolith,
      cover,
      liquid: liquids.water && { share: liquids.water, kind: float(0), kinds: ['water'] },
    },
    albedo: albedo.map((channel) => channel.saturate()),
    roughness,
    causes: body.causes,
  };
}

export const causeNames = (preset: Preset): string[] => Object.keys(buildField(blankWorld(preset)).causes).sort();
