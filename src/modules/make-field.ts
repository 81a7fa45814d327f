import { compileKernel } from '../graph/compile.js';
import { Body } from '../recipe/body.js';
import type { Field } from '../recipe/field.js';
import { simulateInset } from '../simulation/imported/inset.js';
import { blankWorld, simulateWorld, type WorldOptions } from '../simulation/world.js';
import { buildField } from './build-field.js';
import type { Preset } from './preset.js';
import { raiseIslands } from './shapes/islands/islands.js';
import { shapedGround } from './water/sea-level.js';

/** From a preset and a seed to the planet's field: simulates its world, then builds on it. */
export async function makeField(preset: Preset, seed: number | string, options: WorldOptions = {}): Promise<Field> {
  const { imported: given } = options;
  const inset = given?.region && (await simulateInset(preset, seed, given, given.region, options));
  const imported = inset ? undefined : given;
  const isShaped = !preset.continents && !imported;
  const islands = isShaped && preset.islands ? await raiseIslands(preset, preset.islands, seed, options) : undefined;
  // A sea, rain, rivers and an inset need the whole ground first, and without continents only the landforms know it.
  const needsSurvey = isShaped && (preset.ocean || preset.climate || preset.rivers || inset);
  const shaped = needsSurvey
    ? compileKernel({ elevation: shapedGround(new Body({ ...blankWorld(preset), seed, islands })).elevation })
    : undefined;
  return buildField(await simulateWorld(preset, seed, { ...options, imported, inset, shaped, islands }));
}
