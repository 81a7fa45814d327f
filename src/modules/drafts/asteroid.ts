/** Where new modules stand within their phases: first, just after `deposits`, or last. */

import { boulderFields } from '../landforms/boulder-fields.js';
import { grooves } from '../landforms/grooves.js';
import { ponds } from '../landforms/ponds.js';
import { slides } from '../landforms/slides.js';
import { figure, wrapFigure } from '../shapes/figure/figure.js';

/** `figure` must be the first of its phase, and `wrapFigure` must come before `settleGround`. */
export const first = [figure, wrapFigure] as const;
export const middle = [] as const;
export const last = [grooves, ponds, slides, boulderFields] as const;
