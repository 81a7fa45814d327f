/** The field as a baked world carries it: interface 1 of docs/field.md. */

import type { CauseEntry } from '../format/manifest.js';
import { compileBothForms, type Outputs, type PortableCode } from '../graph/compile.js';
import type { Vec3 } from '../graph/vector.js';
import { PLACE_INPUTS } from '../noise/place.js';
import type { Field } from '../recipe/field.js';

const components = (name: string, { x, y, z }: Vec3): Outputs => ({
  [`${name}.x`]: x,
  [`${name}.y`]: y,
  [`${name}.z`]: z,
});

export function compilePortable({ ground, albedo, roughness, emission, causes }: Field): PortableCode {
  const outputs: Outputs = {
    ...(ground && { elevation: ground.elevation, surface: ground.surface }),
    ...components('albedo', albedo),
    roughness,
  };
  for (const [name, weight] of Object.entries(ground?.biomes ?? {})) outputs[`biome.${name}`] = weight;
  for (const [name, cause] of Object.entries(causes)) {
    if (cause.kind === 'vector') Object.assign(outputs, components(`cause.${name}`, cause.value));
    else outputs[`cause.${name}`] = cause.value;
  }
  if (emission) Object.assign(outputs, components('emission', emission.light));
  if (ground?.liquid) Object.assign(outputs, { liquid: ground.liquid.share, liquidKind: ground.liquid.kind });
  if (ground?.wetness) outputs.wetness = ground.wetness;
  if (ground?.regolith) outputs.regolith = ground.regolith;
  for (const [name, share] of Object.entries(ground?.cover ?? {})) outputs[`cover.${name}`] = share;
  const entries = { ...(ground && { fieldElevation: ['elevation'] }), fieldAll: Object.keys(outputs) };
  return compileBothForms(PLACE_INPUTS, outputs, entries);
}

/** All that is known of each cause but its value. */
export const describeCauses = ({ causes }: Field): Record<string, CauseEntry> =>
  Object.fromEntries(Object.entries(causes).map(([name, { value: _, ...entry }]) => [name, entry]));
