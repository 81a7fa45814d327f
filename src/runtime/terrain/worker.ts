/** A worker's entry. The build bundles it into the text of worker-source.js, so no page has a second file to find. */
import type { Manifest } from '../../format/manifest.js';
import { Kernel } from '../../graph/kernel.js';
import { buildChunk, buildOutline, type Chunk, type Outline } from '../../sampling/chunks/build-chunk.js';
import { type CoverColors, measureCoverColors } from '../../sampling/chunks/chunk-channels.js';
import { type Earthwork, reshape } from '../../sampling/edits/reshape.js';
import { sampleWindow, type WindowFrame } from '../../sampling/height-window.js';
import { scatter } from '../../sampling/plants/scatter.js';
import type { Order } from './quadtree.js';
import { type WarmUp, warmUp } from './warm-up.js';

/** Makes what an overlay needs for one chunk. It returns anything that can be posted, or nothing. */
type ChunkTask = (chunk: Chunk) => unknown;

/**
 * Each is called once in a worker, and returns nothing if the world has no use for it. A task's results go to the
 * overlay of the same name in overlays.ts. Nothing here may import three.
 */
const TASKS: Record<string, (field: Kernel, manifest: Manifest) => ChunkTask | undefined> = { foliage: scatter };

/** Comes before any job that needs the field. Its reply is its `data`, which the worker has copied, and which can then serve another. */
export interface WorkerSetup {
  manifest: Manifest;
  module: WebAssembly.Module;
  data: ArrayBuffer;
}

/** As a `SurfaceSampler` is asked. */
interface SurfaceJob {
  frame: WindowFrame;
  texels: Int32Array;
}

interface GunzipJob {
  file: Blob;
  /** Once unpacked. */
  bytes: number;
}

type FieldJob = Order | SurfaceJob | { earthworks: readonly Earthwork[] } | 'cover colors';

/** They are answered in order. */
export type WorkerJob = GunzipJob | WarmUp | WorkerSetup | FieldJob;

export interface BuiltChunk {
  chunk: Chunk | Outline;
  /** By the name of the task. */
  results: Record<string, unknown>;
}

export type WorkerReply = ArrayBuffer | BuiltChunk | Float32Array | CoverColors | undefined;
type Answer = [reply?: WorkerReply, moved?: Transferable[]];

interface Builder {
  field: Kernel;
  manifest: Manifest;
  build(order: Order): BuiltChunk;
}

async function makeBuilder({ manifest, module, data }: WorkerSetup): Promise<Builder> {
  const field = await Kernel.create(manifest.field ?? { inputs: [], outputs: [] }, module, data);
  const tasks = Object.entries(TASKS).map(([name, makeTask]) => [name, makeTask(field, manifest)] as const);
  const build = ({ address, isOutline }: Order): BuiltChunk => {
    if (isOutline) return { chunk: buildOutline(field, manifest, address), results: {} };
    const chunk = buildChunk(field, manifest, address);
    return { chunk, results: Object.fromEntries(tasks.map(([name, task]) => [name, task?.(chunk)])) };
  };
  return { field, manifest, build };
}

function runField(job: FieldJob, { field, manifest, build }: Builder): Answer {
  if (job === 'cover colors') return [measureCoverColors(field)];
  if ('earthworks' in job) {
    reshape(field, manifest, job.earthworks);
    return [];
  }
  if ('texels' in job) {
    const surface = sampleWindow(field, job.frame, job.texels);
    return [surface, [surface.buffer]];
  }
  const built = build(job);
  const arrays = Object.values(built.chunk).filter(ArrayBuffer.isView);
  return [built, arrays.map(({ buffer }) => buffer)];
}

/** Into one buffer, which takes two thirds of the time that a `Response` does. Nothing, for a file of another length. */
async function gunzip({ file, bytes }: GunzipJob): Promise<Answer> {
  const data = new Uint8Array(bytes);
  let filled = 0;
  const write = (part: Uint8Array): void => {
    data.set(part, filled);
    filled += part.length;
  };
  await file.stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(new WritableStream({ write }));
  return filled === bytes ? [data.buffer, [data.buffer]] : [];
}

let builder: Builder;

/** A fault in gunzipping or warming up goes untold. If it matters, the page or a later job meets it again. */
async function answer(job: WorkerJob): Promise<Answer> {
  if (job === 'cover colors' || !('file' in job || 'module' in job)) return runField(job, builder);
  if ('file' in job) return gunzip(job).catch(() => []);
  if (!('data' in job))
    return warmUp(job).then(
      () => [],
      () => [],
    );
  builder = await makeBuilder(job);
  return [job.data, [job.data]];
}

let last = Promise.resolve();

addEventListener('message', ({ data: job }: MessageEvent<WorkerJob>) => {
  last = last
    .then(() => answer(job))
    .then(([reply, transfer]) => postMessage(reply, { transfer }))
    .catch((error) => postMessage(new Error(String(error))));
});
