/**
 * How address space is shared out under `ulimit -v`. Threads and WebAssembly reserve far more of it than they use,
 * and V8 ends the whole process if it runs out.
 */
import { existsSync, readFileSync } from 'node:fs';

const LIMITS_FILE = '/proc/self/limits';
/** What Node takes by itself, and what each worker thread adds. */
const [NODE_BYTES, THREAD_BYTES] = [1.4e9, 250e6];
/** Basis Universal, Zstandard and meshoptimizer. */
const CODECS = 3;
/** From what Basis Universal needs to start, to more than the largest texture takes. */
const [LEAST_CAP, MOST_CAP] = [250e6, 2e9];

export const ADDRESS_SPACE_ADVICE = 'address space has probably run out, so raise "ulimit -v" or use a smaller --size';

/** In bytes. Infinity if there is none, and on any system but Linux. */
export function addressSpaceLimit(): number {
  const limits = existsSync(LIMITS_FILE) ? readFileSync(LIMITS_FILE, 'utf8') : '';
  return Number(/Max address space +(\d+)/.exec(limits)?.[1] ?? Infinity);
}

/** The most that one WebAssembly memory should grow to. A codec reserves all of it from the start. */
export const wasmMemoryCap = (): number => Math.max(LEAST_CAP, Math.min(MOST_CAP, addressSpaceLimit() / 16));

export function threadsThatFit(usesCodecs = false): number {
  const threadBytes = THREAD_BYTES + (usesCodecs ? CODECS * wasmMemoryCap() : 0);
  return Math.max(1, Math.floor((addressSpaceLimit() - NODE_BYTES) / threadBytes));
}
