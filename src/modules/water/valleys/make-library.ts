/** Makes the library. Its pictures are drawn by the field's own code, from reaches that are stamped with the last ones. */
import { compileKernel } from '../../../graph/compile.js';
import { table } from '../../../graph/control.js';
import { Kernel } from '../../../graph/kernel.js';
import { float, input } from '../../../graph/scalar.js';
import {
  COLUMNS,
  NODES_IN_CELL,
  ROWS,
  type StripReach,
  SUPPORT,
  simulateHillside,
} from '../../../simulation/valleys/hillside.js';
import type { Library } from '../../../simulation/valleys/valleys.js';
import { HEIGHT_STEPS, LIST_LENGTH, PICTURES, pictureSize, REACH_KEYS, REACH_STEPS, TEXELS } from './library.js';
import { cutHillside } from './lowest.js';

function distanceTo({ footX, footY, headX, headY }: StripReach, x: number, y: number): number {
  const [dx, dy, px, py] = [headX - footX, headY - footY, x - footX, y - footY];
  const along = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy)));
  const [offX, offY] = [px - along * dx, py - along * dy];
  return Math.sqrt(offX * offX + offY * offY);
}

/** Points of a square that are tried, along each side. Any other is within 0.12 of one. */
const TRIED = [0, 1, 2, 3, 4, 5, 6].map((step) => step / 6);

function listReaches(reaches: StripReach[]): Int16Array {
  const lists = new Int16Array(LIST_LENGTH * COLUMNS * ROWS);
  for (let square = 0; square < COLUMNS * (ROWS - 1); square++) {
    const [column, row] = [square % COLUMNS, Math.floor(square / COLUMNS)];
    const near = Array.from({ length: 49 }, (_, i) => square + (i % 7) - 3 + (Math.floor(i / 7) - 3) * COLUMNS)
      .filter((index) => reaches[index] && distanceTo(reaches[index], column + 0.5, row + 0.5) < SUPPORT + 0.71)
      .filter((index) =>
        TRIED.some((u) => TRIED.some((v) => distanceTo(reaches[index], column + u, row + v) < SUPPORT + 0.02)),
      )
      .sort(
        (a, b) => distanceTo(reaches[a], column + 0.5, row + 0.5) - distanceTo(reaches[b], column + 0.5, row + 0.5),
      );
    if (near.length >= LIST_LENGTH)
      throw new RangeError('the hillside has more reaches in one place than a list holds');
    lists.set([near.length, ...near], square * LIST_LENGTH);
  }
  return lists;
}

/** Half as fine. Texels lie on the stream, which stays at 0. */
function halve(values: Float32Array, level: number): Float32Array {
  const [[width, height], [columns, rows]] = [pictureSize(level), pictureSize(level + 1)];
  const read = (column: number, row: number): number =>
    values[Math.min(height - 1, row) * width + ((column + width) % width)];
  const across = (column: number, row: number): number =>
    0.6 * read(column, row) + 0.2 * (read(column - 1, row) + read(column + 1, row));
  const halved = new Float32Array(columns * rows);
  for (let at = 2 * columns; at < halved.length; at++) {
    const [column, row] = [2 * (at % columns), 2 * Math.floor(at / columns) - 1];
    halved[at] = 0.6 * across(column, row) + 0.2 * (across(column, row - 1) + across(column, row + 1));
  }
  return halved;
}

function storePictures(channels: Float32Array[]): Int16Array {
  const stored: number[] = [];
  for (let level = 0; level < PICTURES; level++) {
    const [columns] = pictureSize(level);
    for (let at = 0; at < channels[0].length; at++) {
      for (const values of channels)
        stored.push(
          Math.round(HEIGHT_STEPS * (at < columns ? -values[at + 2 * columns] : at < 2 * columns ? 0 : values[at])),
        );
    }
    channels = channels.map((values) => halve(values, level));
  }
  return Int16Array.from(stored);
}

/** Gullies this many times as steep as their streams are drawn, and the two channels are fitted to the results. */
const GROWTHS = [1.3, 1.7];

export function makeLibrary(): Record<keyof Library, Int16Array> {
  const strip = simulateHillside();
  const reaches = Int16Array.from(
    strip.flatMap((reach) => REACH_KEYS.map((key) => Math.round(reach[key] * REACH_STEPS[key]))),
  );
  const lists = listReaches(strip);
  const [columns, rows] = pictureSize(0);
  const points = Float32Array.from({ length: 3 * columns * rows }, (_, i) => {
    const texel = Math.floor(i / 3);
    return ([texel % columns, Math.max(0, Math.floor(texel / columns) - 1), 0][i % 3] * NODES_IN_CELL) / TEXELS;
  });
  const plain = points.filter((_, i) => i % 3 === 1).map((y) => (0.6 * y) / NODES_IN_CELL);
  let pictures = storePictures([plain, plain.map(() => 0)]);
  for (let round = 0; round < 2; round++) {
    const library = { reaches: table(reaches), lists: table(lists), pictures: table(pictures) };
    const level = {
      library,
      steepest: 12,
      leastDischarge: 0,
      halfWidth: 0,
      highestBank: 0,
      shallows: 1,
      finest: 1 / TEXELS,
    };
    const [zero, footprint] = [float(0), input('footprint')];
    const on = {
      x: input('x'),
      y: input('y'),
      tiltX: zero,
      tiltY: zero,
      streams: float(1),
      runoff: zero,
      wetFrom: zero,
      wetTo: zero,
      glacial: zero,
      usual: input('time'),
      texture: float(0.5),
      hardness: float(1),
    };
    const { height } = cutHillside(level, { ...on, gullies: input('time'), ceiling: on.y.add(3), footprint });
    const kernel = new Kernel(compileKernel({ height }));
    const [gentle, steep] = GROWTHS.map(
      (growth) => kernel.sample(points, ['height'], NODES_IN_CELL / TEXELS, growth)[0],
    );
    const gullies = steep.map((value, at) => (value - gentle[at]) / (GROWTHS[1] - GROWTHS[0]) / NODES_IN_CELL);
    pictures = storePictures([gentle.map((value, at) => value / NODES_IN_CELL - GROWTHS[0] * gullies[at]), gullies]);
  }
  return { reaches, lists, pictures };
}
