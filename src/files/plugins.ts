/** Finds and loads plug-ins. Only `--plugin` and the `plugins` option lead here, and never a file's contents. */

import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { BUILT_IN } from '../modules/recipe.js';
import { InputError, quote } from '../recipe/input-error.js';
import { layersOf } from '../recipe/module.js';
import { blame, type Plugin, toPlugin } from '../recipe/plugin.js';
import { hashFile } from './hash.js';

/** A plug-in that has been found. It can be sent to another thread, which loads it for itself. */
export interface PluginFile {
  /** As the user gave it. */
  given: string;
  /** Its package's name or its file's, with no folders of this machine in it. */
  name: string;
  url: string;
  sha256: string;
}

async function findPlugin(given: string): Promise<PluginFile> {
  const isPath = existsSync(given) || /^\.|^[/\\]|^\w:[/\\]/.test(given);
  try {
    const { resolve: resolvePackage } = await import('import-meta-resolve');
    const file = isPath
      ? createRequire(import.meta.url).resolve(resolve(given))
      : fileURLToPath(resolvePackage(given, pathToFileURL(process.cwd() + sep).href));
    return {
      given,
      name: isPath ? basename(file) : given,
      url: pathToFileURL(file).href,
      sha256: await hashFile(file),
    };
  } catch {
    throw new InputError(
      `--plugin ${quote(given)} is not a JavaScript file, nor a package installed here; check the path, or npm install it`,
    );
  }
}

/** One that is given twice counts once. */
export async function findPlugins(given: readonly string[] = []): Promise<PluginFile[]> {
  const files = await Promise.all(given.map(findPlugin));
  return files.filter(({ url }, index) => files.findIndex((other) => other.url === url) === index);
}

async function importPlugin({ given, url, sha256 }: PluginFile): Promise<unknown> {
  try {
    // Node keeps a module by its address, so with the hash in that, a file that has been edited is read again.
    return (await import(`${url}?sha256=${sha256}`)).default;
  } catch (error) {
    if (!String(error).includes("Cannot find package 'planetgen'")) throw blame(`plug-in ${given}`, error);
    throw new InputError(
      `plug-in ${given} cannot import planetgen; install that beside it, or move it into a project that has planetgen`,
    );
  }
}

/** Runs their code. Throws an `InputError` that names the first to fail or to clash. */
export async function loadPlugins(files: readonly PluginFile[]): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const file of files) plugins.push(toPlugin(file.given, await importPlugin(file), layersOf(BUILT_IN), plugins));
  return plugins;
}
