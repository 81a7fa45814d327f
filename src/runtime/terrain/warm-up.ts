import type { Manifest } from '../../format/manifest.js';
import { Kernel } from '../../graph/kernel.js';
import { createMemory, PAGE_BYTES } from '../../graph/wasm-memory.js';
import { finestLevelOf } from '../../sampling/chunks/address.js';
import { buildOutline } from '../../sampling/chunks/build-chunk.js';

export interface WarmUp {
  manifest: Manifest;
  module: WebAssembly.Module;
  /** Which of the field's two forms to run. */
  isPrecise: boolean;
}

/** Room for a field's inputs and outputs. */
const PLANE_PAGES = 64;

/**
 * Runs the field on zeros while its data is on its way. An engine compiles a function at its first call, which for a
 * field's takes up to half a second, and every thread then shares the result.
 */
export async function warmUp({ manifest, module, isPrecise }: WarmUp): Promise<void> {
  const { inputs = [], outputs = [], precise, unpacked } = manifest.field ?? {};
  // Pages that nothing writes to take no memory.
  const tablePages = 1 + Math.ceil((unpacked?.bytes ?? 0) / PAGE_BYTES);
  const memory = createMemory((tablePages + PLANE_PAGES) * PAGE_BYTES);
  const seat = { memory, address: tablePages * PAGE_BYTES };
  const field = new Kernel({ module, inputs, outputs, precise, data: new Uint8Array() }, seat);
  buildOutline(field, manifest, { face: 0, level: isPrecise ? finestLevelOf(manifest) : 1, column: 0, row: 0 });
}
