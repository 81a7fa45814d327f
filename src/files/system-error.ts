/** Explains why a file operation failed, and outlasts the failures that pass. */
import { setTimeout as sleep } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';

const ATTEMPTS = 50;
/** Each pause is longer than the last by this much, so that they add up to ten seconds. */
const PAUSE_STEP_MS = 8;

export const LOCK_ADVICE = 'close any program that has it open, and check its permissions';

/** Why a file operation failed, in the system's words ("permission denied") and without the call or its path. */
export const systemReason = (error: unknown): string => {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
};

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** How Windows, and a disk shared from it, refuses to move or delete what another program has open. */
export function isLocked(error: unknown): boolean {
  const { code = '', syscall = '' } = error as NodeJS.ErrnoException;
  return ['EPERM', 'EACCES', 'EBUSY'].includes(code) && ['rename', 'rmdir', 'unlink'].includes(syscall);
}

export const isDiskFull = (error: unknown): boolean => ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(errorCode(error) ?? '');

function adviceFor(cause: unknown): string {
  if (isDiskFull(cause)) return 'free some space, or choose another --out or a smaller --size';
  if (errorCode(cause) === 'EXDEV') {
    return 'a folder that came with a container image cannot be moved, so delete it first or choose another --name';
  }
  return isLocked(cause) ? LOCK_ADVICE : 'check --out';
}

/** Worded where it happens, since an error that leaves a worker keeps little but its message. */
export function writeFailure(path: string, cause: unknown): Error {
  const advice = adviceFor(cause);
  return new Error(`cannot write ${path}: ${systemReason(cause)}; nothing was replaced; ${advice}`, { cause });
}

/**
 * Repeats a step that moves files until it succeeds. A step that lost a race with another process is tried again at
 * once. One that met a lock waits first: a virus scanner or an indexer holds each new file for a moment.
 */
export async function retry(step: () => void | Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await step();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      if (isLocked(error)) await sleep(attempt * PAUSE_STEP_MS);
    }
  }
}
