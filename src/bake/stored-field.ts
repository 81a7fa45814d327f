/** The field as a baked world carries it: interface 1 of docs/field.md, and the courses of its rivers. */

import { CHANNELS } from '../format/channels.js';
import { FIELD_INTERFACE, type FieldEntry } from '../format/manifest.js';
import { packRivers, RIVERS_FILE } from '../format/rivers.js';
import { compileBothForms, type PortableCode } from '../graph/compile.js';
import { SKIP_CAUSES, skippedFrom } from '../graph/kernel.js';
import { type Float, input, when } from '../graph/scalar.js';
import { PLACE_INPUTS } from '../noise/place.js';
import { channelsOf, componentsOf, type Field, nameOutputs } from '../recipe/field.js';
import type { Job } from './job.js';

/** Many servers, Vite's among them, would have the browser unpack a file named .gz before the runtime sees it. */
const PATHS = { wasm: 'field/field.wasm', glsl: 'field/field.glsl', data: 'field/data.gzip' };

export interface PortableField extends PortableCode {
  /** The outputs of each GLSL entry but `fieldAll`, which has them all. */
  entries: Record<string, string[]>;
  /** The heights, which a body with ground also gives in float64. */
  precise?: string[];
}

/** An output behind the gates of `SKIP_CAUSES`. They nest, so that what two outputs share is skipped with the last. */
function skippable(name: string, value: Float, skipped: Float): Float {
  const from = skippedFrom(name);
  return [1, 2, 3].reduce((gated, step) => (step < from ? gated : when(skipped.lt(step), gated)), value);
}

export function compilePortable(field: Field): PortableField {
  const channels = channelsOf(field);
  const heights = channels.filter(({ name }) => CHANNELS[name].kind === 'elevation');
  const causes = Object.entries(field.causes).map(([name, cause]) =>
    nameOutputs(`cause.${name}`, cause.kind === 'vector' ? componentsOf(cause.value) : cause.value),
  );
  // Heights lead the list, so that their places are the same in every world.
  const plain: Record<string, Float> = Object.assign(
    {},
    ...[...heights, ...channels].map((channel) => channel.outputs),
    ...causes,
  );
  const skipped = input(SKIP_CAUSES);
  const outputs = Object.fromEntries(
    Object.entries(plain).map(([name, value]) => [name, skippable(name, value, skipped)]),
  );
  const shaded = channels.filter(({ name }) => name !== 'biomes').flatMap((channel) => Object.keys(channel.outputs));
  const entries = { ...(field.ground && { fieldElevation: ['elevation'] }), fieldSurface: shaded };
  const glsl = {
    ...(field.ground && { fieldElevation: [field.ground.elevationAlone] }),
    fieldSurface: shaded.map((name) => plain[name]),
    fieldAll: Object.keys(outputs),
  };
  const precise = field.ground ? heights.flatMap((channel) => Object.keys(channel.outputs)) : undefined;
  // The slope would print all the ground a second time, and close up its users measure their own.
  const request = precise && { outputs: precise, promised: { [SKIP_CAUSES]: 1 } };
  return { ...compileBothForms([...PLACE_INPUTS, SKIP_CAUSES], outputs, glsl, request), entries, precise };
}

export async function writeField(job: Job, field: Field): Promise<void> {
  const { wasm, glsl, data, inputs, outputs, precise, entries } = compilePortable(field);
  job.store(PATHS.wasm, wasm);
  job.store(PATHS.glsl, Buffer.from(glsl));
  const packing = job.run('packData', { data, folder: job.folder, path: PATHS.data }, 1);
  // On one thread, no two things are done at once.
  if (job.threads === 1) await packing;
  if (field.traceRivers) {
    job.store(RIVERS_FILE, packRivers(field.traceRivers()));
    job.geographyEntry = { rivers: RIVERS_FILE };
  }
  const { file, unpacked } = await packing;
  job.files[PATHS.data] = file;
  const causes: FieldEntry['causes'] = Object.fromEntries(
    Object.entries(field.causes).map(([name, cause]) => [
      name,
      cause.kind === 'class'
        ? { kind: cause.kind, classes: cause.classes }
        : { kind: cause.kind, min: cause.min, max: cause.max, unit: cause.unit },
    ]),
  );
  job.fieldEntry = { interface: FIELD_INTERFACE, ...PATHS, unpacked, inputs, outputs, precise, entries, causes };
}
