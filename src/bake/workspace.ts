/**
 * A bake works in a hidden folder beside its destination, so that moving the result is a rename on one disk.
 * The folder's name says which process owns it, so a later bake can clear up after one that was killed.
 */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, join } from 'node:path';
import { errorCode } from '../preset/system-error.js';

const HOST = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const WORKSPACE_NAME = /^\.planetgen-([\da-f]{8})-(\d+)-\w{6}$/;
/** A process on another machine or container cannot be asked whether it lives. */
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;
const REPLACED = 'replaced';

export const createWorkspace = (parent: string): Promise<string> =>
  mkdtemp(join(parent, `.planetgen-${HOST}-${process.pid}-`));

/** Synchronous, so that the moment with no world at `folder` is two system calls long. */
export const swapIn = (staging: string, folder: string, workspace: string): void => {
  const aside = join(workspace, REPLACED);
  mkdirSync(aside);
  if (existsSync(folder)) renameSync(folder, join(aside, basename(folder)));
  renameSync(staging, folder);
  renameSync(aside, join(workspace, 'discarded'));
};

/** Removes a workspace, first putting back a world that was set aside and never replaced. */
export const closeWorkspace = async (workspace: string): Promise<void> => {
  const aside = join(workspace, REPLACED);
  for (const name of existsSync(aside) ? await readdir(aside) : []) {
    const folder = join(workspace, '..', name);
    if (!existsSync(folder)) renameSync(join(aside, name), folder);
  }
  await rm(workspace, { recursive: true, force: true, maxRetries: 5 });
};

const isRunning = (pid: number): boolean => {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
};

export const clearAbandonedWorkspaces = async (parent: string): Promise<void> => {
  const clear = async (name: string): Promise<void> => {
    const [, host, pid] = WORKSPACE_NAME.exec(name) ?? [];
    if (!host) return;
    const workspace = join(parent, name);
    const isAbandoned =
      host === HOST ? !isRunning(Number(pid)) : Date.now() - (await stat(workspace)).mtimeMs > ABANDONED_AFTER_MS;
    if (isAbandoned) await closeWorkspace(workspace);
  };
  // Another user's leftovers, or ones that a parallel bake is clearing, must not stop this one.
  await Promise.allSettled((await readdir(parent)).map(clear));
};
