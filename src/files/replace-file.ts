import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorCode, isLocked, LOCK_ADVICE, retry } from './system-error.js';

/** A reader sees the old file or the new one, never a part. A link at `file` is replaced, not written through. */
export async function replaceFile(file: string, contents: Uint8Array): Promise<void> {
  const draft = join(dirname(file), `.planetgen-draft-${randomUUID()}`);
  try {
    await writeFile(draft, contents);
    await retry(() => rename(draft, file));
  } catch (cause) {
    await rm(draft, { force: true });
    const advice = isLocked(cause) ? LOCK_ADVICE : "check the folder's permissions and free space";
    throw new Error(`cannot write ${file} (${errorCode(cause)}); ${advice}`, { cause });
  }
}
