import type { Float } from '../../graph/scalar.js';
import { signal } from '../../recipe/body.js';

/** The elevation of the top of what floats on the sea, and 0 where nothing does. The floor keeps its own. */
export const FREEBOARD = signal<Float | null>(() => null);
