import { constants, existsSync, statSync } from 'node:fs';
import { access, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { createStaging, isVacant, realPlace, refuseMountPoint } from '../files/destination-folder.js';
import { errorCode, systemReason } from '../files/system-error.js';
import { isWorld, listBakedFiles, listUserFiles } from '../files/user-files.js';
import { closeWorkspace, createWorkspace, recoverWorld, swapIn } from '../files/workspace.js';
import { InputError } from '../recipe/input-error.js';
import { isDiskFull, writeFailure } from './store.js';

/** Node's recursive `mkdir` never returns where a file system, such as /proc, answers "no such file". */
export const createFolder = async (folder: string): Promise<void> => {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) await createFolder(dirname(folder));
  await mkdir(folder).catch((error: unknown) => {
    if (errorCode(error) !== 'EEXIST') throw error;
  });
};

/** Throws unless `folder` is absent, vacant or a world, with none of the user's files at any of the paths `baked`. */
const checkReplaceable = (folder: string, baked: readonly string[] = []): void => {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) return;
  try {
    if (found.isDirectory() && isVacant(folder)) return;
    if (!isWorld(folder)) {
      const what = found.isDirectory() ? 'is not a baked world' : 'is a file, not a baked world';
      throw new InputError(`${folder} ${what}, so it will not be replaced; move it, or choose another --name or --out`);
    }
    const isInTheWay = (path: string): boolean => baked.some((file) => file === path || file.startsWith(`${path}/`));
    const clash = listUserFiles(folder, baked).find(isInTheWay);
    if (!clash) return;
    throw new InputError(
      `cannot keep your ${join(folder, clash)}: the new world needs its place; move it, or choose another --name`,
    );
  } catch (error) {
    // What was seen while another bake swapped the folder says nothing: look again.
    const now = statSync(folder, { throwIfNoEntry: false });
    if (now?.ino === found.ino && now.ctimeMs === found.ctimeMs) throw error;
    checkReplaceable(folder, baked);
  }
};

const prepare = async (folder: string): Promise<{ target: string; workspace: string }> => {
  try {
    await recoverWorld(folder);
    // A link to a world stays a link: the world behind it is replaced.
    const target = await realPlace(folder);
    refuseMountPoint(folder, target);
    await createFolder(dirname(target));
    checkReplaceable(folder);
    await access(target, constants.W_OK).catch((error: unknown) => {
      if (errorCode(error) !== 'ENOENT') throw error;
    });
    return { target, workspace: createWorkspace(dirname(target)) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (isDiskFull(error)) throw writeFailure(folder, error);
    throw new InputError(`cannot write to ${folder}: ${systemReason(error)}; give --out a folder you can write to`);
  }
};

/**
 * Has `write` fill an empty folder, which then takes the place of `folder`. The destination is checked before
 * `write` is called and untouched until it has finished. Files that the user added to the old world are kept.
 */
export const writeWorld = async <T>(folder: string, write: (stagingFolder: string) => Promise<T>): Promise<T> => {
  const { target, workspace } = await prepare(folder);
  const explain = (error: unknown): Promise<never> => Promise.reject(writeFailure(folder, error));
  try {
    const staging = await createStaging(workspace, target).catch(explain);
    const result = await write(staging);
    const baked = listBakedFiles(staging);
    if (!baked?.every((path) => existsSync(join(staging, path)))) {
      throw new Error(`the new world in ${workspace} is not whole, so ${folder} was not replaced; bake again`);
    }
    checkReplaceable(folder, baked);
    await swapIn(staging, target, workspace).catch(explain);
    return result;
  } finally {
    await closeWorkspace(workspace);
  }
};
