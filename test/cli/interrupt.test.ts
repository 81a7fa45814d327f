import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readFiles, scratch, untilHalfWritten } from '../scratch.js';
import { planetgen, start } from './executable.js';

const SMALL = ['bake', '--size', '16', '--threads', '1', '--without', 'meshes,field', '--set', 'worldCells=96'];
/** In place of Pelagia, with nothing to simulate. */
const PLAIN = ['--preset', 'plain.json', '--name', 'pelagia-42'];

it.skipIf(process.platform === 'win32')('keeps the old world through an interrupted and a killed bake', async () => {
  const cwd = scratch({ 'plain.json': '{ "relief": {} }' });
  const out = join(cwd, 'out');
  const first = await planetgen(cwd, ...SMALL, ...PLAIN);
  expect(first.stdout).toMatch(/^Baked in .*pelagia-42 \(\d+ kB\)\n$/);
  expect(first.stderr).toMatch(/^( *\d+% [\w ,.]+\n)+$/);
  const world = readFiles(join(out, 'pelagia-42'));

  const stopWhileWriting = async (signal: NodeJS.Signals) => {
    const { child, finished } = start(cwd, ['bake', ...PLAIN, '--size', '2048', '--threads', '1']);
    await untilHalfWritten(out);
    child.kill(signal);
    const result = await finished;
    expect(readFiles(join(out, 'pelagia-42'))).toEqual(world);
    return result;
  };

  const interrupted = await stopWhileWriting('SIGINT');
  expect(interrupted.code).toBe(130);
  expect(interrupted.stderr).toMatch(/\ninterrupted; nothing was replaced\n$/);
  expect(readdirSync(out)).toEqual(['pelagia-42']);

  expect((await stopWhileWriting('SIGKILL')).code).toBe('SIGKILL');
  expect(readdirSync(out)).toHaveLength(2);
  expect((await planetgen(cwd, ...SMALL, ...PLAIN)).code).toBe(0);
  expect(readdirSync(out)).toEqual(['pelagia-42']);
});
