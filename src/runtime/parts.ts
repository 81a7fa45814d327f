import { air } from './air/air.js';
import { giant } from './giant/giant.js';
import type { PartMaker } from './part.js';
import { rings } from './rings/rings.js';
import { sea } from './sea/sea.js';
import { nearField } from './surface/near-field.js';
import { surface } from './surface/surface.js';

/** In the order that they extend the surface's material. */
// biome-ignore format: one part to a line
export const PARTS: readonly PartMaker[] = [
  surface,
  giant,
  rings,
  air,
  nearField,
  sea,
];
