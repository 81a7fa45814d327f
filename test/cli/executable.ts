import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const EXECUTABLE = fileURLToPath(new URL('../../bin/planetgen.js', import.meta.url));

/** Starts the built executable as a user would. */
export const start = (cwd: string, args: string[]) => {
  const child = spawn(process.execPath, [EXECUTABLE, ...args], { cwd });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return { child, finished: once(child, 'close').then(([code]) => ({ code, ...output })) };
};

export const planetgen = (cwd: string, ...args: string[]) => start(cwd, args).finished;
