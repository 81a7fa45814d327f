/**
 * An export is made in a hidden workspace and then takes the place of the earlier one, so its folder never holds a
 * mixture. The earlier one is first set aside under a hidden name, and the next export finishes or undoes a swap that
 * was cut short. A file is deleted only if the record beside it lists it with the hash that it still has.
 */
import { existsSync, statSync } from 'node:fs';
import { access, constants, lstat, readdir, readFile, realpath, rm, rmdir, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { createFolder } from '../bake/destination.js';
import { isDiskFull, writeFailure } from '../bake/store.js';
import {
  createStaging,
  isVacant,
  keepFile,
  putBack,
  realPlace,
  refuseMountPoint,
  uniqueSuffix,
} from '../files/destination-folder.js';
import { hashFile } from '../files/hash-file.js';
import { persist } from '../files/persist.js';
import { systemReason } from '../files/system-error.js';
import { closeWorkspace, createWorkspace, exchange, recoverWorlds } from '../files/workspace.js';
import type { FileEntry } from '../format/manifest.js';
import { InputError } from '../recipe/input-error.js';
import { RECORD_FILE } from './defaults.js';
import type { ExportRecord } from './record.js';

const asidePrefix = (folder: string): string => `.${basename(folder)}.replaced-export-`;

export const describeFile = async (file: string): Promise<FileEntry> => ({
  bytes: (await stat(file)).size,
  sha256: await hashFile(file),
});

/** What the export in `folder` wrote, or nothing if the folder is not one. */
async function readRecordedFiles(folder: string): Promise<ExportRecord['files'] | undefined> {
  try {
    const record: ExportRecord = JSON.parse(await readFile(join(folder, RECORD_FILE), 'utf8'));
    return record.generator.name === 'planetgen' ? record.files : undefined;
  } catch {
    return undefined;
  }
}

async function isAsExported(file: string, entry?: FileEntry): Promise<boolean> {
  const found = await lstat(file);
  return found.isFile() && found.size === entry?.bytes && (await hashFile(file)) === entry.sha256;
}

/** Puts an export that is aside back if its place is free, and else moves the user's files out and deletes it. */
async function settle(aside: string, folder: string): Promise<void> {
  if (!existsSync(aside) || putBack(aside, folder)) return;
  const recorded = await readRecordedFiles(aside);
  for (const name of await readdir(aside)) {
    const [old, place] = [join(aside, name), join(folder, name)];
    if (recorded && name === RECORD_FILE) continue;
    if (await isAsExported(old, recorded?.[name])) await rm(old);
    else keepFile(old, place);
  }
  if (recorded) await rm(join(aside, RECORD_FILE));
  await rmdir(aside);
}

async function settleAll(folder: string): Promise<void> {
  for (const entry of await readdir(dirname(folder), { withFileTypes: true })) {
    if (!entry.isDirectory() || !entry.name.startsWith(asidePrefix(folder))) continue;
    const aside = join(dirname(folder), entry.name);
    // Another export may be settling the same folder, and whichever loses a step starts again.
    await persist(() => settle(aside, folder)).catch((cause: unknown) => {
      throw new Error(`the earlier export and your files are kept in ${aside}: ${systemReason(cause)}`, { cause });
    });
  }
}

async function checkReplaceable(folder: string, files: readonly string[]): Promise<void> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) return;
  const recorded = found.isDirectory() && isVacant(folder) ? {} : await readRecordedFiles(folder);
  const advice = 'move it, or choose another --name or --out';
  if (!recorded) throw new InputError(`${folder} is not an earlier export, so it will not be replaced; ${advice}`);
  await access(folder, constants.W_OK);
  const names = await readdir(folder);
  for (const name of files) {
    if (!names.includes(name) || (await isAsExported(join(folder, name), recorded[name]))) continue;
    throw new InputError(`${join(folder, name)} is yours, or has been changed since it was exported; ${advice}`);
  }
}

async function prepare(folder: string, world: string, files: readonly string[]): Promise<[string, string]> {
  try {
    const target = await realPlace(folder);
    const [ours, worlds] = [join(target, sep), join(await realpath(world), sep)];
    if (ours.startsWith(worlds) || worlds.startsWith(ours)) {
      throw new InputError(`${folder} overlaps the world's own folder; choose another --out or --name`);
    }
    refuseMountPoint(folder, target);
    await createFolder(dirname(target));
    await recoverWorlds(dirname(target));
    await settleAll(target);
    await checkReplaceable(folder, files);
    return [target, createWorkspace(dirname(target))];
  } catch (error) {
    if (error instanceof InputError || isDiskFull(error)) throw error;
    throw new InputError(`cannot write to ${folder}: ${systemReason(error)}; give --out a folder you can write to`);
  }
}

/**
 * Has `write` fill an empty folder with `files` and a record, and puts it at `folder`. The destination is checked
 * before `write` is called and untouched until it has finished. Files that the user added or changed are kept.
 */
export async function writeExport<T>(
  folder: string,
  world: string,
  files: readonly string[],
  write: (staging: string, scratch: string) => Promise<T>,
): Promise<T> {
  const explain = (error: unknown): never => {
    throw isDiskFull(error) ? writeFailure(folder, error) : error;
  };
  const [target, workspace] = await prepare(folder, world, files).catch(explain);
  try {
    const staging = await createStaging(workspace, target);
    const result = await write(staging, workspace);
    const nameAside = (): string => join(dirname(target), asidePrefix(target) + uniqueSuffix());
    await exchange(staging, target, nameAside).catch((error: unknown) => Promise.reject(writeFailure(folder, error)));
    return result;
  } catch (error) {
    return explain(error);
  } finally {
    await closeWorkspace(workspace);
    await settleAll(target);
  }
}
