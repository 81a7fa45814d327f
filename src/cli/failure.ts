import { constants } from 'node:os';
import { CommanderError } from 'commander';
import { ADDRESS_SPACE_ADVICE, addressSpaceLimit } from '../bake/address-space.js';
import { InputError } from '../recipe/input-error.js';
import { Interrupted } from './interrupt.js';
import { oneLine } from './print.js';

const WORK_FAILED = 1;
const BAD_INPUT = 2;

/** How V8 and the image library say that memory or a thread could not be had. */
const NO_ROOM = /allocation failed|out of memory|error creating thread/i;

function describe(error: unknown): string {
  const message = oneLine(error instanceof Error ? error.message : String(error));
  return NO_ROOM.test(message) && addressSpaceLimit() < Infinity ? `${message}; ${ADDRESS_SPACE_ADVICE}` : message;
}

/** Prints why a command ended and returns its exit code. */
export const reportFailure = (error: unknown, verbose: boolean): number => {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (error instanceof Interrupted) {
    console.error(error.message);
    return 128 + constants.signals[error.signal];
  }
  console.error('%s', `error: ${describe(error)}`);
  if (error instanceof InputError) return BAD_INPUT;
  if (verbose && error instanceof Error) console.error(error.stack);
  return WORK_FAILED;
};
