/** Plans a bake, and tells which files that reads, even if it fails. */
import { lstatSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BroadcastChannel } from 'node:worker_threads';
import { type BakeOptions, type BakePlan, checkBake, readInputs } from '../bake/options.js';
import { registerHooks } from '../files/plugins.js';
import { readLineage } from '../files/presets/lineage.js';
import { IMAGE_KINDS } from '../import/options.js';
import { stampOf } from './file-watcher.js';
import * as hooks from './import-hooks.js';

const { cache: commonJsModules } = createRequire(import.meta.url);

let imports: BroadcastChannel | undefined;

export async function planTelling(options: BakeOptions, onInput: (input: hooks.Input) => void): Promise<BakePlan> {
  const note = (file: string, isCached = false): void =>
    onInput({ file: resolve(file), stamp: stampOf(file), isCached });
  const { preset, plugins = [] } = options;
  for (const image of IMAGE_KINDS.map((kind) => options[kind])) if (image) note(image);
  // Node remembers where a link led.
  for (const plugin of plugins) note(plugin, lstatSync(plugin, { throwIfNoEntry: false })?.isSymbolicLink());
  if (plugins.length > 0 && !imports) {
    registerHooks(hooks, new URL('./import-hooks.js', import.meta.url));
    imports = new BroadcastChannel(hooks.IMPORTS_CHANNEL);
  }
  if (imports) imports.onmessage = ({ data }) => onInput(data);
  // The check below meets the same fault, and reports it.
  await readLineage(preset, () => {}, note).catch(() => {});

  const request = await checkBake(options).finally(() => {
    for (const file in commonJsModules) if (hooks.isUsersCode(pathToFileURL(file).href)) note(file, true);
  });
  for (const plant of Object.values(request.preset.foliage ?? {})) if (plant?.model) note(plant.model);
  return readInputs(request, options);
}
