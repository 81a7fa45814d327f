/**
 * The one way in which a bake or an export reaches its folder: checked first, made beside it, and swapped in whole.
 * `workspace.ts` has the steps of the swap, and how they outlast a crash.
 */
import { constants, existsSync, renameSync, statSync } from 'node:fs';
import { access, chmod, chown, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../recipe/input-error.js';
import { createFolder, realPlace } from '../real-place.js';
import { errorCode, isDiskFull, systemReason, writeFailure } from '../system-error.js';
import { type FolderKind, isVacant, listUserFiles } from './folder-kinds.js';
import { closeWorkspace, createWorkspace, recoverSwaps, swapIn, uniqueSuffix } from './workspace.js';

export interface Replacement {
  kind: FolderKind;
  /**
   * The paths that will be written, if they are known. A user's file at one of them then stops the work before it
   * starts, and one saved meanwhile is kept under another name. Otherwise either stops the swap.
   */
  files?: readonly string[];
}

function isMountPoint(folder: string): boolean {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return false;
  if (found.dev !== statSync(dirname(folder)).dev) return true;
  // A bind mount may be on the same device. Linux refuses a rename between mounts before it looks for the file.
  const absent = `.planetgen-absent-${uniqueSuffix()}`;
  try {
    renameSync(join(folder, absent), join(dirname(folder), absent));
    return false;
  } catch (error) {
    return errorCode(error) === 'EXDEV';
  }
}

/** Throws unless `folder` is absent, vacant or of this kind, with none of the user's files at any of `files`. */
async function checkReplaceable(folder: string, { kind, files = [] }: Replacement): Promise<void> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found) return;
  try {
    if (found.isDirectory() && isVacant(folder)) return;
    if (!kind.recognises(folder)) {
      const what = `${found.isDirectory() ? 'is not' : 'is a file, not'} ${kind.description}`;
      throw new InputError(`${folder} ${what}, so it will not be replaced; move it, or choose another --name or --out`);
    }
    const isInTheWay = (path: string): boolean => files.some((file) => file === path || file.startsWith(`${path}/`));
    const clash = listUserFiles(folder, await kind.listDisposable(folder, files), files).find(isInTheWay);
    if (clash) throw new InputError(kind.explainClash(join(folder, clash)));
  } catch (error) {
    // What was seen while another process swapped the folder says nothing: look again.
    const now = statSync(folder, { throwIfNoEntry: false });
    if (now?.ino === found.ino && now.ctimeMs === found.ctimeMs) throw error;
    await checkReplaceable(folder, { kind, files });
  }
}

async function prepare(folder: string, replacement: Replacement): Promise<{ target: string; workspace: string }> {
  try {
    // A link stays a link: the folder behind it is replaced.
    const target = await realPlace(folder);
    await recoverSwaps(dirname(target));
    // A mount point cannot be renamed, and filling it file by file could leave a mixture.
    if (isMountPoint(target)) {
      throw new InputError(
        `${folder} is a mount point, such as a Docker volume, so it cannot be replaced whole; ` +
          'mount the folder above it, or give the mount point as --out to write a folder inside it',
      );
    }
    await createFolder(dirname(target));
    await checkReplaceable(folder, replacement);
    await access(target, constants.W_OK).catch((error: unknown) => {
      if (errorCode(error) !== 'ENOENT') throw error;
    });
    return { target, workspace: createWorkspace(dirname(target), replacement.kind) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (isDiskFull(error)) throw writeFailure(folder, error);
    throw new InputError(`cannot write to ${folder}: ${systemReason(error)}; give --out a folder you can write to`);
  }
}

/** Makes the empty folder that will replace `target`, with its mode, group and owner as far as the system allows. */
async function createStaging(workspace: string, target: string): Promise<string> {
  const staging = join(workspace, 'staging');
  await mkdir(staging);
  const old = statSync(target, { throwIfNoEntry: false });
  if (!old) return staging;
  // Each may be refused by itself: only root gives a folder away, only a member sets a group, and FAT has no modes.
  await chown(staging, -1, old.gid).catch(() => {});
  await chmod(staging, old.mode).catch(() => {});
  await chown(staging, old.uid, -1).catch(() => {});
  return staging;
}

/**
 * Has `write` fill the empty folder `staging`, which then takes the place of `folder`. The destination is checked
 * before `write` is called and untouched until it has finished, and the user's files in it are kept. Whatever `write`
 * leaves in `scratch` is deleted.
 */
export async function replaceFolder<Result>(
  folder: string,
  replacement: Replacement,
  write: (staging: string, scratch: string) => Promise<Result>,
): Promise<Result> {
  const { kind } = replacement;
  const { target, workspace } = await prepare(folder, replacement);
  const explain = (error: unknown): Promise<never> => Promise.reject(writeFailure(folder, error));
  try {
    const staging = await createStaging(workspace, target).catch(explain);
    const result = await write(staging, workspace);
    const files = kind.listFiles(staging);
    if (!files?.every((path) => existsSync(join(staging, path)))) {
      throw new Error(`the new ${kind.name} in ${workspace} is not whole, so ${folder} was not replaced; try again`);
    }
    if (!replacement.files) await checkReplaceable(folder, { kind, files });
    await swapIn(staging, target, workspace).catch(explain);
    return result;
  } catch (error) {
    throw isDiskFull(error) ? writeFailure(folder, error) : error;
  } finally {
    await closeWorkspace(workspace, kind);
  }
}
