/**
 * How a batch uses its threads. Much of a small world's bake is serial, so each takes a thread to itself. A large one
 * is mostly maps, so a few are shared out over the pool as a lone bake is, while the next is simulated on this thread.
 */
import { bakeBytes } from '../capacity.js';
import { usableMemory } from '../machine.js';
import type { BakeRequest } from '../request.js';

const LARGEST_SMALL = 1024;
/** With this many large worlds for each thread, the threads left idle at the end cost less than the serial parts. */
const LARGE_PER_THREAD = 4;
/** `bakeBytes` errs low on purpose. */
const MEMORY_MARGIN = 2;

export interface Division {
  /** Worlds that use every thread, and how many of them are under way at once. */
  shared: BakeRequest[];
  sharedAtOnce: number;
  /** Worlds that take one thread each, and how many threads do so. */
  alone: BakeRequest[];
  aloneAtOnce: number;
}

export function divide(requests: BakeRequest[], threads: number, memory = usableMemory()): Division {
  const roomFor = (worlds: BakeRequest[], threadsEach: number): number => {
    const most = Math.max(...worlds.map((world) => bakeBytes({ ...world, threads: threadsEach })), 1);
    return Math.max(1, Math.floor(memory / (MEMORY_MARGIN * most)));
  };
  const large = requests.filter(({ size }) => size > LARGEST_SMALL);
  const areMany = large.length >= LARGE_PER_THREAD * threads && roomFor(large, 1) >= threads;
  const shared = areMany ? [] : requests.length - large.length > 1 ? large : requests;
  const isShared = new Set(shared);
  const alone = requests.filter((request) => !isShared.has(request));
  return {
    shared,
    sharedAtOnce: Math.min(2, threads, roomFor(shared, threads)),
    alone,
    aloneAtOnce: Math.min(threads, alone.length, roomFor(alone, 1)),
  };
}
