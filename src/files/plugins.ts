/** Finds and loads plug-ins. Only `--plugin` and the `plugins` option lead here, and never a file's contents. */

import { existsSync } from 'node:fs';
import module, { createRequire, type LoadHook, type ResolveHook } from 'node:module';
import { basename, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { BUILT_IN } from '../modules/recipe.js';
import { InputError, quote } from '../recipe/input-error.js';
import { blame, type Plugin, toPlugin } from '../recipe/plugin.js';
import { hashFile } from './hash.js';
import * as hooks from './plugin-hooks.js';
import { errorCode } from './system-error.js';

/** A plug-in that has been found. It can be sent to another thread, which loads it for itself. */
export interface PluginFile {
  /** As the user gave it. */
  given: string;
  /** Its package's name or its file's, with no folders of this machine in it. */
  name: string;
  /** Ends in a mark that is new for each command. */
  url: string;
  sha256: string;
}

async function findPlugin(given: string, load: number): Promise<PluginFile> {
  const isPath = existsSync(given) || /^\.|^[/\\]|^\w:[/\\]/.test(given);
  try {
    const { resolve: resolvePackage } = await import('import-meta-resolve');
    const file = isPath
      ? createRequire(import.meta.url).resolve(resolve(given))
      : fileURLToPath(resolvePackage(given, pathToFileURL(process.cwd() + sep).href));
    return {
      given,
      name: isPath ? basename(file) : given,
      url: pathToFileURL(file).href + hooks.MARK + load,
      sha256: await hashFile(file),
    };
  } catch {
    throw new InputError(
      `--plugin ${quote(given)} is not a JavaScript file, nor a package installed here; check the path, or npm install it`,
    );
  }
}

let loads = 0;

/** One that is given twice counts once. */
export async function findPlugins(given: readonly string[] = []): Promise<PluginFile[]> {
  const load = ++loads;
  const files = await Promise.all(given.map((name) => findPlugin(name, load)));
  return files.filter(({ url }, index) => files.findIndex((other) => other.url === url) === index);
}

/** Node 20 has only `register`, which later versions deprecate. */
export function registerHooks({ resolve, load }: { resolve: ResolveHook; load: LoadHook }, file: URL): void {
  const { registerHooks: inThread } = module as { registerHooks?: (hooks: object) => void };
  if (inThread) inThread({ resolve, load });
  else module.register(file);
}

let hasHooks = false;

async function importPlugin({ given, url }: PluginFile): Promise<unknown> {
  if (!hasHooks) registerHooks(hooks, new URL('./plugin-hooks.js', import.meta.url));
  hasHooks = true;
  try {
    return (await import(url)).default;
  } catch (error) {
    const isTypeScript = errorCode(error) === 'ERR_UNKNOWN_FILE_EXTENSION' && /\.[mc]?ts$/.test(given);
    if (isTypeScript) throw new InputError(`plug-in ${given} is TypeScript; compile it, and give the JavaScript file`);
    // Node's own error has no line for broken syntax.
    const advice = error instanceof SyntaxError ? 'fix the plug-in, whose faulty line an editor will show' : undefined;
    throw blame(`plug-in ${given}`, error, advice);
  }
}

/** Runs their code. Throws an `InputError` that names the first to fail or to clash. */
export async function loadPlugins(files: readonly PluginFile[]): Promise<Plugin[]> {
  const plugins: Plugin[] = [];
  for (const file of files) plugins.push(toPlugin(file.given, await importPlugin(file), BUILT_IN, plugins));
  return plugins;
}
