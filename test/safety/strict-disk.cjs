/**
 * Preloaded into a process under test, to make its disk refuse what others do. DISK is one of:
 *   windows     each rename is locked for a moment, and none may land on a folder
 *   mount:PATH  that folder is a bind mount on the same device, as Linux treats one
 */
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { constants } = require('node:os');

const LOCK_MS = 40;
const [, kind, mount] = process.env.DISK.match(/^(\w+):?(.*)/);
const lockedUntil = new Map();

const refusalOf = {
  windows(from, to) {
    if (!fs.existsSync(from)) return undefined;
    if (!lockedUntil.has(from)) lockedUntil.set(from, performance.now() + LOCK_MS);
    const isLocked = performance.now() < lockedUntil.get(from);
    return (isLocked || fs.statSync(to, { throwIfNoEntry: false })?.isDirectory()) && 'EPERM';
  },
  mount(from, to) {
    if (from.startsWith(`${mount}/`) !== to.startsWith(`${mount}/`)) return 'EXDEV';
    return [from, to].includes(mount) && 'EBUSY';
  },
}[kind];

const { renameSync } = fs;
fs.renameSync = (from, to) => {
  const code = refusalOf(from, to);
  if (code) throw Object.assign(new Error(code), { code, errno: -constants.errno[code], syscall: 'rename' });
  renameSync(from, to);
};
fs.promises.rename = async (from, to) => fs.renameSync(from, to);
syncBuiltinESMExports();
