/**
 * V8 reserves 10 GB of address space around each WebAssembly memory, to catch stray accesses without checking each.
 * That costs nothing unless address space is limited, as on many shared servers and clusters.
 */
export const PAGE_BYTES = 65536;

/** The fault lies with the process, so it must never be taken for damage to a world. */
export class WasmMemoryError extends Error {}

export const isNoMemory = (error: unknown): boolean =>
  /could not allocate memory|cannot allocate Wasm memory|above the upper bound/i.test(String(error));

/** Rethrows an error. If it is V8's for a memory that did not fit, it is first given its cause and its cure. */
export function explainNoMemory(cause: unknown): never {
  if (!isNoMemory(cause)) throw cause;
  throw new WasmMemoryError(
    'there is no room for WebAssembly memory; raise "ulimit -v", or if you call planetgen from your own program, ' +
      'start Node with --disable-wasm-trap-handler',
    { cause },
  );
}

/** It cannot grow, or without the 10 GB it would still reserve as much of 4 GB as it could get. */
export function createMemory(bytes: number, shared = false): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  } catch (error) {
    return explainNoMemory(error);
  }
}
