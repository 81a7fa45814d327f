import type { Triple } from '../../sphere/cube.js';

/** The function of place-light.glsl. `uniform` gives the value of each uniform, and of the switch `HAS_AIR`. */
export function placeLight(uniform: (name: string) => unknown, point: Triple): Record<'sun' | 'sky' | 'ground', Triple>;
