import { readdirSync, statfsSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { divide } from '../../src/bake/batch/divide.js';
import { bakeBytes, diskBytes } from '../../src/bake/capacity.js';
import { checkBake } from '../../src/bake/options.js';
import { bakeMany, InputError } from '../../src/index.js';
import { scratch } from '../scratch.js';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, statfsSync: vi.fn(fs.statfsSync) };
});
afterEach(() => vi.restoreAllMocks());

async function refusalOf(options: object) {
  const out = scratch();
  const refusal = await bakeMany({ ...options, out }).catch((error) => error);
  expect(refusal).toBeInstanceOf(InputError);
  expect(readdirSync(out)).toEqual([]);
  return refusal.message;
}

test('a batch is refused whole if one of its worlds cannot fit in memory', async () => {
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(250e6);
  const jobs = [{ preset: 'moon', size: 16 }, { size: 8192 }];
  expect(await refusalOf({ jobs })).toMatch(/^jobs\[1\]: this bake needs over .* of memory and may use 0.25 GB/);
});

test('a batch is refused if its worlds fit on the disk one by one, but not together', async () => {
  const bavail = 3 * diskBytes(await checkBake({ size: 16 }));
  vi.mocked(statfsSync).mockReturnValueOnce({ ...statfsSync('.'), bavail, bsize: 1 });
  expect(await refusalOf({ seed: '1..4', size: 16 })).toMatch(/the new worlds in .* need over .* a --shard/);
});

test('small worlds take a thread each, as far as memory allows, and a few large ones share the pool', async () => {
  const [small, large] = await Promise.all([128, 4096].map((size) => checkBake({ size, threads: 1 })));
  const smalls = Array.from({ length: 10 }, (_, seed) => ({ ...small, seed }));
  expect(divide([large, ...smalls], 4, 64e9)).toMatchObject({ shared: [large], alone: smalls, aloneAtOnce: 4 });
  expect(divide(smalls, 4, 1.5 * bakeBytes(small)).aloneAtOnce).toBe(1);
  expect(divide([small], 4, 64e9)).toMatchObject({ shared: [small], alone: [] });
});
