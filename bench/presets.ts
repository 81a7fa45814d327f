import { builtInNames } from '../src/files/presets/find.js';
import { runBake } from './bake-run.js';
import { callsPerTexel, MOST_CALLS_PER_TEXEL, MOST_MEGABYTES, type Section, targetAt } from './section.js';

/** The most that a preset may cost, over what Pelagia does. */
const MOST_OVER_PELAGIA = 1.2;
/** A machine's speed drifts, so Pelagia is baked again after this many others. */
const TURN = 4;

export const presets: Section = {
  name: 'presets',
  title: 'Every built-in preset, on two threads',
  measure(bench) {
    const { seed, size } = bench.options;
    const bake = (preset: string) => runBake({ preset, seed, size, threads: 2 });
    const others = builtInNames().filter((name) => name !== 'pelagia');
    const yardsticks = [bake('pelagia')];
    const runs = others.map((preset, index) => {
      const run = bake(preset);
      if (index % TURN === TURN - 1 || index === others.length - 1) yardsticks.push(bake('pelagia'));
      return { preset, turn: Math.floor(index / TURN), ...run };
    });
    const around = (turn: number): number => (yardsticks[turn].cpuSeconds + yardsticks[turn + 1].cpuSeconds) / 2;
    const pelagia = { preset: 'pelagia', turn: 0, peakBytes: yardsticks[0].peakBytes, cpuSeconds: around(0) };
    return [pelagia, ...runs].flatMap(({ preset, turn, cpuSeconds, peakBytes }) => [
      {
        label: preset,
        value: callsPerTexel(bench, cpuSeconds),
        unit: 'noise calls a texel',
        atMost: targetAt(bench, MOST_CALLS_PER_TEXEL),
      },
      {
        label: '',
        value: cpuSeconds / around(turn),
        unit: 'times Pelagia',
        atMost: targetAt(bench, MOST_OVER_PELAGIA),
      },
      { label: '', value: peakBytes / 1e6, unit: 'MB', atMost: targetAt(bench, MOST_MEGABYTES) },
    ]);
  },
};
