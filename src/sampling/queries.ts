/** What Node and `planetgen/query` both offer for a `Sampler`. None of it is part of the runtime. */
export { loadGeography } from './geography/geography.js';
export type * from './geography/types.js';
