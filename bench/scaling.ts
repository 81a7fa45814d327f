import { usableCores } from '../src/bake/machine.js';
import { runBake } from './bake-run.js';
import type { Row, Section } from './section.js';

const SIZE = 4096;
const MANY_CORES = 16;

export const scaling: Section = {
  name: 'scaling',
  title: `Serial work at size ${SIZE}`,
  measure({ options: { preset, seed } }) {
    const threads = Math.min(usableCores(), MANY_CORES);
    const [one, many] = [1, threads].map((count) => runBake({ preset, seed, size: SIZE, threads: count }));
    // All of the world stage counts as serial, though the pool does a part of it.
    const sharedSeconds = Math.max(
      ...many.report.stages.filter(({ name }) => name !== 'world').map(({ seconds }) => seconds),
    );
    const rows: Row[] = [
      { label: '1 thread', value: one.seconds, unit: 's' },
      { label: `${threads} threads`, value: many.seconds, unit: 's' },
      {
        label: '  faster than one by',
        value: one.seconds / many.seconds,
        unit: 'times',
        atLeast: threads === MANY_CORES ? 8 : undefined,
      },
      { label: '  peak resident memory', value: many.peakBytes / 1e6, unit: 'MB' },
    ];
    const serial = (100 * (many.seconds - sharedSeconds)) / one.seconds;
    return [...rows, { label: 'start-up, world and exit', value: serial, unit: '% of one thread', atMost: 6 }];
  },
};
