/** Ramps of plain numbers. Those of a field's expressions are in `graph/functions.ts`. */

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export const clamp01 = (x: number): number => clamp(x, 0, 1);

/** `smoothstep`: from 0 at `from` to 1 at `to`, and level at both ends. */
export function ease(from: number, to: number, x: number): number {
  const t = clamp((x - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}
