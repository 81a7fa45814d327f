import { lstat, readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { replaceFile } from '../files/replace-file.js';
import type { ListedWorld } from '../format/world-list.js';
import { advise, option, parseOptions } from '../recipe/check-option.js';
import { InputError } from '../recipe/input-error.js';
import { findBlankViews } from './blank-views.js';
import { fileWarnings, hostWarnings } from './check-folder.js';
import { listWorld, requireWorlds, type UnreadableFolder } from './find-worlds.js';
import { ASSET_NAME, makePage, PAGE_FILE, PAGE_MARK } from './page.js';

export interface SiteOptions {
  /** A folder of worlds, or one world. Default `out`. */
  dir?: string;
}

const siteSchema = z.strictObject({
  dir: option(z.string(), advise('dir', 'use a folder of worlds or one world, such as out')),
} satisfies Record<keyof SiteOptions, z.ZodType>);

export interface SiteReport {
  folder: string;
  /** The files written, relative to the folder. */
  files: string[];
  /** Their size, without the worlds. */
  bytes: number;
  /** The names of the worlds that the page shows, in its order. */
  worlds: string[];
  unreadable: UnreadableFolder[];
  /** Worlds that lack files, and limits of common hosts that the folder passes. */
  warnings: string[];
}

async function checkPageIsOurs(file: string): Promise<void> {
  const found = await lstat(file).catch(() => undefined);
  if (!found || (found.isFile() && PAGE_MARK.test(await readFile(file, 'utf8')))) return;
  throw new InputError(
    `${file} was not written by planetgen; move it away, or keep the worlds in a folder of their own`,
  );
}

/**
 * Writes the viewer beside the worlds in a folder, which any static host can then serve. Rejects with an `InputError`,
 * before writing, if there is no world or the folder has an `index.html` of its own.
 *
 * @example
 * const { worlds } = await site({ dir: 'out' }); // writes out/index.html
 */
export async function site(options: SiteOptions = {}): Promise<SiteReport> {
  const { dir = 'out' } = parseOptions(siteSchema, options);
  const { worlds, unreadable } = await requireWorlds(dir);
  const folder = resolve(dir);
  await checkPageIsOurs(join(dir, PAGE_FILE));
  const list: ListedWorld[] = [];
  for (const world of worlds) {
    const listed = listWorld(world, world.folder === folder ? './' : undefined);
    list.push({ ...listed, blankViews: await findBlankViews(world.folder) });
  }
  const { html, assets } = await makePage(list);
  // The page comes after its assets and before the old ones go, so that the site works at every step.
  const files = new Map([...assets, [PAGE_FILE, Buffer.from(html)]]);
  for (const [name, contents] of files) await replaceFile(join(folder, name), contents);
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.isFile() && ASSET_NAME.test(entry.name) && !files.has(entry.name)) await rm(join(folder, entry.name));
  }
  const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  const warnings = [...(await fileWarnings(worlds)), ...(await hostWarnings(folder))];
  return { folder, files: [...files.keys()], bytes, worlds: worlds.map(({ name }) => name), unreadable, warnings };
}
