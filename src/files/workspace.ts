/**
 * A bake works in a hidden folder beside its destination, so that moving the result is a rename on one disk.
 * The folder's name says which process owns it, so that another can clear up after one that was killed.
 *
 * No portable call exchanges two folders, so a swap takes steps: set the old world aside in the workspace, move the
 * new one in, carry the user's files over. Any process may finish or undo those steps at any time, even under a
 * live bake, which then tries again. So there is no lock to go stale, and nothing set aside is deleted until a whole
 * world has its place and the user's files have left it.
 */
import { createHash } from 'node:crypto';
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  unlinkSync,
} from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join, posix } from 'node:path';
import { MANIFEST_FILE } from '../format/manifest.js';
import { keepFile, putBack, realPlace, uniqueSuffix } from './destination-folder.js';
import { persist } from './persist.js';
import { errorCode, systemReason } from './system-error.js';
import { listBakedFiles, listUserFiles } from './user-files.js';

const HOST = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const WORKSPACE_NAME = /^\.planetgen-([\da-f]{8})-(\d+)-\w{6}$/;
/** A process on another machine cannot be asked whether it lives, and a dead one's number may be in use again. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const [REPLACED, DISCARDED] = ['replaced', 'discarded'];
const ASIDE_NAME = /^(\w+)-\w{6}-(?!\.\.?$)(.+)$/;

const nameWorkspace = (parent: string): string => join(parent, `.planetgen-${HOST}-${process.pid}-${uniqueSuffix()}`);

export function createWorkspace(parent: string): string {
  const workspace = nameWorkspace(parent);
  mkdirSync(workspace);
  return workspace;
}

function listSuccessor(folder: string): string[] {
  const successor = listBakedFiles(folder);
  if (!successor) throw new Error(`${folder} is not a whole world`);
  return successor;
}

/** Moves the user's files from a world that was set aside to the one now at `folder`, whose files are `successor`. */
function carryUserFiles(old: string, folder: string, successor: readonly string[]): void {
  for (const path of listUserFiles(old, successor)) {
    let place = folder;
    // One level at a time: `folder` itself must not be made while another bake has it aside.
    for (const part of path.split('/').slice(0, -1)) {
      place = join(place, part);
      if (!lstatSync(place, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(place);
    }
    keepFile(join(old, path), join(place, basename(path)));
  }
}

/**
 * Deletes baked files one by one, and never a folder that still holds anything: a user's file that another process
 * was just then carrying into this world makes it fail. The manifest goes last, as it says which files those are.
 */
function deleteBakedFiles(old: string, baked: readonly string[], within = ''): void {
  for (const entry of readdirSync(join(old, within), { withFileTypes: true })) {
    const path = posix.join(within, entry.name);
    if (entry.isDirectory()) deleteBakedFiles(old, baked, path);
    else if (path !== MANIFEST_FILE && baked.includes(path)) unlinkSync(join(old, path));
  }
  if (within === '') rmSync(join(old, MANIFEST_FILE), { force: true });
  rmdirSync(join(old, within));
}

/** A world that is aside is named STATE-UNIQUE-NAME, so that every change of state is one rename and needs no room. */
const nameAside = (workspace: string, state: string, folder: string): string =>
  join(workspace, `${state}-${uniqueSuffix()}-${basename(folder)}`);

/** The worlds in one state in a workspace, each with the place that it came from. */
const listAside = (workspace: string, state: string): { old: string; folder: string }[] =>
  readdirSync(workspace, { withFileTypes: true }).flatMap((entry) => {
    const [, found, name] = ASIDE_NAME.exec(entry.name) ?? [];
    if (found !== state || !entry.isDirectory()) return [];
    const folder = join(dirname(workspace), name);
    // A bake swaps the world behind a link, never the link, so this is no bake's doing and could lead anywhere.
    if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(`${folder} is a link`);
    return { old: join(workspace, entry.name), folder };
  });

/** Puts back each world that is aside in `workspace` if its place is free, and else empties it of the user's files. */
function settle(workspace: string): void {
  for (const { old, folder } of listAside(workspace, REPLACED)) {
    if (!putBack(old, folder)) carryUserFiles(old, folder, listSuccessor(folder));
  }
}

/** Moves `folder` to a name from `nameOld`, and `staging` to its place. Nothing runs between the two renames. */
export const exchange = (staging: string, folder: string, nameOld: () => string): Promise<void> =>
  persist(() => {
    if (existsSync(folder)) renameSync(folder, nameOld());
    renameSync(staging, folder);
  });

export const swapIn = (staging: string, folder: string, workspace: string): Promise<void> =>
  exchange(staging, folder, () => nameAside(workspace, REPLACED, folder));

/** Removes a workspace, once nothing in it is wanted. If that cannot be brought about, it stays. */
export async function closeWorkspace(workspace: string): Promise<void> {
  if (!existsSync(workspace)) return;
  const discard = (): void => {
    settle(workspace);
    // Renamed first, so that a half-deleted world is never put back.
    for (const { old, folder } of listAside(workspace, REPLACED))
      renameSync(old, nameAside(workspace, DISCARDED, folder));
    for (const { old, folder } of listAside(workspace, DISCARDED)) {
      const successor = listBakedFiles(old) ? (listBakedFiles(folder) ?? []) : listSuccessor(folder);
      carryUserFiles(old, folder, successor);
      deleteBakedFiles(old, listBakedFiles(old) ?? successor);
    }
  };
  try {
    await persist(discard);
  } catch (cause) {
    throw new Error(`the old world and your files in it are kept in ${workspace}: ${systemReason(cause)}`, { cause });
  }
  await rm(workspace, { recursive: true, force: true, maxRetries: 5 });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Finishes or undoes every swap that was cut short in the folder `parent`, and clears what dead bakes left there. */
export async function recoverWorlds(parent: string): Promise<void> {
  const recover = async (name: string): Promise<void> => {
    const [, host, pid] = WORKSPACE_NAME.exec(name) ?? [];
    if (!host) return;
    const workspace = join(parent, name);
    const isOld = Date.now() - statSync(workspace).mtimeMs > ABANDONED_AFTER_MS;
    await persist(() => settle(workspace));
    if (!isOld && (host !== HOST || isRunning(Number(pid)))) return;
    // Taken over in one step, so that an owner wrongly thought dead fails, and does not swap in half a world.
    const claimed = nameWorkspace(parent);
    renameSync(workspace, claimed);
    await closeWorkspace(claimed);
  };
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => []);
  // Another user's leftovers, or ones that a parallel bake is clearing, must not stop this command.
  await Promise.allSettled(entries.filter((entry) => entry.isDirectory()).map(({ name }) => recover(name)));
}

/** As `recoverWorlds`, beside the world at `folder`, or beside where it belongs if `folder` is a link. */
export async function recoverWorld(folder: string): Promise<void> {
  await recoverWorlds(dirname(await realPlace(folder)));
}
