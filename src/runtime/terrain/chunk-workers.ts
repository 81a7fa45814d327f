import type { ChunkAddress } from '../../sampling/chunks/address.js';
import type { BuiltChunk, WorkerReply, WorkerSetup } from './worker.js';
import source from './worker-source.js';

/** A worker has its next job in hand, so it does not wait for a busy page. */
const JOBS_IN_HAND = 2;

interface Hand {
  worker: Worker;
  jobs: ((built: BuiltChunk[]) => void)[];
}

/** Workers that each hold their own copy of the field, so that the page needs no shared memory. */
export class ChunkWorkers {
  private readonly url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  private readonly hands: Hand[];

  constructor(count: number, setup: WorkerSetup, onError: (error: Error) => void) {
    this.hands = Array.from({ length: count }, () => {
      const hand: Hand = { worker: new Worker(this.url, { name: 'planetgen terrain' }), jobs: [] };
      hand.worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
        if (Array.isArray(data)) hand.jobs.shift()?.(data);
        else onError(new Error(`planetgen: a terrain worker failed (${data.message})`));
      };
      hand.worker.onerror = () =>
        onError(new Error("planetgen: a terrain worker could not start; allow blob: in the page's worker-src"));
      hand.worker.postMessage(setup);
      return hand;
    });
  }

  get hasRoom(): boolean {
    return this.hands.some(({ jobs }) => jobs.length < JOBS_IN_HAND);
  }

  build(addresses: readonly ChunkAddress[], onBuilt: (built: BuiltChunk[]) => void): void {
    const { worker, jobs } = this.hands.reduce((idlest, hand) =>
      hand.jobs.length < idlest.jobs.length ? hand : idlest,
    );
    jobs.push(onBuilt);
    worker.postMessage(addresses);
  }

  dispose(): void {
    for (const { worker, jobs } of this.hands) {
      worker.terminate();
      jobs.length = 0;
    }
    URL.revokeObjectURL(this.url);
  }
}
