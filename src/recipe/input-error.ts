/** Something the user supplied is wrong. The message is one line: where, what arrived and what would do. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
