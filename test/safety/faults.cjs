/**
 * Preloaded into a process under test, and into its workers. FAULT is `kind:when`:
 *   kill:N   SIGKILL just before the Nth call that changes the disk
 *   full:N   the disk is full from the Nth call that needs room, counted in each thread
 *   exit:N   a worker ends in place of sending its Nth message
 *   throw:N  a worker meets an uncaught error after its Nth message
 *   SIGINT:PATTERN, SIGKILL:PATTERN
 *            that signal, once, just before a change to the disk whose name and path match, as in `rename .*out.w$`
 */
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { constants } = require('node:os');
const { isMainThread } = require('node:worker_threads');

const [kind, at] = process.env.FAULT.split(':');
const CHANGES = ['mkdir', 'writeFile', 'rename', 'rm', 'rmdir', 'unlink'];
let count = 0;
const signal = {
  calls: CHANGES,
  isDue: (change) => new RegExp(at).test(change) && ++count === 1,
  fault() {
    fs.writeSync(2, `sent ${kind}\n`);
    process.kill(process.pid, kind);
  },
};
const {
  calls,
  fault,
  isDue = () => ++count >= Number(at),
} = {
  SIGINT: signal,
  SIGKILL: signal,
  kill: { calls: CHANGES, fault: () => process.kill(process.pid, 'SIGKILL') },
  full: {
    calls: ['mkdir', 'writeFile'],
    fault() {
      throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', errno: -constants.errno.ENOSPC });
    },
  },
  exit: { fault: () => process.exit(9) },
  throw: {
    fault: () =>
      process.nextTick(() => {
        throw new Error('out of order');
      }),
  },
}[kind];

const faulty = (real, name) =>
  function (...args) {
    if (isDue(name && `${name} ${args[0]}`)) fault();
    return real.apply(this, args);
  };
if (!calls && !isMainThread) MessagePort.prototype.postMessage = faulty(MessagePort.prototype.postMessage);
for (const name of calls ?? []) {
  const promised = faulty(fs.promises[name], name);
  fs.promises[name] = async (...args) => promised(...args);
  fs[name] = faulty(fs[name], name);
  fs[`${name}Sync`] = faulty(fs[`${name}Sync`], name);
}
syncBuiltinESMExports();
