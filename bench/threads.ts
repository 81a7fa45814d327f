import { availableParallelism } from 'node:os';
import { callsPerTexel, MOST_CALLS_PER_TEXEL, type Section, targetAt } from './section.js';

/** One, two and every core. */
export const THREAD_COUNTS = [...new Set([1, 2, availableParallelism()])];

export const threadsLabel = (count: number): string => (count === 1 ? '1 thread' : `${count} threads`);

export const threads: Section = {
  name: 'threads',
  title: 'Thread scaling',
  measure: (bench) =>
    THREAD_COUNTS.flatMap((count) => {
      const { seconds, cpuSeconds } = bench.bakeOn(count);
      const time = { label: threadsLabel(count), value: seconds, unit: 's' };
      if (count === 1) return [time];
      const atLeast = count === 2 ? targetAt(bench, 1.7) : undefined;
      const calls = callsPerTexel(bench, cpuSeconds);
      return [
        time,
        { label: '  faster than one by', value: bench.bakeOn(1).seconds / seconds, unit: 'times', atLeast },
        { label: '  cost', value: calls, unit: 'noise calls a texel', atMost: targetAt(bench, MOST_CALLS_PER_TEXEL) },
      ];
    }),
};
