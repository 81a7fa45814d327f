/**
 * A new folder is made in a hidden workspace beside its destination, so that moving it there is a rename on one disk.
 * The workspace's name says which process owns it, so that another can clear up after one that was killed.
 *
 * No portable call exchanges two folders, so a swap takes steps: set the old folder aside in the workspace, move the
 * new one in, carry the user's files over. Any process may finish or undo those steps at any time, even under a
 * live owner, which then tries again. So there is no lock to go stale, and nothing set aside is deleted until a whole
 * successor has its place and the user's files have left it.
 */
import { randomBytes } from 'node:crypto';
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
import { sha256Of } from '../hash.js';
import { realPlace } from '../real-place.js';
import { errorCode, retry, systemReason } from '../system-error.js';
import { EXPORT, type FolderKind, isHousekeeping, listUserFiles, WORLD } from './folder-kinds.js';

const HOST = sha256Of(hostname()).slice(0, 8);
/** `.planetgen-HOST-PID-UNIQUE`, then `-export` in an export's. Each kind has its own rule for what is the user's. */
const WORKSPACE_NAME = /^\.planetgen-([\da-f]{8})-(\d+)-\w{6}(-export)?$/;
/** A folder that is aside is STATE-UNIQUE-NAME, so that every change of state is one rename and needs no room. */
const ASIDE_NAME = /^(\w+)-\w{6}-(?!\.\.?$)(.+)$/;
/** Earlier versions set an export aside under this name, beside its folder and not in a workspace. */
const OLD_EXPORT_ASIDE_NAME = /^\.(?!\.\.?\.replaced-export-\w{6}$)(.+)\.replaced-export-\w{6}$/;
/** A process on another machine cannot be asked whether it lives, and a dead one's number may be in use again. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** A replaced folder may yet be put back. A discarded one may be half deleted, so it never is. */
type AsideState = 'replaced' | 'discarded';

export const uniqueSuffix = (): string => randomBytes(3).toString('hex');

const nameWorkspace = (parent: string, kind: FolderKind): string =>
  join(parent, `.planetgen-${HOST}-${process.pid}-${uniqueSuffix()}${kind === EXPORT ? '-export' : ''}`);

const nameAside = (workspace: string, state: AsideState, folder: string): string =>
  join(workspace, `${state}-${uniqueSuffix()}-${basename(folder)}`);

export function createWorkspace(parent: string, kind: FolderKind): string {
  const workspace = nameWorkspace(parent, kind);
  mkdirSync(workspace);
  return workspace;
}

/** Sets `folder` aside and moves `staging` to its place. Nothing runs between the two renames. */
export const swapIn = (staging: string, folder: string, workspace: string): Promise<void> =>
  retry(() => {
    if (existsSync(folder)) renameSync(folder, nameAside(workspace, 'replaced', folder));
    renameSync(staging, folder);
  });

/** The folders in one state in a workspace, each with the place that it came from. */
const listAside = (workspace: string, state: AsideState): { old: string; folder: string }[] =>
  readdirSync(workspace, { withFileTypes: true }).flatMap((entry) => {
    const [, found, name] = ASIDE_NAME.exec(entry.name) ?? [];
    if (found !== state || !entry.isDirectory()) return [];
    const folder = join(dirname(workspace), name);
    // A swap moves the folder behind a link, never the link, so this is no swap's doing and could lead anywhere.
    if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) throw new Error(`${folder} is a link`);
    return { old: join(workspace, entry.name), folder };
  });

/** Moves a file of the user's to `place`, or beside it if that is taken. */
function keepFile(file: string, place: string): void {
  renameSync(file, lstatSync(place, { throwIfNoEntry: false }) ? `${place}.kept-${uniqueSuffix()}` : place);
}

/** Returns a folder that was set aside to its place, unless something new is there. Says whether it did. */
function putBack(old: string, folder: string): boolean {
  if (existsSync(folder)) {
    const names = readdirSync(folder);
    if (!names.every(isHousekeeping)) return false;
    for (const name of names) keepFile(join(folder, name), join(old, name));
    // Windows renames onto no folder, not even an empty one.
    rmdirSync(folder);
  }
  renameSync(old, folder);
  return true;
}

function listSuccessor(folder: string, kind: FolderKind): string[] {
  const successor = kind.listFiles(folder);
  if (!successor) throw new Error(`${folder} is not a whole ${kind.name}`);
  return successor;
}

/** Moves the user's files from `old` to `folder`, whose own are `successor`. Returns the paths that may be deleted. */
async function carryUserFiles(old: string, folder: string, kind: FolderKind, successor: readonly string[]) {
  const disposable = await kind.listDisposable(old, successor);
  for (const path of listUserFiles(old, disposable, successor)) {
    let place = folder;
    // One level at a time: `folder` itself must not be made while another process has it aside.
    for (const part of path.split('/').slice(0, -1)) {
      place = join(place, part);
      if (!lstatSync(place, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(place);
    }
    keepFile(join(old, path), join(place, basename(path)));
  }
  return disposable;
}

/**
 * Deletes files one by one, and never a folder that still holds anything: a user's file that another process was just
 * then carrying into it makes this fail. The index goes last, as it says which files those are.
 */
function deleteFiles(old: string, { indexFile }: FolderKind, disposable: readonly string[]): void {
  const empty = (within: string): void => {
    for (const entry of readdirSync(join(old, within), { withFileTypes: true })) {
      const path = posix.join(within, entry.name);
      if (entry.isDirectory()) {
        empty(path);
        rmdirSync(join(old, path));
      } else if (path !== indexFile && disposable.includes(path)) unlinkSync(join(old, path));
    }
  };
  empty('');
  rmSync(join(old, indexFile), { force: true });
  rmdirSync(old);
}

/** Puts back each folder that is aside in `workspace` if its place is free, and else empties it of the user's files. */
async function settle(workspace: string, kind: FolderKind): Promise<void> {
  for (const { old, folder } of listAside(workspace, 'replaced')) {
    if (!putBack(old, folder)) await carryUserFiles(old, folder, kind, listSuccessor(folder, kind));
  }
}

/** Removes a workspace, once nothing in it is wanted. If that cannot be brought about, it stays. */
export async function closeWorkspace(workspace: string, kind: FolderKind): Promise<void> {
  if (!existsSync(workspace)) return;
  const discard = async (): Promise<void> => {
    await settle(workspace, kind);
    for (const { old, folder } of listAside(workspace, 'replaced')) {
      renameSync(old, nameAside(workspace, 'discarded', folder));
    }
    for (const { old, folder } of listAside(workspace, 'discarded')) {
      const successor = kind.listFiles(old) ? (kind.listFiles(folder) ?? []) : listSuccessor(folder, kind);
      deleteFiles(old, kind, await carryUserFiles(old, folder, kind, successor));
    }
  };
  await retry(discard).catch((cause: unknown) => {
    const kept = `the old ${kind.name} and your files in it are kept in ${workspace}`;
    throw new Error(`${kept}: ${systemReason(cause)}`, { cause });
  });
  await rm(workspace, { recursive: true, force: true, maxRetries: 5 });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

async function recoverWorkspace(workspace: string): Promise<void> {
  const [, host, pid, isExport] = WORKSPACE_NAME.exec(basename(workspace)) ?? [];
  if (!host) return;
  const kind = isExport ? EXPORT : WORLD;
  const isOld = Date.now() - statSync(workspace).mtimeMs > ABANDONED_AFTER_MS;
  await retry(() => settle(workspace, kind));
  if (!isOld && (host !== HOST || isRunning(Number(pid)))) return;
  // Taken over in one step, so that an owner wrongly thought dead fails, and does not swap in half a folder.
  const claimed = nameWorkspace(dirname(workspace), kind);
  renameSync(workspace, claimed);
  await closeWorkspace(claimed, kind);
}

/** Moves it into a workspace, where it is like any other folder that is aside. */
async function recoverOldExport(old: string): Promise<void> {
  const [, name] = OLD_EXPORT_ASIDE_NAME.exec(basename(old)) ?? [];
  if (!name) return;
  const workspace = createWorkspace(dirname(old), EXPORT);
  await retry(() => renameSync(old, nameAside(workspace, 'replaced', name))).finally(() =>
    closeWorkspace(workspace, EXPORT),
  );
}

/** Finishes or undoes every swap that was cut short in the folder `parent`, and clears what dead processes left. */
export async function recoverSwaps(parent: string): Promise<void> {
  const entries = await readdir(parent, { withFileTypes: true }).catch(() => []);
  const hidden = entries.filter((entry) => entry.name.startsWith('.') && entry.isDirectory());
  // Another user's leftovers, or ones that another process is clearing, must not stop this command.
  await Promise.allSettled(
    hidden.flatMap(({ name }) => [recoverWorkspace(join(parent, name)), recoverOldExport(join(parent, name))]),
  );
}

/** As `recoverSwaps`, beside `folder`, or beside where it leads if it is a link. */
export async function recoverFolder(folder: string): Promise<void> {
  await recoverSwaps(dirname(await realPlace(folder)));
}
