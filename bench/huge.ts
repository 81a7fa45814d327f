import { MAX_SIZE } from '../src/bake/defaults.js';
import { runBake } from './bake-run.js';
import { callsPerTexel, type Section } from './section.js';

export const huge: Section = {
  name: 'huge',
  title: `Size ${MAX_SIZE}, on two threads`,
  measure(bench) {
    const { preset, seed } = bench.options;
    const { cpuSeconds, peakBytes, report } = runBake({ preset, seed, size: MAX_SIZE, threads: 2 });
    const cost = cpuSeconds / bench.noiseCallSeconds / (6 * MAX_SIZE * MAX_SIZE);
    const usual = callsPerTexel(bench, bench.bakeOn(2).cpuSeconds);
    return [
      { label: 'whole bake', value: cost, unit: 'noise calls a texel' },
      { label: `  against size ${bench.options.size}`, value: cost / usual, unit: 'times', atMost: 1 },
      { label: 'peak resident memory', value: peakBytes / 1e6, unit: 'MB', atMost: 4000 },
      { label: 'written', value: report.bytes / 1e6, unit: 'MB' },
    ];
  },
};
