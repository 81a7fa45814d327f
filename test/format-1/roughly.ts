import { expect } from 'vitest';

/** Sines and arctangents may differ in their last bits between engines. */
export const roughly = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? expect.closeTo(part, 6) : part));
