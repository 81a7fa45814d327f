/** Finds, before any work, what would otherwise fail world after world. */
import { existsSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { systemReason } from '../../files/system-error.js';
import { InputError } from '../../recipe/input-error.js';
import { checkCapacity, diskBytes, freeDiskBytes, gigabytes } from '../capacity.js';
import { type BakeOptions, readInputs } from '../options.js';
import type { BakeRequest } from '../request.js';
import type { BatchWorld } from './list-worlds.js';

async function checkOut(out: string, requests: BakeRequest[]): Promise<void> {
  let existing = resolve(out);
  while (!existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
  await access(`${existing}/`, constants.W_OK).catch((error: unknown) => {
    throw new InputError(`cannot write to ${out}: ${systemReason(error)}; give --out a folder you can write to`);
  });
  // A world that replaces another gives back about what it takes.
  const added = requests.filter(({ folder }) => !existsSync(folder));
  const [needed, free] = [added.reduce((sum, request) => sum + diskBytes(request), 0), freeDiskBytes(existing)];
  if (needed <= free) return;
  throw new InputError(
    `the new worlds in ${out} need over ${gigabytes(needed)} and its disk has ${gigabytes(free)} free; ` +
      'free some space, or use another --out, a smaller --size or a --shard',
  );
}

/** Throws an `InputError` for a closed folder, too little room, or an image or model that will not do. */
export async function checkBatch(
  worlds: BatchWorld[],
  threadsOf: (request: BakeRequest) => number,
  options: Pick<BakeOptions, 'signal' | 'onWarning'>,
): Promise<void> {
  const requestsByOut = new Map<string, BakeRequest[]>();
  for (const { request } of worlds) {
    const out = dirname(request.folder);
    if (!requestsByOut.get(out)?.push(request)) requestsByOut.set(out, [request]);
  }
  for (const [out, requests] of requestsByOut) await checkOut(out, requests);

  const checked = new Set<string>();
  for (const { request, kind, job } of worlds) {
    if (checked.has(kind)) continue;
    checked.add(kind);
    options.signal?.throwIfAborted();
    await job.check(async () => {
      checkCapacity({ ...request, threads: threadsOf(request) });
      await readInputs(request, options);
    });
  }
}
