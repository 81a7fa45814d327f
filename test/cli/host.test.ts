/** What planetgen asks of the process that it runs in, and what it leaves there. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { checkNode } from '../../src/bake/machine.js';
import { PLAIN, WITHOUT } from '../safety/small-world.js';
import { scratch } from '../scratch.js';
import { copyWorld, tinyMoon } from '../worlds.js';
import { EXECUTABLE, node, watch } from './executable.js';

const API = JSON.stringify(new URL('../../dist/index.js', import.meta.url));
const BAKE = ['bake', '--preset', 'plain.json', '--name', 'w', `--without=${WITHOUT}`];
const asModule = (script: string) => ['--input-type=module', '--eval', script];

describe.runIf(process.platform === 'linux')('under ulimit -v', () => {
  /** In a process group of its own, as a shell's job is, and with malloc as users have it. */
  const limited = (kB: number, cwd: string, args: string[]) =>
    watch(
      spawn('sh', ['-c', `unset GLIBC_TUNABLES; ulimit -v ${kB}; exec "$@"`, 'sh', process.execPath, ...args], {
        cwd,
        detached: true,
      }),
    );

  test('the command bakes with the threads that fit, and keeps its exit codes', async () => {
    const cwd = scratch({ 'plain.json': PLAIN });
    const run = (...args: string[]) => limited(2_500_000, cwd, [EXECUTABLE, ...args]).finished;
    expect(await run(...BAKE, '--size', '16', '--threads', '64', '--quiet')).toMatchObject({ code: 0, stderr: '' });
    expect(await run('sample', (await tinyMoon()).folder, '--at', '0,0')).toMatchObject({ code: 0, stderr: '' });
    expect(await run('sample', 'nowhere', '--at', '0,0')).toMatchObject({ code: 2 });
  });

  test.each([
    ['Ctrl-C, which reaches the whole job,', (pid) => process.kill(-pid, 'SIGINT'), 130, []],
    ['SIGTERM', (pid) => process.kill(pid, 'SIGTERM'), 143, []],
    ['SIGKILL', (pid) => process.kill(pid, 'SIGKILL'), 'SIGKILL', [expect.stringMatching(/^\.planetgen-/)]],
  ])('%s stops a bake', async (_, stop, code, left) => {
    const cwd = scratch({ 'plain.json': PLAIN });
    const { child, finished } = limited(8_000_000, cwd, [EXECUTABLE, ...BAKE, '--size', '4096', '--threads', '1']);
    await once(child.stderr, 'data');
    stop(child.pid);
    // The pipes close only once both processes have ended.
    expect([(await finished).code, readdirSync(join(cwd, 'out'))]).toEqual([code, left]);
  });

  test('the API names the flag, and does not blame the world', async () => {
    const cwd = scratch();
    await copyWorld(tinyMoon(), join(cwd, 'w'));
    const script = `import * as api from ${API};
      for (const call of [
        () => api.bake({ preset: 'moon', size: 16, threads: 1 }), () => api.exportWorld({ world: 'w' }),
        () => api.loadSampler('w'), () => api.validate('w'), () => api.site({ dir: 'w' }),
      ]) console.log(await call().catch((error) => error.message));`;
    const { code, stdout } = await limited(8_000_000, cwd, asModule(script)).finished;
    const advice = expect.stringMatching(/^there is no room.*ulimit -v.*--disable-wasm-trap-handler$/);
    expect([code, stdout.trim().split('\n')]).toEqual([0, Array(5).fill(advice)]);
  });
});

test("sharp's settings outlive calls that overlap, fail and abort", async () => {
  const script = `import sharp from 'sharp';
    const settings = () => [sharp.concurrency(), ...Object.values(sharp.cache()).map(({ max }) => max)].join();
    sharp.concurrency(3);
    sharp.cache({ memory: 7, files: 8, items: 9 });
    const { exportWorld } = await import(${API});
    const [, world, out] = process.argv;
    const flat = (name, more) => exportWorld({ world, out, name, format: 'strip', maps: ['albedo', 'roughness'], threads: 1, ...more });
    const atEncoding = (act) => ({ share }) => share > 0.85 && act();
    const stop = new AbortController();
    let late;
    const aborted = await flat('first', {
      signal: stop.signal,
      onProgress: atEncoding(() => {
        late ??= flat('late', { onProgress: atEncoding(() => { throw new Error('failed'); }) }).catch(String);
        stop.abort('aborted');
      }),
    }).catch(String);
    console.log(aborted, await late, settings());`;
  const { stdout } = await node('.', [...asModule(script), (await tinyMoon()).folder, scratch()]);
  expect(stdout).toBe('aborted Error: failed 3,7,8,9\n');
});

test('a Node outside the range in package.json is told so', async () => {
  expect(JSON.parse(readFileSync('package.json', 'utf8')).engines.node).toBe('^20.15.0 || >=22.2.0');
  for (const version of ['20.15.0', '22.2.0', '23.0.0']) checkNode(version);
  for (const version of ['18.20.5', '20.14.0', '21.7.3', '22.1.0']) expect(() => checkNode(version)).toThrow(version);
  const older = "data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '21.7.3' })";
  expect(await node('.', ['--import', older, EXECUTABLE, 'presets'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: this is Node 21.7.3; planetgen needs Node 22.2/),
  });
});
