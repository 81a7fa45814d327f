import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BakeReport, ExportReport, PreviewReport, RenderReport } from '../src/index.js';

export const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));
const USAGE_HOOK = fileURLToPath(new URL('usage.cjs', import.meta.url));

type Flags = Record<string, string | number>;

/** What the whole process used, from start to exit. */
export interface BakeRun<Report = BakeReport> {
  seconds: number;
  cpuSeconds: number;
  peakBytes: number;
  report: Report;
}

export function inTemporaryFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'planetgen-bench-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs a command of the real executable, of the build at `root`. */
function run<Report>(command: string[], flags: Flags, root = CHECKOUT): BakeRun<Report> {
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  const start = performance.now();
  const child = spawnSync(
    process.execPath,
    ['--require', USAGE_HOOK, join(root, 'bin/planetgen.js'), ...command, '--json', '--quiet', ...args],
    {
      stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
      encoding: 'utf8',
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (child.status !== 0) throw new Error(`${command[0]} ended with ${child.signal ?? `status ${child.status}`}`);
  const usage: NodeJS.ResourceUsage = JSON.parse(String(child.output[3]));
  return {
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakBytes: usage.maxRSS * 1024,
    report: JSON.parse(child.stdout),
  };
}

/** With `--out` in a folder that is then removed. */
const runAndRemove = <Report>(command: string[], flags: Flags, outName: string): BakeRun<Report> =>
  inTemporaryFolder((folder) => run(command, { ...flags, out: join(folder, outName) }));

export const runBakeInto = (out: string, flags: Flags, root?: string): BakeRun =>
  run(['bake'], { ...flags, out }, root);

export const runBake = <Report = BakeReport>(flags: Flags): BakeRun<Report> => runAndRemove(['bake'], flags, 'out');

export const runPreview = (flags: Flags): BakeRun<PreviewReport> => runAndRemove(['preview'], flags, 'sheet.png');

export const runRender = (world: string, flags: Flags): BakeRun<RenderReport> =>
  runAndRemove(['render', world], flags, 'picture.png');

export const runExport = (world: string, flags: Flags): BakeRun<ExportReport> =>
  runAndRemove(['export', world], flags, 'out');
