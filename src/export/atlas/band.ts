/** Draws some rows of an atlas: the ground from the field, then coasts and borders, lines, and lettering. */
import { cachedKernel, type KeyedKernel } from '../../bake/kernel-cache.js';
import { clamp } from '../../shading/curves.js';
import type { Rgb } from '../../shading/palettes.js';
import { type BandBuffer, writeBlock } from '../charts/band-buffer.js';
import { INKS, PAPER } from './inks.js';
import type { Lines, Stroke } from './lines.js';
import { platesAt } from './plate-map.js';
import { MapFrame, type Page } from './projections.js';
import { naturalLevel, type Painting, SEA_COLOR, strongest } from './themes.js';

/** Lettering, as RGBA. */
export interface Stamp {
  left: number;
  top: number;
  width: number;
  height: number;
  rgba: Uint8Array;
}

export interface AtlasBandTask {
  field: KeyedKernel;
  page: Page;
  painting: Painting;
  relief: number;
  hasSea: boolean;
  /** Only what may cross these rows. */
  lines: Lines;
  stamps: Stamp[];
  top: number;
  rows: number;
  bandBuffer: BandBuffer;
}

/** One row of the map. The planes are by column, from `first`. */
interface Row {
  first: number;
  last: number;
  directions: Float64Array;
  elevations: Float32Array;
  lakes?: Float32Array;
  ice?: Float32Array;
  planes: Float32Array[];
}

/** The share of its shading that the sea's floor shows. */
const FLOOR_RELIEF = 0.12;

function rowReader({ field, page, painting }: AtlasBandTask): (row: number) => Row {
  const [kernel, frame] = [cachedKernel(field), new MapFrame(page)];
  // The cause `lakes` would cost a third more.
  const extras = ['elevation', 'biome.ice', 'biome.water'];
  const outputs = [...painting.outputs, ...extras.filter((name) => kernel.outputNames.includes(name))];
  return (row) => {
    const all = new Float64Array(3 * page.width);
    const { first, last, footprint } = frame.trace(row, all);
    const directions = all.subarray(3 * first, 3 * last);
    const planes = kernel.sample(directions, outputs, footprint);
    const [elevations = new Float32Array(last - first), ice, lakes] = extras.map(
      (name) => planes[outputs.indexOf(name)],
    );
    const own =
      painting.kind === 'classes' && painting.plates
        ? [platesAt(painting.plates, directions)]
        : planes.slice(0, painting.outputs.length);
    return { first, last, directions, elevations, lakes, ice, planes: own };
  };
}

const classAt = ({ planes }: Row, at: number): number =>
  planes.length === 1 ? Math.round(planes[0][at]) : strongest(planes, at);

function blend(color: number[], other: Rgb, share: number): void {
  for (let axis = 0; axis < 3; axis++) color[axis] += (other[axis] - color[axis]) * share;
}

function paint(painting: Painting, row: Row, at: number, isSea: boolean, color: number[]): void {
  const { planes, elevations, lakes } = row;
  if (painting.kind === 'albedo') {
    for (let axis = 0; axis < 3; axis++) {
      color[axis] = naturalLevel(planes[axis][at], painting.lift, planes.length > 3 ? planes[3 + axis][at] : 0);
    }
    return;
  }
  if (painting.kind === 'heights') {
    const { stops } = painting;
    let next = 1;
    while (next < stops.length - 1 && stops[next][0] < elevations[at]) next++;
    blend(color, stops[next - 1][1], 1);
    blend(
      color,
      stops[next][1],
      clamp((elevations[at] - stops[next - 1][0]) / (stops[next][0] - stops[next - 1][0] || 1), 0, 1),
    );
  } else {
    blend(color, painting.colors[classAt(row, at)] ?? SEA_COLOR, 1);
    if (isSea) blend(color, SEA_COLOR, painting.plates ? 0.55 : 1);
  }
  if (!isSea && lakes && lakes[at] > 0) blend(color, INKS.lake, lakes[at]);
}

/** In elevation per radian, from one sample to another. Nothing counts as lower than `floor`. */
function slopeBetween(from: Row, at: number, to: Row, other: number, floor: number): number {
  const x = to.directions[3 * other] - from.directions[3 * at];
  const y = to.directions[3 * other + 1] - from.directions[3 * at + 1];
  const z = to.directions[3 * other + 2] - from.directions[3 * at + 2];
  return (
    (Math.max(floor, to.elevations[other]) - Math.max(floor, from.elevations[at])) /
    (Math.sqrt(x * x + y * y + z * z) + 1e-9)
  );
}

/** The share of a pixel that a coast covers, if one runs between it and a neighbour. */
const coastShare = (here: number, there: number): number => (here > 0 === there > 0 ? 0 : 1 - here / (here - there));

/** Fills a row's pixels, and notes in `open` the share of each on which a river would show. */
function drawRow(task: AtlasBandTask, [above, row, below]: Row[], pixels: Uint8ClampedArray, open: Uint8Array): void {
  const { painting, relief, hasSea } = task;
  const { first, last, elevations, lakes, ice } = row;
  const color = [0, 0, 0];
  for (let column = first; column < last; column++) {
    const at = column - first;
    const left = Math.max(0, at - 1);
    const right = Math.min(last - first - 1, at + 1);
    const upper = column >= above.first && column < above.last ? above : row;
    const lower = column >= below.first && column < below.last ? below : row;
    const over = column - upper.first;
    const under = column - lower.first;
    const here = elevations[at];
    const isSea = hasSea && here <= 0;
    paint(painting, row, at, isSea, color);

    // Lit from the top left.
    const gain = isSea ? (painting.kind === 'classes' ? 0 : FLOOR_RELIEF * relief) : relief;
    const floor = hasSea && !isSea ? 0 : -1;
    const lean = gain * (slopeBetween(row, left, row, right, floor) + slopeBetween(upper, over, lower, under, floor));
    const light = (0.62 * lean) / Math.sqrt(1 + lean * lean);
    blend(color, light > 0 ? INKS.sunlit : INKS.shade, light > 0 ? 0.55 * light : -light);
    if (hasSea) {
      const across = Math.max(coastShare(here, elevations[left]), coastShare(here, elevations[right]));
      const down = Math.max(coastShare(here, upper.elevations[over]), coastShare(here, lower.elevations[under]));
      blend(color, INKS.coast, (painting.kind === 'albedo' ? 0.45 : 0.85) * Math.max(across, down));
    }
    if (painting.kind === 'classes' && painting.plates) {
      const own = classAt(row, at);
      const others =
        Number(own !== classAt(row, left)) +
        Number(own !== classAt(row, right)) +
        Number(own !== classAt(upper, over)) +
        Number(own !== classAt(lower, under));
      blend(color, INKS.border, Math.min(1, 0.7 * others));
    }
    for (let axis = 0; axis < 3; axis++) pixels[3 * column + axis] = 255 * color[axis];
    // A lake is water on every side, which a river's own water seldom is.
    const lake = lakes?.[at]
      ? Math.min(lakes[left], lakes[right], upper.lakes?.[over] ?? 0, lower.lakes?.[under] ?? 0)
      : 0;
    open[column] = isSea ? 0 : 255 * (1 - Math.min(1, lake + (ice?.[at] ?? 0)));
  }
}

/** By pixel, how much of it the strokes cover. */
function cover(strokes: Stroke[], width: number, top: number, rows: number): Uint8Array {
  const shares = new Uint8Array(width * rows);
  for (const [x0, y0, x1, y1, thickness, opacity] of strokes) {
    const [dx, dy, reach] = [x1 - x0, y1 - y0, thickness / 2 + 0.5];
    const perSquare = 1 / (dx * dx + dy * dy + 1e-9);
    const [left, right] = [
      Math.max(0, Math.floor(Math.min(x0, x1) - reach)),
      Math.min(width, Math.max(x0, x1) + reach),
    ];
    const bottom = Math.min(top + rows, Math.max(y0, y1) + reach);
    for (let row = Math.max(top, Math.floor(Math.min(y0, y1) - reach)); row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const along = clamp(((column + 0.5 - x0) * dx + (row + 0.5 - y0) * dy) * perSquare, 0, 1);
        const x = column + 0.5 - x0 - along * dx;
        const y = row + 0.5 - y0 - along * dy;
        const at = (row - top) * width + column;
        shares[at] = Math.max(shares[at], 255 * opacity * Math.min(1, reach - Math.sqrt(x * x + y * y)));
      }
    }
  }
  return shares;
}

export function drawAtlasBand(task: AtlasBandTask): void {
  const { page, top, rows, lines, stamps, bandBuffer } = task;
  const { width } = page;
  const pixels = new Uint8ClampedArray(3 * width * rows);
  Buffer.from(pixels.buffer).fill(Uint8Array.from(PAPER, (level) => 255 * level));
  const open = new Uint8Array(width * rows);
  const read = rowReader(task);
  let recent = [read(top - 1), read(top)];
  for (let row = 0; row < rows; row++) {
    recent = [...recent.slice(-2), read(top + row + 1)];
    drawRow(task, recent, pixels.subarray(3 * width * row), open.subarray(width * row));
  }
  const lay = (at: number, axis: number, level: number, share: number): void => {
    pixels[3 * at + axis] += (level - pixels[3 * at + axis]) * share;
  };
  for (const name of ['rivers', 'graticule', 'frame'] as const) {
    const shares = cover(lines[name], width, top, rows);
    for (let at = 0; at < shares.length; at++) {
      if (shares[at] === 0) continue;
      const share = (shares[at] / 255) * (name === 'rivers' ? open[at] / 255 : 1);
      for (let axis = 0; axis < 3; axis++) lay(at, axis, 255 * INKS[name][axis], share);
    }
  }
  for (const stamp of stamps) {
    for (let row = Math.max(top, stamp.top); row < Math.min(top + rows, stamp.top + stamp.height); row++) {
      for (let column = Math.max(0, stamp.left); column < Math.min(width, stamp.left + stamp.width); column++) {
        const from = 4 * ((row - stamp.top) * stamp.width + column - stamp.left);
        for (let axis = 0; axis < 3; axis++)
          lay((row - top) * width + column, axis, stamp.rgba[from + axis], stamp.rgba[from + 3] / 255);
      }
    }
  }
  writeBlock(bandBuffer, 0, top, rows, new Uint8Array(pixels.buffer));
}
