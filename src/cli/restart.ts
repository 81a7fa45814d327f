/** Runs the command again in a Node that is set up for limited address space, which only start-up flags can do. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ADDRESS_SPACE_ADVICE, threadsThatFit, wasmMemoryCap } from '../bake/address-space.js';
import { PAGE_BYTES } from '../graph/wasm-memory.js';
import { RESTARTED, STOP_SIGNALS } from './interrupt.js';

/** How V8 and C++ libraries end a process when an allocation fails. */
const CRASHES = ['SIGABRT', 'SIGTRAP', 'SIGILL', 'SIGSEGV'];

/** Ends as the other process does. That one ends with this one too, since it watches the channel between them. */
export async function restart(): Promise<void> {
  const flags = ['--disable-wasm-trap-handler', `--wasm-max-mem-pages=${Math.floor(wasmMemoryCap() / PAGE_BYTES)}`];
  const env = {
    // glibc would reserve 64 MB for each thread.
    MALLOC_ARENA_MAX: '2',
    ...process.env,
    UV_THREADPOOL_SIZE: String(Math.min(Number(process.env.UV_THREADPOOL_SIZE), threadsThatFit() + 4)),
    [RESTARTED]: '1',
  };
  const child = spawn(process.execPath, [...flags, ...process.execArgv, ...process.argv.slice(1)], {
    env,
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  const endBy = (signal: NodeJS.Signals): void => {
    process.removeAllListeners(signal).kill(process.pid, signal);
  };
  for (const signal of STOP_SIGNALS) {
    process.once(signal, () => {
      process.once(signal, () => {
        child.kill('SIGKILL');
        endBy(signal);
      });
      child.kill(signal);
    });
  }

  const [code, signal] = await once(child, 'exit');
  if (CRASHES.includes(signal)) throw new Error(`Node crashed with ${signal}; ${ADDRESS_SPACE_ADVICE}`);
  if (signal) endBy(signal);
  else process.exitCode = code;
}
