import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { checkCapacity } from '../../src/bake/capacity.js';
import { cpuQuota } from '../../src/bake/machine.js';
import { planBake } from '../../src/bake/options.js';
import { bake, InputError } from '../../src/index.js';
import { scratch } from '../scratch.js';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['no control groups', {}, Infinity],
  ['version 2, unlimited', { self: '0::/', 'cpu.max': 'max 100000' }, Infinity],
  ['version 2', { self: '0::/', 'cpu.max': '250000 100000' }, 2.5],
  ['a limit on a parent', { self: '0::/pod/job', 'pod/cpu.max': '50000 100000', 'pod/job/cpu.max': 'max 100000' }, 0.5],
  [
    'version 1, unlimited',
    { self: '1:cpu:/', 'cpu/cpu.cfs_quota_us': '-1', 'cpu/cpu.cfs_period_us': '100000' },
    Infinity,
  ],
  [
    "version 1, named by the host's path",
    {
      self: '5:cpuset:/\n4:cpu,cpuacct:/docker/1f',
      'cpu,cpuacct/cpu.cfs_quota_us': '300000',
      'cpu,cpuacct/cpu.cfs_period_us': '100000',
    },
    3,
  ],
])("a container's CPU limit is read with %s", (_, files, cores) => {
  const root = scratch();
  for (const [name, text] of Object.entries(files)) {
    const file = join(root, name === 'self' ? 'proc/self/cgroup' : `sys/fs/cgroup/${name}`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, `${text}\n`);
  }
  expect(cpuQuota(root)).toBe(cores);
});

test('the largest size is allowed in 4 GB, and refused with its cause where it cannot fit', async () => {
  const plan = await planBake({ size: 8192, threads: 16 });
  expect(() => checkCapacity(plan, { memory: 4e9, disk: 4e9 })).not.toThrow();
  expect(() => checkCapacity(plan, { memory: 0.5e9, disk: 4e9 })).toThrow(/may use 0.5 GB; use fewer --threads/);
  expect(() => checkCapacity(plan, { memory: 4e9, disk: 0.1e9 })).toThrow(/its disk has 0.1 GB free/);
});

test('a bake that cannot fit in its container writes nothing', async () => {
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(128e6);
  const out = join(scratch(), 'out');
  await expect(bake({ size: 8192, out })).rejects.toThrow(InputError);
  expect(existsSync(out)).toBe(false);
});
