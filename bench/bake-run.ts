import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BakeReport, PreviewReport } from '../src/index.js';

const EXECUTABLE = fileURLToPath(new URL('../bin/planetgen.js', import.meta.url));
const USAGE_HOOK = fileURLToPath(new URL('usage.cjs', import.meta.url));

type Flags = Record<string, string | number>;

/** What the whole process used, from start to exit. */
export interface BakeRun<Report = BakeReport> {
  seconds: number;
  cpuSeconds: number;
  peakBytes: number;
  report: Report;
}

/** Runs a command of the real executable, with `--out` in a folder that is then removed. */
function run<Report>(command: string, flags: Flags, outName: string): BakeRun<Report> {
  const folder = mkdtempSync(join(tmpdir(), 'planetgen-bench-'));
  try {
    const args = Object.entries({ ...flags, out: join(folder, outName) }).map(([flag, value]) => `--${flag}=${value}`);
    const start = performance.now();
    const child = spawnSync(
      process.execPath,
      ['--require', USAGE_HOOK, EXECUTABLE, command, '--json', '--quiet', ...args],
      {
        stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
        encoding: 'utf8',
      },
    );
    const seconds = (performance.now() - start) / 1000;
    if (child.status !== 0) throw new Error(`${command} ended with ${child.signal ?? `status ${child.status}`}`);
    const usage: NodeJS.ResourceUsage = JSON.parse(String(child.output[3]));
    return {
      seconds,
      cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
      peakBytes: usage.maxRSS * 1024,
      report: JSON.parse(child.stdout),
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export const runBake = <Report = BakeReport>(flags: Flags): BakeRun<Report> => run('bake', flags, 'out');

export const runPreview = (flags: Flags): BakeRun<PreviewReport> => run('preview', flags, 'sheet.png');
