/** What the executable does before it loads any command. */
import { setFlagsFromString } from 'node:v8';
import { addressSpaceLimit } from '../bake/address-space.js';
import { checkNode, QUICK_JIT_FLAGS } from '../bake/machine.js';
import { RESTARTED } from './interrupt.js';

export async function start(): Promise<void> {
  checkNode();
  if (process.env[RESTARTED]) {
    // Work must not go on unseen once the process that the user started has been killed.
    const die = (): boolean => process.kill(process.pid, 'SIGKILL');
    if (process.connected === false) die();
    process.on('disconnect', die).channel?.unref();
  } else if (addressSpaceLimit() < Infinity) {
    return (await import('./restart.js')).restart();
  }
  for (const flag of QUICK_JIT_FLAGS) setFlagsFromString(flag);
  return (await import('./main.js')).main(process.argv);
}
