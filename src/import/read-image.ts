/** Opens an image for as long as it is being read, and vouches for the bytes that were read. */

import { createReadStream } from 'node:fs';
import { access, constants, realpath, stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { isMainThread } from 'node:worker_threads';
import { hashFile } from '../files/hash.js';
import { systemReason } from '../files/system-error.js';
import { explainNoMemory, isNoMemory } from '../graph/wasm-memory.js';
import { InputError } from '../recipe/input-error.js';
import { DAMAGED, type Image, type Row } from './image.js';
import { IMAGE_FORMATS } from './options.js';
import { openPicture } from './picture.js';

/** Either byte order, in a classic file or a BigTIFF. */
const TIFF_SIGNATURE = /^(49492[ab]00|4d4d002[ab])$/;
const ATTEMPTS = 3;

type Opened = Omit<Image, 'label'> & { close?(): Promise<void> };

/**
 * geotiff imports a stand-in for browsers' workers, which on any thread but the main one takes that thread for one of
 * its own, and throws. It does nothing where `WorkerGlobalScope` exists, so that is lent while it loads.
 */
async function loadTiffReader(): Promise<typeof import('./tiff/open-tiff.js')> {
  const isLent = !isMainThread && !('WorkerGlobalScope' in globalThis);
  if (isLent) Object.assign(globalThis, { WorkerGlobalScope: class {} });
  return import('./tiff/open-tiff.js').finally(() => isLent && Reflect.deleteProperty(globalThis, 'WorkerGlobalScope'));
}

async function useImage<T>(label: string, file: string, use: (image: Image) => Promise<T>, signal?: AbortSignal) {
  const refuse = (problem: string) => (error: unknown) => {
    signal?.throwIfAborted();
    // A decoder that found no room for its memory says nothing about the file.
    if (isNoMemory(error)) explainNoMemory(error);
    throw error instanceof InputError ? error : new InputError(`${label} ${problem}`, { cause: error });
  };
  const signature = await buffer(createReadStream(file, { end: 3 }));
  const tiff = TIFF_SIGNATURE.test(signature.toString('hex')) && (await loadTiffReader());
  const opened: Opened = await (tiff ? tiff.openTiff(label, file) : openPicture(file)).catch(
    refuse(`is not a readable ${IMAGE_FORMATS} image; save it as one of those`),
  );
  async function* rows(): AsyncIterable<Row> {
    try {
      for await (const row of opened.rows()) {
        signal?.throwIfAborted();
        yield row;
      }
    } catch (error) {
      refuse(DAMAGED)(error);
    }
  }
  return use({ ...opened, label, rows }).finally(opened.close);
}

/** Changes with every write to the file, and when another takes its name. */
async function stampOf(file: string): Promise<string> {
  const { ino, size, mtimeNs, ctimeNs } = await stat(file, { bigint: true });
  return [ino, size, mtimeNs, ctimeNs].join();
}

/**
 * Checks an image's header with `check`, reads it with `read`, and gives the hash of the bytes behind the result.
 * The decoders open a file by name, and it may be too large to hold. So it is hashed before and after, and if it has
 * changed meanwhile, what was read is dropped and the new file is read.
 */
export async function readImage<Plan, Result>(
  flag: string,
  given: string,
  steps: { check(image: Image): Plan; read(image: Image, plan: Plan): Promise<Result>; signal?: AbortSignal },
): Promise<{ result: Result; sha256: string }> {
  const label = `${flag} ${JSON.stringify(given)}`;
  const unreadable = (error: unknown): never => {
    throw new InputError(`cannot read ${label}: ${systemReason(error)}; name a ${IMAGE_FORMATS} file`);
  };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const file = await realpath(given).catch(unreadable);
    const [stats, stamp] = await Promise.all([stat(file), stampOf(file), access(file, constants.R_OK)]).catch(
      unreadable,
    );
    if (!stats.isFile()) throw new InputError(`${label} is not a readable ${IMAGE_FORMATS} image; name a plain file`);
    const hasChanged = async (): Promise<boolean> => (await stampOf(file).catch(() => '')) !== stamp;
    const readOnce = async (image: Image) => {
      const plan = steps.check(image);
      return { sha256: await hashFile(file), result: await steps.read(image, plan) };
    };
    try {
      const found = await useImage(label, file, readOnce, steps.signal);
      if ((await hashFile(file)) === found.sha256 && !(await hasChanged())) return found;
    } catch (error) {
      if (steps.signal?.aborted || !(await hasChanged())) throw error;
    }
  }
  throw new InputError(`${label} keeps changing while it is read; try again once it has been saved`);
}
