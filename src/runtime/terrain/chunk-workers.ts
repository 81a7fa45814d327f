import type { ChunkAddress } from '../../sampling/chunks/address.js';
import type { Earthwork } from '../../sampling/edits/reshape.js';
import type { BuiltChunk, WorkerJob, WorkerReply, WorkerSetup } from './worker.js';
import source from './worker-source.js';

/** Jobs sent to a worker at once. With the next one queued, it never waits for a busy page. */
const QUEUE_LENGTH = 2;

interface WorkerQueue {
  worker: Worker;
  /** Each is given its reply, or nothing if the worker is stopped first. */
  jobs: ((reply?: WorkerReply) => void)[];
}

/** Workers that each hold their own copy of the field, so that the page needs no shared memory. */
export class ChunkWorkers {
  private readonly url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  private readonly queues: WorkerQueue[];

  constructor(count: number, setup: WorkerSetup, onError: (error: Error) => void) {
    this.queues = Array.from({ length: count }, () => {
      const queue: WorkerQueue = { worker: new Worker(this.url, { name: 'planetgen terrain' }), jobs: [] };
      queue.worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
        if ('message' in data) onError(new Error(`planetgen: a terrain worker failed (${data.message})`));
        else queue.jobs.shift()?.(data);
      };
      queue.worker.onerror = () =>
        onError(new Error("planetgen: a terrain worker could not start; allow blob: in the page's worker-src"));
      queue.worker.postMessage(setup);
      return queue;
    });
  }

  get hasRoom(): boolean {
    return this.queues.some(({ jobs }) => jobs.length < QUEUE_LENGTH);
  }

  build(addresses: readonly ChunkAddress[], onBuilt: (built: BuiltChunk[]) => void): void {
    this.post(addresses, (reply) => reply && onBuilt(reply as BuiltChunk[]));
  }

  readonly sampleSurface = (directions: Float64Array, footprint: number): Promise<Float32Array | undefined> =>
    new Promise((resolve) => this.post({ directions, footprint }, (reply) => resolve(reply as Float32Array)));

  /** Nothing comes if the workers are stopped first. */
  rebuild(address: ChunkAddress): Promise<BuiltChunk | undefined> {
    return new Promise((resolve) => this.post([address], (reply) => resolve((reply as BuiltChunk[] | undefined)?.[0])));
  }

  /** Later jobs get the ground with these earthworks. It resolves when the earlier ones have been answered. */
  reshape(earthworks: readonly Earthwork[]): Promise<unknown> {
    return Promise.all(this.queues.map((queue) => new Promise((resolve) => this.post({ earthworks }, resolve, queue))));
  }

  private post(
    job: WorkerJob,
    onReply: WorkerQueue['jobs'][number],
    { worker, jobs } = this.queues.reduce((idlest, queue) => (queue.jobs.length < idlest.jobs.length ? queue : idlest)),
  ): void {
    jobs.push(onReply);
    worker.postMessage(job);
  }

  dispose(): void {
    for (const { worker, jobs } of this.queues) {
      worker.terminate();
      for (const onReply of jobs.splice(0)) onReply();
    }
    URL.revokeObjectURL(this.url);
  }
}
