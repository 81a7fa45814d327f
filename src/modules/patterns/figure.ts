/** Where a sample lies on the body's overall figure, which is the unit sphere unless the `figure` layer reshapes it. */

import type { Float } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import type { Place } from '../../noise/place.js';
import { type Body, signal } from '../../recipe/body.js';

/** Its `direction` is the point itself, in radii, and its `footprint` is a length there. A sphere has only those. */
export interface FigurePlace extends Place {
  /** The figure's unit normal. */
  up?: Vec3;
  /** Ground moves along the radius, and so this far along the figure for each unit that it rises. */
  lean?: Vec3;
  /** The point's distance from the centre. */
  radius?: Float;
}

export const FIGURE = signal((body): FigurePlace => body.at);

/** A pattern that is read here, and not by direction, keeps its size and shape on the flanks of a long body. */
export const onFigure = (body: Body): FigurePlace => body.read(FIGURE);
