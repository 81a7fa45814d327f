/**
 * sharp's concurrency and cache belong to the whole process. The pool's encoders change them, and so does every
 * worker that merely loads sharp. So the host's are noted when the first pool opens, and put back when the last closes.
 */
import sharp, { type CacheOptions } from 'sharp';
import { cacheLimits } from '../import/picture.js';
import { Pool, type TaskList } from './pool.js';

let host: { concurrency: number; cache: CacheOptions; pools: number } | undefined;

/** For a task on a pool. The pool is the only source of parallelism, and no image is ever read twice. */
export function poolSharp(): typeof sharp {
  sharp.concurrency(1);
  sharp.cache(false);
  return sharp;
}

/** A pool whose tasks may load sharp. That takes a tenth of a second, which a bake of PNGs is spared. */
export class SharpPool<Tasks extends TaskList<Tasks>> extends Pool<Tasks> {
  constructor(module: string, wanted: number, usesCodecs = false) {
    super(module, wanted, usesCodecs);
    host ??= { concurrency: sharp.concurrency(), cache: cacheLimits(), pools: 0 };
    host.pools++;
  }

  override async close(): Promise<void> {
    await super.close().finally(returnSharp);
  }
}

function returnSharp(): void {
  if (!host || --host.pools > 0) return;
  sharp.concurrency(host.concurrency);
  sharp.cache(host.cache);
  host = undefined;
}
