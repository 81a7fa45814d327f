/** An image whose header has been read, whatever its format, and its samples exactly as they are stored. */
import type { Placement } from '../simulation/imported/placement.js';

/** One row of samples. The arrays are filled again for the next row. */
export interface Row {
  /** Grey, or red, green and blue. A sample that the file declares to be missing is NaN. */
  channels: Float32Array[];
  /** From 0 to 1. */
  opacity: Float32Array;
}

/** What a TIFF declares its samples to mean: `sample * scale + offset` of a unit. */
export interface SampleScale {
  scale: number;
  offset: number;
  unit?: string;
}

export interface Image {
  /** The flag and the file, to begin a message with. */
  label: string;
  width: number;
  height: number;
  /** The samples that stand for them. */
  black: number;
  white: number;
  /** Only a TIFF has one, and so only a TIFF can hold heights with no range. */
  measure?: SampleScale;
  /** How its rows and columns lie. `units` says what the coordinates count, if the file has any of its own. */
  frame?: { placement: Placement; units?: 'degrees' | { projection: string } };
  /** Of a grey TIFF, how many it has besides alpha. Only the first is read. */
  bands?: number;
  /** In the order of the file. */
  rows(): AsyncIterable<Row>;
}

export const DAMAGED = 'is damaged or cut short; save or download it again';

export const blankRow = (width: number, isColour: boolean): Row => ({
  channels: Array.from({ length: isColour ? 3 : 1 }, () => new Float32Array(width)),
  opacity: new Float32Array(width).fill(1),
});

export type StoredSamples = ArrayLike<number> & { subarray(start: number, end: number): ArrayLike<number> };

/** Fills `target` with one channel of interleaved samples. */
export function copyChannel(samples: StoredSamples, start: number, stride: number, target: Float32Array): void {
  if (stride === 1) target.set(samples.subarray(start, start + target.length));
  else for (let column = 0, at = start; column < target.length; column++, at += stride) target[column] = samples[at];
}

/** Rec. 709 weights, in a form that leaves grey exactly as it is. */
export const brightness = (red: number, green: number, blue: number): number =>
  red + 0.7152 * (green - red) + 0.0722 * (blue - red);

export const percent = (share: number): string => `${Number((100 * share).toPrecision(2))}%`;
