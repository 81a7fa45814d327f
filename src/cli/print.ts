/** How the commands write for people and for programs. */

import type { SketchReport } from '../format/manifest.js';

export interface OutputFlags {
  json?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

/** Messages quote users' keys and paths, which may hold line breaks or a terminal's control codes. */
export const oneLine = (text: string): string => text.trim().replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, ' ');

export const printWarning = (message: string): void => console.error('%s', oneLine(`warning: ${message}`));

export const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** How a sketch's main colours were read, and where it lies. */
export function describeSketch({ colors, boundsDeg }: SketchReport): string {
  const width = Math.max(...colors.map(({ color }) => color.length));
  const rows = colors.map(
    ({ color, share, meaning }) => `${color.padEnd(width)} ${percent(share).padStart(6)}  ${meaning}`,
  );
  const place = boundsDeg
    ? `Sketch placed at ${boundsDeg.join(',')} (west, south, east, north; --bounds moves it)`
    : 'Sketch placed over the whole globe';
  return [`${place}, and read as:`, ...rows.map((row) => `  ${row.replace(/\p{Cc}/gu, ' ')}`)].join('\n');
}

export const formatBytes = (bytes: number): string => {
  if (bytes < 999_500) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 999_950_000 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
};

export const formatDuration = (seconds: number): string => {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
};
