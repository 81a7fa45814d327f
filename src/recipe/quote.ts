const LONGEST = 60;

/** A user's value as it appears in a message: on one line, and short. */
export const quote = (value: unknown): string => {
  const isJson = typeof value === 'string' || typeof value === 'object';
  const text = isJson ? JSON.stringify(value) : String(value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
};
