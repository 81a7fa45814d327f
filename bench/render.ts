import { join } from 'node:path';
import { inTemporaryFolder, runBakeInto, runRender } from './bake-run.js';
import { MOST_MEGABYTES, type Row, type Section } from './section.js';

const THREADS = 2;
const MOST_BAKES = 2;

export const render: Section = {
  name: 'render',
  title: `A 3840 x 2160 disc, on ${THREADS} threads`,
  measure: ({ options: { preset, seed } }) =>
    inTemporaryFolder((folder) => {
      const bakeOf = (name: string, flags = {}) =>
        runBakeInto(join(folder, name), { preset, seed, threads: THREADS, ...flags });
      const [usual, small] = [bakeOf('usual'), bakeOf('small', { size: 128 })];
      const rowsOf = (label: string, world: string): Row[] => {
        const { cpuSeconds, peakBytes } = runRender(world, { size: '3840x2160', threads: THREADS });
        return [
          { label, value: cpuSeconds, unit: 's of CPU time' },
          { label: '', value: cpuSeconds / usual.cpuSeconds, unit: 'default bakes', atMost: MOST_BAKES },
          { label: '  peak resident memory', value: peakBytes / 1e6, unit: 'MB', atMost: MOST_MEGABYTES },
        ];
      };
      // A small bake's clouds are sampled again.
      return [
        ...rowsOf('of the default bake', usual.report.folder),
        ...rowsOf('of a bake at 128', small.report.folder),
      ];
    }),
};
