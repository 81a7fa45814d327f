/** Looks at the expressions that plug-ins give, which are not numbers until they are compiled. */

import { compileBothForms, compileKernel, type Outputs } from '../graph/compile.js';
import { inputPlace, PLACE_INPUTS } from '../noise/place.js';
import type { Body } from '../recipe/body.js';
import { InputError } from '../recipe/input-error.js';
import { attempt, CONTRIBUTIONS, type Contribution, type Plugin } from '../recipe/plugin.js';
import { evaluateNodes } from '../simulation/evaluate-nodes.js';
import { SURVEY_FOOTPRINT } from '../simulation/sea-level.js';
import { COARSE_CELLS } from '../simulation/terrain-source.js';
import { blankWorld, type World } from '../simulation/world.js';
import { RADIANS_PER_DEGREE } from '../sphere/directions.js';
import { latticeOf } from '../sphere/lattice.js';
import type { Preset } from './preset.js';
import { recipeWith } from './recipe.js';
import { cook, startDraft } from './terrain/cook.js';

/** From orbit, and with all detail. */
const FOOTPRINTS = [SURVEY_FOOTPRINT, 0];

const outputsOf = (values: Contribution['values']): Outputs =>
  Object.fromEntries(values.map(([, value], index) => [index, value]));

function describePlace([x, y, z]: Float32Array): string {
  const [latitude, longitude] = [Math.asin(y), Math.atan2(x, z)].map((angle) =>
    (angle / RADIANS_PER_DEGREE).toFixed(1),
  );
  return `latitude ${latitude}, longitude ${longitude}`;
}

/** Throws an `InputError` for a plug-in that gives NaN or infinity anywhere on a grid of about one degree. */
export function checkPluginValues(body: Body): void {
  for (const { source, values } of body.read(CONTRIBUTIONS)) {
    if (values.length === 0) continue;
    const { directions } = latticeOf(COARSE_CELLS);
    const kernel = attempt(source, () => compileKernel(outputsOf(values)));
    for (const footprint of FOOTPRINTS) {
      const found = evaluateNodes({ kernel, directions, footprint });
      for (const [index, [purpose]] of values.entries()) {
        const node = found[index].findIndex((value) => !Number.isFinite(value));
        if (node < 0) continue;
        const place = describePlace(directions.subarray(3 * node, 3 * node + 3));
        throw new InputError(
          `${source} gives ${found[index][node]} for ${purpose} at ${place}; look for a division by 0, or the root of a negative number`,
        );
      }
    }
  }
}

function traceOnce(preset: Preset, seed: World['seed'], plugins: readonly Plugin[]): [source: string, trace: string][] {
  const body = cook(startDraft(blankWorld(preset, seed), inputPlace()), recipeWith(plugins));
  return body.read(CONTRIBUTIONS).map(({ source, values, constants }) => {
    const { wasm, data } = attempt(source, () => compileBothForms(PLACE_INPUTS, outputsOf(values), {}));
    return [source, JSON.stringify([constants, wasm.join(), data.join()])];
  });
}

/**
 * Text that stands for all that the plug-ins build for this preset and seed, whichever files their code came from.
 * Throws an `InputError` for one that builds something else each time, since a seed would stop being one planet.
 */
export function tracePlugins(preset: Preset, seed: World['seed'], plugins: readonly Plugin[]): string {
  const [first, second] = [traceOnce(preset, seed, plugins), traceOnce(preset, seed, plugins)];
  const [fickle] = first.find(([, trace], index) => trace !== second[index][1]) ?? [];
  if (fickle)
    throw new InputError(`${fickle} builds something else each time; take its random numbers from body.random`);
  return first.map(([, trace]) => trace).join();
}
