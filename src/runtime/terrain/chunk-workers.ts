import type { Manifest } from '../../format/manifest.js';
import type { CoverColors } from '../../sampling/chunks/chunk-channels.js';
import type { Earthwork } from '../../sampling/edits/reshape.js';
import type { WindowFrame } from '../../sampling/height-window.js';
import type { Order } from './quadtree.js';
import type { BuiltChunk, WorkerJob, WorkerReply } from './worker.js';
import source from './worker-source.js';

/** Chunks sent to a worker at once. With more queued, it need not wait for a busy page. */
const QUEUE_LENGTH = 2;
/** Copying the field's data holds the page up, so it makes only so many copies, which the workers pass on. */
const DATA_COPIES = 3;
/** Starting a worker holds the page up too, and the field's download with it. So the rest start after that. */
const FIRST_WORKERS = 3;
/** Samples in one job for the surface. They take about as long as a chunk. */
const SURFACE_PIECE = 32_768;

interface WorkerQueue {
  worker: Worker;
  /** Each is given its reply, or nothing if the worker is stopped first. */
  jobs: { isLong: boolean; onReply(reply?: WorkerReply): void }[];
}

const loadOf = ({ jobs }: WorkerQueue): number => jobs.filter(({ isLong }) => isLong).length;

/**
 * Workers that each hold their own copy of the field, so that the page needs no shared memory. A job's promise gives
 * nothing if they are stopped first.
 */
export class ChunkWorkers {
  private readonly url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  private readonly all: WorkerQueue[] = [];
  /** Those that have been given the field. */
  private readonly queues: WorkerQueue[] = [];
  private earthworks: readonly Earthwork[] = [];

  constructor(
    private readonly count: number,
    private readonly manifest: Manifest,
    private readonly onRoom: () => void,
    private readonly onError: (error: Error) => void,
  ) {
    this.spawn(Math.min(count, FIRST_WORKERS));
  }

  /** For the field's data. An early world does not say how large that is. */
  readonly gunzip = async (file: Blob): Promise<ArrayBuffer | undefined> => {
    const bytes = this.manifest.field?.unpacked?.bytes;
    const unpacking = bytes ? this.post<ArrayBuffer>({ file, bytes }, true, this.all[0]) : undefined;
    this.spawn(this.count);
    return unpacking;
  };

  /** Has the second and third workers compile the field. The first is left free to gunzip. */
  warmUp(module: WebAssembly.Module): void {
    for (const [index, queue] of this.all.slice(1, FIRST_WORKERS).entries()) {
      this.post({ manifest: this.manifest, module, isPrecise: index > 0 }, true, queue);
    }
  }

  /** Must come before any job that needs the field. */
  start(module: WebAssembly.Module, data: ArrayBuffer): void {
    this.spawn(this.count);
    for (const _ of this.all.slice(0, DATA_COPIES)) this.enlist(module, data.slice(0));
  }

  get hasRoom(): boolean {
    return this.queues.some((queue) => loadOf(queue) < QUEUE_LENGTH);
  }

  build(order: Order): Promise<BuiltChunk | undefined> {
    return this.post(order, !order.isOutline);
  }

  coverColors(): Promise<CoverColors | undefined> {
    return this.post('cover colors');
  }

  readonly sampleSurface = async (frame: WindowFrame, texels: Int32Array): Promise<Float32Array | undefined> => {
    const surface = new Float32Array(texels.length);
    const pieces = Array.from({ length: Math.ceil(surface.length / SURFACE_PIECE) }, async (_, index) => {
      const first = index * SURFACE_PIECE;
      const piece = await this.post<Float32Array>({ frame, texels: texels.slice(first, first + SURFACE_PIECE) });
      if (piece) surface.set(piece, first);
      return piece;
    });
    return (await Promise.all(pieces)).includes(undefined) ? undefined : surface;
  };

  /** Later jobs get the ground with these earthworks. It resolves when the earlier ones have been answered. */
  reshape(earthworks: readonly Earthwork[]): Promise<unknown> {
    this.earthworks = earthworks;
    return Promise.all(this.queues.map((queue) => this.post({ earthworks }, false, queue)));
  }

  dispose(): void {
    for (const { worker, jobs } of this.all) {
      worker.terminate();
      for (const { onReply } of jobs.splice(0)) onReply();
    }
    URL.revokeObjectURL(this.url);
  }

  private spawn(total: number): void {
    const { all, onError } = this;
    while (all.length < total) {
      const queue: WorkerQueue = { worker: new Worker(this.url, { name: 'planetgen terrain' }), jobs: [] };
      queue.worker.onmessage = ({ data }: MessageEvent<WorkerReply | Error>) => {
        if (data instanceof Error) return onError(new Error(`planetgen: a terrain worker failed (${data.message})`));
        queue.jobs.shift()?.onReply(data);
        if (this.hasRoom) this.onRoom();
      };
      queue.worker.onerror = () =>
        onError(new Error("planetgen: a terrain worker could not start; allow blob: in the page's worker-src"));
      all.push(queue);
    }
  }

  private async enlist(module: WebAssembly.Module, data: ArrayBuffer): Promise<void> {
    const queue = this.all[this.queues.length];
    if (!queue) return;
    this.queues.push(queue);
    const copying = this.post<ArrayBuffer>({ manifest: this.manifest, module, data }, true, queue, [data]);
    this.post({ earthworks: this.earthworks }, false, queue);
    const spare = await copying;
    if (spare) this.enlist(module, spare);
  }

  private post<Reply extends WorkerReply>(
    job: WorkerJob,
    isLong = true,
    { worker, jobs } = this.queues.reduce((idlest, queue) => (loadOf(queue) < loadOf(idlest) ? queue : idlest)),
    moved: Transferable[] = [],
  ): Promise<Reply | undefined> {
    worker.postMessage(job, moved);
    return new Promise((resolve) => jobs.push({ isLong, onReply: (reply) => resolve(reply as Reply) }));
  }
}
