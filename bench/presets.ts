import { builtInNames } from '../src/files/presets/find.js';
import { runBake } from './bake-run.js';
import { callsPerTexel, MOST_CALLS_PER_TEXEL, MOST_MEGABYTES, type Section, targetAt } from './section.js';

export const presets: Section = {
  name: 'presets',
  title: 'Every built-in preset, on two threads',
  measure(bench) {
    const { seed, size } = bench.options;
    return builtInNames().flatMap((preset) => {
      const { cpuSeconds, peakBytes } = runBake({ preset, seed, size, threads: 2 });
      return [
        {
          label: preset,
          value: callsPerTexel(bench, cpuSeconds),
          unit: 'noise calls a texel',
          atMost: targetAt(bench, MOST_CALLS_PER_TEXEL),
        },
        { label: '', value: peakBytes / 1e6, unit: 'MB', atMost: targetAt(bench, MOST_MEGABYTES) },
      ];
    });
  },
};
