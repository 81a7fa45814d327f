import { randomUUID } from 'node:crypto';
import { access, constants, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../recipe/input-error.js';
import { errorCode, isLocked, LOCK_ADVICE, retry, systemReason } from './system-error.js';

/** The real path of a file, or of the nearest folder above it that exists. */
const nearestExisting = (path: string): Promise<string> =>
  realpath(path).catch((error) =>
    errorCode(error) === 'ENOENT' ? nearestExisting(dirname(path)) : Promise.reject(error),
  );

/** Throws an `InputError` unless `file` can be written, and lies outside the folder `world`. */
export async function checkFile(file: string, world?: string): Promise<string> {
  const refuse = (error: unknown): never => {
    throw new InputError(`cannot write ${file}: ${systemReason(error)}; choose another place with --out`);
  };
  const existing = await nearestExisting(resolve(file)).catch(refuse);
  const endsAsFolder = file.endsWith('/') || file.endsWith(sep);
  if (endsAsFolder || (await stat(file).catch(() => undefined))?.isDirectory()) refuse(new Error('it is a folder'));
  await access(existing, constants.W_OK).catch(refuse);
  if (world !== undefined && (existing + sep).startsWith((await realpath(world)) + sep)) {
    refuse(new Error('it is inside the world, whose files must match its manifest'));
  }
  return file;
}

/**
 * A reader sees the old file or the new one, never a part. A link at `file` is replaced, not written through.
 * `contents` may be a function that writes them to a draft.
 */
export async function replaceFile(
  file: string,
  contents: Uint8Array | ((draft: string) => Promise<void>),
): Promise<void> {
  const draft = join(dirname(file), `.planetgen-draft-${randomUUID()}`);
  try {
    await (typeof contents === 'function' ? contents(draft) : writeFile(draft, contents));
    await retry(() => rename(draft, file));
  } catch (cause) {
    await rm(draft, { force: true });
    if (typeof contents === 'function' && !('syscall' in Object(cause))) throw cause;
    const advice = isLocked(cause) ? LOCK_ADVICE : "check the folder's permissions and free space";
    throw new Error(`cannot write ${file} (${errorCode(cause)}); ${advice}`, { cause });
  }
}
