/** The machine that this process runs on: its Node, and the cores and memory that a container lets it use. */
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { join } from 'node:path';

const readWords = (file: string): string[] => (existsSync(file) ? readFileSync(file, 'utf8').trim().split(/\s+/) : []);

/** Each control group from the root down to this process's own, since any of them may hold the limit. */
function controlGroups(root: string): string[] {
  return readWords(join(root, 'proc/self/cgroup')).flatMap((line) => {
    const [, controllers, path = ''] = line.split(':');
    // Version 2 names no controller.
    if (controllers !== '' && !controllers?.split(',').includes('cpu')) return [];
    const names = path.split('/');
    return names.map((_, depth) => join(root, 'sys/fs/cgroup', controllers, ...names.slice(0, depth + 1)));
  });
}

/** The cores' worth of time that a Linux container allows, or Infinity. Node 20 counts the host's cores instead. */
export function cpuQuota(root = '/'): number {
  const quotas = controlGroups(root).map((group) => {
    const [time, period] = ['cpu.max', 'cpu.cfs_quota_us', 'cpu.cfs_period_us'].flatMap((file) =>
      readWords(join(group, file)),
    );
    return Number(time) / Number(period);
  });
  return Math.min(...quotas.filter((quota) => quota > 0));
}

export const usableCores = (): number => Math.min(availableParallelism(), Math.ceil(cpuQuota()));

export const usableMemory = (): number => Math.min(totalmem(), process.constrainedMemory() || Infinity);

/** The versions that have `zlib.crc32` and `--disable-wasm-trap-handler`. npm only warns of package.json's `engines`. */
export function checkNode(version = process.versions.node): void {
  const [major, minor] = version.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 2) || (major === 20 && minor >= 15)) return;
  throw new Error(`this is Node ${version}; planetgen needs Node 22.2 or later, or Node 20 from 20.15`);
}

/**
 * A command is over in seconds, and V8 would spend a fifth of them optimising JavaScript. With these it copies less
 * code as it does so, and a long loop waits for its fast code instead of running slowly beside the compiler.
 * They hold for a whole process, so the library leaves them to its host.
 */
export const QUICK_JIT_FLAGS = [
  '--no-concurrent-osr',
  '--no-turbo-inline-array-builtins',
  '--no-turbo-loop-peeling',
  '--max-inlined-bytecode-size-cumulative=150',
];
