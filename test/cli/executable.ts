import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

export const EXECUTABLE = fileURLToPath(new URL('../../bin/planetgen.js', import.meta.url));

/** `code` is the exit code, or the signal that ended it. */
export const watch = (child: ChildProcessWithoutNullStreams) => {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return { child, finished: once(child, 'close').then(([code, signal]) => ({ code: code ?? signal, ...output })) };
};

/** Starts the built executable as a user would. */
export const start = (cwd: string, args: string[]) => watch(spawn(process.execPath, [EXECUTABLE, ...args], { cwd }));

export const planetgen = (cwd: string, ...args: string[]) => start(cwd, args).finished;

export const node = (cwd: string, args: string[], env = {}) =>
  watch(spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } })).finished;
