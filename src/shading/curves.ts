/** GLSL's everyday functions, for the code that works out uniforms. */
export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** 1 up to `full`, and 0 from `none`. */
export const fadeOut = (full: number, none: number, value: number): number => 1 - smoothstep(full, none, value);
