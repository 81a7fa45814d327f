/** Ramps of plain numbers. Those of a field's expressions are in `graph/functions.ts`. */

export const clamp01 = (x: number): number => Math.min(1, Math.max(0, x));

/** `smoothstep`: from 0 at `from` to 1 at `to`, and level at both ends. */
export function ease(from: number, to: number, x: number): number {
  const t = clamp01((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}
