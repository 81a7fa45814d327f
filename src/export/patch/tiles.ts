/** A patch's tiles. They are cut from one projection, so that neighbours take the very same samples along their edge. */

import { type Chart, patchChart } from '../../sampling/charts.js';
import { along, tangentsAt } from '../../sampling/place.js';
import { stepFrom } from '../../sampling/surroundings.js';
import type { Triple } from '../../sphere/cube.js';
import { angleBetween, dot } from '../../sphere/directions.js';

/** Angles are in radians. It can be sent to a worker. */
export interface Tile {
  /** From the west, and from the north. */
  column: number;
  row: number;
  /** Of the whole patch. */
  centre: Triple;
  /** The tile's side, and how many of those its middle lies east and south of the patch's. */
  span: number;
  offset: [east: number, south: number];
}

export const tilesOf = (centre: Triple, span: number, count: number): Tile[] =>
  Array.from({ length: count * count }, (_, index) => {
    const [column, row] = [index % count, Math.floor(index / count)];
    return { column, row, centre, span, offset: [column - (count - 1) / 2, row - (count - 1) / 2] };
  });

/** `size` samples from edge to edge, and a `border` of more on every side. */
export function chartOf({ centre, span, offset }: Tile, size: number, footprint: number, border = 0): Chart {
  const side = size + 2 * border;
  const shift = offset.map((tiles) => tiles * (size - 1)) as Tile['offset'];
  return { ...patchChart(centre, span, size, shift), width: side, height: side, footprint };
}

export function middleOf({ centre, span, offset: [east, south] }: Tile): Triple {
  return stepFrom(centre, Math.atan2(-south, east) / (2 * Math.PI), span * Math.sqrt(east * east + south * south));
}

/** Returns a function that gives where a direction lies, in shares of the way across a tile and down it. */
export function locatorOf({ centre, span, offset }: Tile): (up: Triple) => [across: number, down: number] {
  const [east, north] = tangentsAt(centre);
  return (up) => {
    const step = along(up, centre, -1);
    const [x, y] = [dot(step, east), -dot(step, north)];
    const scale = angleBetween(centre, up) / (Math.sqrt(x * x + y * y) || 1) / span;
    return [x * scale - offset[0] + 0.5, y * scale - offset[1] + 0.5];
  };
}
