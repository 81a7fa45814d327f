/** Something the user supplied is wrong. The message is one line: where, what arrived and what would do. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

const LONGEST = 60;

/** A user's value as it appears in a message: on one line, and short. */
export const quote = (value: unknown): string => {
  const isJson = typeof value === 'string' || typeof value === 'object';
  const text = isJson ? JSON.stringify(value) : String(value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
};
