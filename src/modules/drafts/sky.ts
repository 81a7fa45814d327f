/** Where new modules stand within their phases: first, just after `deposits`, or last. */
import { star } from '../shapes/star/star.js';
import { corona } from '../skies/corona.js';

export const first = [] as const;
export const middle = [] as const;
export const last = [star, corona] as const;
