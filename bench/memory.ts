import { MOST_MEGABYTES, type Section, targetAt } from './section.js';
import { THREAD_COUNTS, threadsLabel } from './threads.js';

export const memory: Section = {
  name: 'memory',
  title: 'Peak resident memory',
  measure: (bench) =>
    THREAD_COUNTS.map((count) => ({
      label: threadsLabel(count),
      value: bench.bakeOn(count).peakBytes / 1e6,
      unit: 'MB',
      atMost: targetAt(bench, MOST_MEGABYTES),
    })),
};
