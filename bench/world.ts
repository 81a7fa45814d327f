import { loadPreset } from '../src/files/presets/load.js';
import { simulateWorld } from '../src/simulation/simulate.js';
import type { Section } from './section.js';

const COARSE_WORLDS = 12;

export const world: Section = {
  name: 'world',
  title: 'The world stage',
  async measure({ options, noiseCallSeconds, bakeOn }) {
    const millions = (seconds: number): number => seconds / noiseCallSeconds / 1e6;
    const full = bakeOn(1).report.stages.find(({ name }) => name === 'world')?.cpuSeconds ?? Number.NaN;
    const preset = await loadPreset(options.preset);
    const before = process.cpuUsage();
    for (let seed = 1; seed <= COARSE_WORLDS; seed++) await simulateWorld(preset, seed, { detail: 'coarse' });
    const { user, system } = process.cpuUsage(before);
    const unit = 'million noise calls';
    return [
      { label: 'in a bake', value: millions(full), unit, atMost: 100 },
      {
        label: `coarse, the mean of ${COARSE_WORLDS} seeds`,
        value: millions((user + system) / 1e6 / COARSE_WORLDS),
        unit,
        atMost: 10,
      },
    ];
  },
};
