import type { BakeRun } from './bake-run.js';

export interface BenchOptions {
  preset: string;
  seed: string;
  size: number;
  peer?: string;
  peerTexels?: number;
}

/** What every section is given. */
export interface Bench {
  options: BenchOptions;
  /** CPU seconds of one `simplex-noise` 3D call on this machine, in this run. */
  noiseCallSeconds: number;
  /** A bake of the chosen preset and size by the real executable. Each thread count is run once and shared. */
  bakeOn(threads: number): BakeRun;
}

export interface Row {
  label: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** One topic of the benchmark. A new one is a file that exports this, and a line in `main.ts`. */
export interface Section {
  /** For `--only`. */
  name: string;
  title: string;
  measure(bench: Bench): Row[] | Promise<Row[]>;
}

/** The size at which the whole-bake targets are set. At any other, figures are shown without them. */
export const TARGET_SIZE = 2048;
export const MOST_CALLS_PER_TEXEL = 20;
export const MOST_MEGABYTES = 1000;

export const targetAt = ({ options }: Bench, target: number): number | undefined =>
  options.size === TARGET_SIZE ? target : undefined;

export const callsPerTexel = ({ options, noiseCallSeconds }: Bench, cpuSeconds: number): number =>
  cpuSeconds / noiseCallSeconds / (6 * options.size * options.size);

export const isMissed = ({ value, atMost = Infinity, atLeast = -Infinity }: Row): boolean =>
  !(value <= atMost && value >= atLeast);

export function formatRow(row: Row): string {
  const { label, value, unit, atMost, atLeast } = row;
  const figure = `  ${label.padEnd(34)}${value.toFixed(value < 100 ? 2 : 0).padStart(9)} ${unit}`;
  if (atMost === undefined && atLeast === undefined) return figure;
  const target = atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`;
  return `${figure.padEnd(68)}${isMissed(row) ? 'MISSED' : 'met'}: ${target}`;
}
