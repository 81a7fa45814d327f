import type { BakeManyReport } from '../src/index.js';
import { runBake } from './bake-run.js';
import type { Section } from './section.js';

const [FEW, MANY] = [10, 50];
const SIZE = 128;
const CELLS = 96;
const THREADS = 2;

export const batch: Section = {
  name: 'batch',
  title: `A batch of ${MANY} worlds at size ${SIZE} with ${CELLS} cells, on ${THREADS} threads`,
  measure: ({ options }) => {
    const [few, many] = [FEW, MANY].map((count) =>
      runBake<BakeManyReport>({
        preset: options.preset,
        seed: `1..${count}`,
        size: SIZE,
        set: `worldCells=${CELLS}`,
        threads: THREADS,
      }),
    );
    const percentOfRun = (seconds: number): number => (100 * seconds) / (THREADS * many.seconds);
    const heldSeconds = many.report.worlds.reduce((sum, { seconds }) => sum + seconds, 0);
    return [
      { label: 'For each world', value: many.cpuSeconds / MANY, unit: 's of CPU' },
      { label: 'Cores busy', value: percentOfRun(many.cpuSeconds), unit: '%', atLeast: 90 },
      // Other processes lower the row above and hardly this one, which tells a busy machine from an idle pool.
      { label: 'Threads holding a world', value: percentOfRun(heldSeconds), unit: '%', atLeast: 90 },
      { label: 'Peak memory', value: many.peakBytes / 1e6, unit: 'MB' },
      { label: `  against ${FEW} worlds`, value: many.peakBytes / few.peakBytes, unit: 'times', atMost: 1.15 },
    ];
  },
};
