import { format } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bake } from '../../src/bake/bake.js';
import { printWorld } from '../../src/cli/bake.js';
import { phoneWarnings } from '../../src/format/weight.js';
import { scratch } from '../scratch.js';

vi.mock('../../src/format/weight.js', { spy: true });

test('the warning for phones is in the report of a bake, and on stderr unless it is quiet', async () => {
  vi.mocked(phoneWarnings).mockImplementationOnce(({ maps }) => [`heavy at ${maps.albedo.size}`]);
  const report = await bake({ preset: {}, size: 16, without: ['meshes', 'field'], out: scratch(), threads: 1 });
  const stderr = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => stderr.mockRestore());
  printWorld(report, { quiet: true });
  printWorld(report, { json: true });
  expect(stderr.mock.calls.map((args) => format(...args))).toEqual([`warning: ${report.folder}: heavy at 16`]);
});
