import { runBake, runPreview } from './bake-run.js';
import type { Section } from './section.js';

const THREADS = 2;

export const waiting: Section = {
  name: 'waiting',
  title: `What a user waits for, by the clock on ${THREADS} threads`,
  measure({ options: { preset, seed }, noiseCallSeconds }) {
    const bake = runBake({ preset, seed, threads: THREADS });
    const preview = runPreview({ preset, seed: '1..12', threads: THREADS });
    return [
      { label: 'a bake of the default size', value: bake.seconds, unit: 's' },
      { label: '', value: bake.seconds / noiseCallSeconds / 1e6, unit: 'million noise calls', atMost: 200 },
      { label: 'a preview of 12 seeds', value: preview.seconds, unit: 's' },
      { label: '', value: preview.seconds / bake.seconds, unit: 'bakes', atMost: 2 },
    ];
  },
};
