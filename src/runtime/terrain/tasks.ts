/** What the workers make for a chunk besides its ground. Nothing here may import three. */
import type { Manifest } from '../../format/manifest.js';
import type { Chunk } from '../../sampling/chunks/build-chunk.js';
import type { WasmField } from '../../sampling/wasm-field.js';
import { scatter } from '../foliage/scatter.js';

/** Returns anything that can be posted, or nothing for a chunk that needs none. */
export type ChunkTask = (chunk: Chunk) => unknown;

/** Called once in each worker. Returns nothing for a world that has no use for the task. */
export type ChunkTaskMaker = (field: WasmField, manifest: Manifest) => ChunkTask | undefined;

/** A task's result goes to the layer of the same name in layers.ts. */
export const TASKS: Record<string, ChunkTaskMaker> = { foliage: scatter };
