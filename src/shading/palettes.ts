/** The colours of the diagnostic views, in sRGB from 0 to 1. The shader, the legends and the atlas read them from here. */
import { mix } from './curves.js';
export type Rgb = readonly [red: number, green: number, blue: number];

export const grey = (level: number): Rgb => [level, level, level];
export const mixRgb = (from: Rgb, to: Rgb, share: number): Rgb => [
  mix(from[0], to[0], share),
  mix(from[1], to[1], share),
  mix(from[2], to[2], share),
];

export const PALETTES = {
  // It grows lighter all the way, so it can be read without telling hues apart.
  ramp: [
    [0.14, 0.07, 0.3],
    [0.16, 0.42, 0.6],
    [0.3, 0.75, 0.45],
    [1, 0.93, 0.3],
  ],
  signed: [[0, 0.2, 0.8], grey(0.5), [1, 0.75, 0.1]],
  seaFloor: [
    [0.5, 0.75, 0.9],
    [0.02, 0.05, 0.25],
  ],
  land: [[0.15, 0.42, 0.22], [0.75, 0.72, 0.4], [0.55, 0.35, 0.22], grey(1)],
  gapWithin: [
    [0, 0.08, 0.25],
    [0, 0.8, 0.5],
  ],
  gapBeyond: [
    [1, 1, 0],
    [1, 0, 0],
  ],
  depth: [
    [0.65, 1, 0.95],
    [0.03, 0.05, 0.4],
  ],
  wetness: [
    [0.45, 0.36, 0.25],
    [0.1, 0.6, 1],
  ],
  airMix: [
    [0.2, 0.5, 1],
    [1, 0.55, 0.1],
  ],
} as const satisfies Record<string, readonly Rgb[]>;

export const DRY_GREY = 0.35;
/** Depths, in elevation, that part the classes of water. */
export const DEPTH_STEPS = [0.02, 0.1, 0.35, 0.7];

/** The golden ratio keeps the hues of neighbouring indices far apart. `viewClass` (diagnostics.glsl) is its twin. */
export function classColor(index: number): Rgb {
  const channel = (phase: number): number =>
    (0.6 + 0.38 * Math.cos(2 * Math.PI * (0.618034 * index + phase))) * (1 - 0.18 * (index % 3));
  return [channel(0), channel(0.333), channel(0.667)];
}
