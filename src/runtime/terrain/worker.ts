/** A worker's entry. The build bundles it into the text of worker-source.js, so no page has a second file to find. */
import type { Manifest } from '../../format/manifest.js';
import { Kernel } from '../../graph/kernel.js';
import type { ChunkAddress } from '../../sampling/chunks/address.js';
import { buildChunk, type Chunk } from '../../sampling/chunks/build-chunk.js';
import { type CoverColors, measureCoverColors } from '../../sampling/chunks/chunk-channels.js';
import { type Earthwork, reshape } from '../../sampling/edits/reshape.js';
import { scatter } from '../../sampling/plants/scatter.js';

/** Makes what an overlay needs for one chunk. It returns anything that can be posted, or nothing. */
type ChunkTask = (chunk: Chunk) => unknown;

/**
 * Each is called once in a worker, and returns nothing if the world has no use for it. A task's results go to the
 * overlay of the same name in overlays.ts. Nothing here may import three.
 */
const TASKS: Record<string, (field: Kernel, manifest: Manifest) => ChunkTask | undefined> = { foliage: scatter };

/** The first message. Each later one is a `WorkerJob`, and they are answered in order. */
export interface WorkerSetup {
  manifest: Manifest;
  module: WebAssembly.Module;
  data: ArrayBuffer;
}

/** Asks for the field's `surface` at x, y, z triples. */
export interface SurfaceJob {
  directions: Float64Array;
  footprint: number;
}

export type WorkerJob = readonly ChunkAddress[] | SurfaceJob | { earthworks: readonly Earthwork[] };

export interface BuiltChunk {
  chunk: Chunk;
  /** By the name of the task. */
  results: Record<string, unknown>;
  /** Of the whole world. They come with the first root chunk only. */
  coverColors?: CoverColors;
}

export type WorkerReply = BuiltChunk[] | Float32Array | Error;

interface Builder {
  field: Kernel;
  manifest: Manifest;
  build(address: ChunkAddress): BuiltChunk;
}

async function makeBuilder({ manifest, module, data }: WorkerSetup): Promise<Builder> {
  const field = await Kernel.create(manifest.field ?? { inputs: [], outputs: [] }, module, data);
  const tasks = Object.entries(TASKS).map(([name, makeTask]) => [name, makeTask(field, manifest)] as const);
  const build = (address: ChunkAddress): BuiltChunk => {
    const chunk = buildChunk(field, manifest, address);
    const results = Object.fromEntries(tasks.map(([name, task]) => [name, task?.(chunk)]));
    const isFirst = address.level === 0 && address.face === 0;
    return { chunk, results, coverColors: isFirst ? measureCoverColors(field) : undefined };
  };
  return { field, manifest, build };
}

let builder: Promise<Builder>;

addEventListener('message', async ({ data }: MessageEvent<WorkerSetup | WorkerJob>) => {
  if ('module' in data) {
    builder = makeBuilder(data);
    return;
  }
  try {
    const { field, manifest, build } = await builder;
    if ('earthworks' in data) {
      reshape(field, manifest, data.earthworks);
      return postMessage([]);
    }
    if ('directions' in data) {
      const [surface] = field.sample(data.directions, ['surface'], data.footprint);
      return postMessage(surface, { transfer: [surface.buffer] });
    }
    const built = data.map(build);
    const arrays = built.flatMap(({ chunk }) => Object.values(chunk).filter(ArrayBuffer.isView));
    postMessage(built, { transfer: arrays.map(({ buffer }) => buffer) });
  } catch (error) {
    postMessage(new Error(String(error)));
  }
});
