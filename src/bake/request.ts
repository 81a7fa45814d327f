/** What a bake has been asked for, and its key: the hash in a manifest that tells a later bake its work is done. */

import { stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { hashFile, sha256Of } from '../files/hash.js';
import { loadPlugins, type PluginFile } from '../files/plugins.js';
import type { Manifest } from '../format/manifest.js';
import { IMAGE_KINDS, type ImageOptions } from '../import/options.js';
import type { Preset } from '../modules/preset.js';
import type { TextureFormat } from './defaults.js';

/** Options that have been checked and filled in. All but `folder` and `threads` go into the bake's key. */
export interface BakeRequest {
  preset: Preset;
  plugins: PluginFile[];
  seed: number | string;
  size: number;
  textures: TextureFormat;
  meshopt: boolean;
  folder: string;
  threads: number;
  /** As typed. Checked only when the plan is made, since that takes the body's field. */
  named: Record<'with' | 'without', readonly string[]>;
  /** Whether they go together is checked when the image is read. */
  terrain: ImageOptions;
  /** Names of maps, `biomes`, `meshes`, `field` and `rings`. */
  without: ReadonlySet<string>;
}

const { name, version }: Manifest['generator'] = createRequire(import.meta.url)('../../package.json');
export const GENERATOR = { name, version };

const hashJson = (value: unknown): string =>
  sha256Of(JSON.stringify(value, (_, part) => (part instanceof Set ? [...part].sort() : part)));

/** No world is ever made from a file that cannot be read, so such a one matches none, and the bake says why. */
export const hashInput = (file: string): Promise<string> =>
  stat(file)
    .then((found) => (found.isFile() ? hashFile(file) : 'unreadable'))
    .catch(() => 'unreadable');

/** By the file that was named, and by what they build, which covers whatever that file imports or reads. */
async function hashPlugins({ plugins, preset, seed }: BakeRequest): Promise<string[]> {
  if (plugins.length === 0) return [];
  const { tracePlugins } = await import('../modules/plugin-values.js');
  const trace = tracePlugins(preset, seed, await loadPlugins(plugins));
  return [...plugins.flatMap(({ name, sha256 }) => [name, sha256]), sha256Of(trace)];
}

/**
 * Stands for the version and the whole request, less what cannot change a byte of the world. So a new option is
 * covered as soon as the request has it. An input file counts by its contents, and not by its name or date.
 * `contentsOf` gives its hash, and is told the kind of plant if the file is a model.
 */
export async function bakeKey(
  request: BakeRequest,
  contentsOf: (file: string, plant?: string) => Promise<string> = hashInput,
): Promise<string> {
  const { folder: _folder, threads: _threads, plugins: _plugins, named, ...recipe } = structuredClone(request);
  const { preset, terrain } = recipe;
  for (const image of IMAGE_KINDS) {
    if (terrain[image] !== undefined) terrain[image] = await contentsOf(terrain[image]);
  }
  for (const [kind, plant] of Object.entries(preset.foliage ?? {})) {
    if (plant?.model) plant.model = await contentsOf(plant.model, kind);
  }
  const names = [named.with, named.without].map((list) => new Set(list.map((name) => name.toLowerCase())));
  return hashJson({ version, names, ...recipe, plugins: await hashPlugins(request) });
}
