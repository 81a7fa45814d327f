import { setTimeout as sleep } from 'node:timers/promises';

const ATTEMPTS = 50;
/** Each pause is longer than the last by this much, so that they add up to ten seconds. */
const PAUSE_STEP_MS = 8;

export const LOCK_ADVICE = 'close any program that has it open, and check its permissions';

/** How Windows, and a disk shared from it, refuses to move or delete what another program has open. */
export function isLocked(error: unknown): boolean {
  const { code = '', syscall = '' } = error as NodeJS.ErrnoException;
  return ['EPERM', 'EACCES', 'EBUSY'].includes(code) && ['rename', 'rmdir', 'unlink'].includes(syscall);
}

/**
 * Repeats a step that moves files until it succeeds. A step that lost a race with another process is tried again at
 * once. One that met a lock waits first: a virus scanner or an indexer holds each new file for a moment.
 */
export async function persist(step: () => void | Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await step();
    } catch (error) {
      if (attempt === ATTEMPTS) throw error;
      if (isLocked(error)) await sleep(attempt * PAUSE_STEP_MS);
    }
  }
}
