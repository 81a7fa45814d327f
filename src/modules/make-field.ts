/** From a preset and a seed to the planet's field: simulates its world, then builds on it. */

import { compileKernel } from '../graph/compile.js';
import { inputPlace } from '../noise/place.js';
import { type Body, ELEVATION } from '../recipe/body.js';
import { isFeatureKind } from '../recipe/feature.js';
import type { Field } from '../recipe/field.js';
import { type Layer, settingsIn } from '../recipe/layer.js';
import { type Ingredient, LANDFORM_PHASES, PHASES, type Phase } from '../recipe/module.js';
import type { Plugin } from '../recipe/plugin.js';
import { evaluateNodes } from '../simulation/evaluate-nodes.js';
import { cellsOfRivers } from '../simulation/imported/heightmap-source.js';
import { simulateInset } from '../simulation/imported/inset.js';
import { RegionView } from '../simulation/imported/region-view.js';
import { runHere } from '../simulation/runner.js';
import { SURVEY_FOOTPRINT, seaRiseFor } from '../simulation/sea-level.js';
import { cellsOf, simulateWorld, type WorldOptions } from '../simulation/simulate.js';
import type { Reshaping } from '../simulation/tectonics/tectonics.js';
import { COARSE_CELLS } from '../simulation/terrain-source.js';
import { blankWorld } from '../simulation/world.js';
import { latticeOf } from '../sphere/lattice.js';
import { buildField } from './build-field.js';
import { FEATURES, withoutFeatures } from './features/features.js';
import { listFeatures } from './features/meet.js';
import { planFeatures } from './features/plan.js';
import { FeatureSurvey, type Grids } from './features/survey.js';
import { surveyValleys, valleys } from './landforms/valleys.js';
import type { Preset } from './preset.js';
import { recipeWith } from './recipe.js';
import { cook, type Simulating, type Surveying, startDraft } from './terrain/cook.js';
import { LANDSCAPE } from './terrain/landscape.js';
import { SEA_RISE } from './terrain/terrain.js';

export interface FieldOptions extends WorldOptions {
  plugins?: readonly Plugin[];
}

const BEFORE_WATER = PHASES.slice(0, PHASES.indexOf('water'));

/** How far the sea must rise for `share` to hold on the finished ground, which later landforms and detail have changed. */
function lastSeaRise(body: Body, share: number): number {
  const elevation = withoutFeatures(body);
  const grid = latticeOf(COARSE_CELLS);
  const kernel = compileKernel({ elevation }, { footprint: SURVEY_FOOTPRINT });
  const heights = evaluateNodes({ kernel, directions: grid.directions, footprint: SURVEY_FOOTPRINT }).elevation;
  return seaRiseFor(grid, heights, share);
}

/** What the simulation's grid can hold of features. `hasGrid` says that its ground lies on one. */
function gridsOf(preset: Preset, hasGrid: boolean, { detail, imported }: WorldOptions, region?: RegionView): Grids {
  const cells = cellsOf(preset, { detail });
  const riverCells = imported?.entry.kind === 'heightmap' ? cellsOfRivers(cells, imported.raster) : cells;
  const hasRivers = hasGrid && (preset.rivers || preset.gullies);
  return { cell: hasRivers ? Math.PI / 2 / riverCells : Infinity, hasValleys: Boolean(preset.gullies?.depth), region };
}

export async function makeField(preset: Preset, seed: number | string, options: FieldOptions = {}): Promise<Field> {
  const { imported: image, plugins } = options;
  const recipe = recipeWith(plugins);
  const region = image?.region && new RegionView(image.region);
  const imported = region ? undefined : image;
  const simulating = recipe.filter((part): part is Ingredient & Simulating => 'simulate' in part);
  const given = (
    await Promise.all(simulating.map((part) => part.simulate(preset, seed, { ...options, imported })))
  ).flat();
  const has = (phases: readonly Phase[]): boolean =>
    recipe.some((part) => 'keys' in part && 'phase' in part && phases.includes(part.phase) && settingsIn(preset, part));
  const blank = { ...blankWorld(preset, seed), hasImportedCoasts: Boolean(imported && preset.ocean) };

  // A sea, rain, rivers and an inset need the whole ground first, and without continents only the landforms know it.
  const needsSurvey = !preset.continents && !imported && (preset.ocean || preset.climate || preset.rivers || region);
  const surveyed = needsSurvey ? cook(startDraft(blank, inputPlace(), given), recipe, BEFORE_WATER) : undefined;
  const landforms: Reshaping = (at, crust) =>
    cook(startDraft(blank, at, [[ELEVATION, crust]]), recipe, BEFORE_WATER.slice(1)).elevation;
  const knowsShore = Boolean(surveyed?.read(LANDSCAPE).shore) && !has(LANDFORM_PHASES);
  const share = image ? undefined : preset.ocean?.share;
  const needsLevelling =
    share !== undefined &&
    (has(LANDFORM_PHASES) || (preset.continents && (share % 1 === 0 || preset.continents.drowning > 0)));

  const hasGrid = Boolean(preset.continents || imported || surveyed) && !knowsShore;
  const placed = planFeatures(preset, recipe.filter(isFeatureKind), seed);
  const survey =
    placed.length > 0
      ? new FeatureSurvey(blankWorld(preset, seed), placed, gridsOf(preset, hasGrid, { ...options, imported }, region))
      : undefined;
  const features = survey && { ...survey, seaShare: needsLevelling && !knowsShore ? share : undefined };
  const inset = image && region && (await simulateInset(preset, seed, image, region, { ...options, features }));
  const world = await simulateWorld(preset, seed, {
    ...options,
    imported,
    inset,
    features,
    shaped: surveyed && compileKernel({ elevation: surveyed.elevation }),
    knowsShore,
    landforms: has(BEFORE_WATER.slice(1)) ? landforms : undefined,
  });

  if (settingsIn(preset, valleys) && !world.importedPixel) {
    const older = cook(startDraft(world, inputPlace(), given), recipe.slice(0, recipe.indexOf(valleys)), BEFORE_WATER);
    given.push(...(await surveyValleys(older.seededAs(valleys), options.run ?? runHere)));
  }

  const cookUpTo = (phase: Phase): Body =>
    cook(startDraft(world, inputPlace(), given), recipe, PHASES.slice(0, PHASES.indexOf(phase)));
  given.push([FEATURES, listFeatures(blank, [])]);
  given.push([SEA_RISE, needsLevelling ? lastSeaRise(cookUpTo('cover'), share) : 0]);
  if (survey) given.push([FEATURES, survey.inField(() => cookUpTo(inset ? 'weather' : 'cover'))]);

  for (const part of recipe.filter((part): part is Layer & Surveying => 'survey' in part)) {
    if (!settingsIn(preset, part)) continue;
    given.push(...(await part.survey(cookUpTo('weather').seededAs(part), options.run ?? runHere)));
  }
  return buildField(world, plugins, given);
}
