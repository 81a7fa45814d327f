/** GLSL's everyday functions, for the code that works out uniforms. */
import { ease } from '../sphere/easing.js';

export { clamp, ease as smoothstep } from '../sphere/easing.js';

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

/** 1 up to `full`, and 0 from `none`. */
export const fadeOut = (full: number, none: number, value: number): number => 1 - ease(full, none, value);
