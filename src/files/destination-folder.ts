/** The folder that a bake or an export swaps for a new one: where it really is, and what must outlive the swap. */
import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, renameSync, rmdirSync, statSync } from 'node:fs';
import { chmod, chown, mkdir, readlink, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../recipe/input-error.js';
import { errorCode } from './system-error.js';

/** What file managers, file systems and git users leave in a folder that they think of as empty. */
const HOUSEKEEPING =
  /^(\.DS_Store|\._.*|\.localized|\.directory|Thumbs\.db|desktop\.ini|lost\+found|\.keep|\.git(keep|ignore|attributes))$/i;
/** As many links as Linux follows in one path. */
const MOST_LINKS = 40;

export const uniqueSuffix = (): string => randomBytes(3).toString('hex');

/** As `realpath`, but the end of the path need not exist, and a link may lead to where nothing is yet. */
export async function realPlace(path: string, links = MOST_LINKS): Promise<string> {
  const absolute = resolve(path);
  const real = await realpath(absolute).catch(() => undefined);
  if (real !== undefined || dirname(absolute) === absolute) return real ?? absolute;
  const place = join(await realPlace(dirname(absolute), links), basename(absolute));
  const target = links > 0 && (await readlink(place).catch(() => undefined));
  return target ? realPlace(resolve(dirname(place), target), links - 1) : place;
}

/** Whether a folder is empty but for housekeeping files. */
export const isVacant = (folder: string): boolean => readdirSync(folder).every((name) => HOUSEKEEPING.test(name));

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

/** A mount point cannot be renamed, and filling it file by file could leave a mixture. `target` is its real place. */
export function refuseMountPoint(folder: string, target: string): void {
  if (!isMountPoint(target)) return;
  throw new InputError(
    `${folder} is a mount point, such as a Docker volume, so it cannot be replaced whole; ` +
      'mount the folder above it, or give the mount point as --out to write a folder inside it',
  );
}

/** Makes the empty folder that will replace `target`, with its mode, group and owner as far as the system allows. */
export async function createStaging(workspace: string, target: string): Promise<string> {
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

/** Moves a file of the user's to `place`, or beside it if that is taken. */
export function keepFile(file: string, place: string): void {
  renameSync(file, lstatSync(place, { throwIfNoEntry: false }) ? `${place}.kept-${uniqueSuffix()}` : place);
}

/** Returns a folder that was set aside to its place, unless something new is there. Says whether it did. */
export function putBack(aside: string, folder: string): boolean {
  if (existsSync(folder)) {
    const names = readdirSync(folder);
    if (!names.every((name) => HOUSEKEEPING.test(name))) return false;
    for (const name of names) keepFile(join(folder, name), join(aside, name));
    // Windows renames onto no folder, not even an empty one.
    rmdirSync(folder);
  }
  renameSync(aside, folder);
  return true;
}
