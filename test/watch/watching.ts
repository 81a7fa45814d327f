import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { EXECUTABLE, watch } from '../cli/executable.js';
import { scratch } from '../scratch.js';

export const PATIENCE = { timeout: 120_000, interval: 20 };

/** Starts `view --watch` in a user's folder for one test, with a temporary folder of its own. */
export async function startWatch(cwd: string, ...args: string[]) {
  const temporary = scratch();
  const flags = ['view', '--port', '0', '--size', '16', '--threads', '1', '--watch', ...args];
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
  const { child, finished } = watch(spawn(process.execPath, [EXECUTABLE, ...flags], { cwd, env }));
  const stop = () => {
    child.kill('SIGINT');
    return finished;
  };
  onTestFinished(async () => void (await stop()));
  const url = String(await once(child.stdout, 'data')).trim();
  const json = async (path) => (await fetch(url + path)).json();
  return {
    url,
    temporary,
    stop,
    json,
    /** What a page that opened now would hear. */
    async state() {
      for await (const chunk of (await fetch(`${url}.events`)).body) {
        return JSON.parse(Buffer.from(chunk).toString().split('\n')[0].replace('data: ', ''));
      }
    },
    /** Of the world that is listed. */
    async manifest() {
      const [world] = await json('worlds.json');
      return world && json(`${world.url}manifest.json`);
    },
  };
}
