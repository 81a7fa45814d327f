import { callsPerTexel, MOST_CALLS_PER_TEXEL, type Row, type Section, targetAt } from './section.js';

export const cost: Section = {
  name: 'cost',
  title: 'Cost by stage, on one thread',
  measure(bench) {
    const { cpuSeconds, report } = bench.bakeOn(1);
    const row = (label: string, seconds: number): Row => ({
      label,
      value: callsPerTexel(bench, seconds),
      unit: 'noise calls a texel',
    });
    const rows: Row[] = [];
    let outsideStages = cpuSeconds;
    for (const { name, cpuSeconds: stageSeconds = 0, parts = {} } of report.stages) {
      rows.push(row(name, stageSeconds));
      outsideStages -= stageSeconds;
      // Parts are timed by the clock, so they only say how to divide their stage's CPU time.
      const clocked = Object.values(parts).reduce((sum, seconds) => sum + seconds, 0);
      for (const [part, seconds] of Object.entries(parts))
        rows.push(row(`  ${part}`, (stageSeconds * seconds) / clocked));
    }
    return [
      ...rows,
      row('start-up and exit', outsideStages),
      { ...row('whole bake', cpuSeconds), atMost: targetAt(bench, MOST_CALLS_PER_TEXEL) },
      { label: 'CPU time', value: cpuSeconds, unit: 's' },
      { label: 'written', value: report.bytes / 1e6, unit: 'MB' },
    ];
  },
};
