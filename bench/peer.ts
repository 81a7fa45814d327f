import { spawnSync } from 'node:child_process';
import { callsPerTexel, type Section } from './section.js';

/** Node cannot ask what a child used, but a POSIX shell's `times` can. The command is an argument, not pasted in. */
const TIMED = 'sh -c "$1" >/dev/null || exit; times';

/** CPU seconds of a shell command and everything it waits for. */
function commandCpuSeconds(command: string): number {
  const { status, signal, stdout } = spawnSync('sh', ['-c', TIMED, 'sh', command], {
    cwd: process.env.INIT_CWD,
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`the --peer command ended with ${signal ?? `status ${status}`}`);
  // The last two of its four figures are the children's user and system time.
  const figures = [...stdout.matchAll(/(\d+)m\s*([\d.,]+)s/g)].slice(-2);
  return figures.reduce(
    (sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds.replace(',', '.')),
    0,
  );
}

export const peer: Section = {
  name: 'peer',
  title: 'Another generator',
  measure(bench) {
    const { peer: command, peerTexels } = bench.options;
    if (!command || !peerTexels) return [];
    const cpuSeconds = commandCpuSeconds(command);
    const theirs = cpuSeconds / bench.noiseCallSeconds / peerTexels;
    const ours = callsPerTexel(bench, bench.bakeOn(1).cpuSeconds);
    return [
      { label: 'its CPU time', value: cpuSeconds, unit: 's' },
      { label: 'its cost', value: theirs, unit: 'noise calls a texel' },
      { label: "planetgen's cost", value: ours, unit: 'noise calls a texel' },
      { label: 'its cost over ours', value: theirs / ours, unit: 'times', atLeast: 1 },
    ];
  },
};
