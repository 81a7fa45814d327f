import { loadPreset } from '../../src/files/presets/load.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import type { ImportOptions } from '../../src/import/options.js';
import { paint } from './images.js';

export const WIDTH = 128;
export const PEAK = 6000;
export const preset = await loadPreset('pelagia', ['radiusKm=6000', 'peakHeightKm=6']);
export const bytes = paint(WIDTH, (x, y, z) => Math.round(128 + 70 * x * z + 50 * y + 30 * Math.sin(5 * x)));
export const metres = bytes.map((level) => 40 * level - 5100);
export const heightRange = [-5100, 5100] as const;

export async function read(options: ImportOptions) {
  const warnings: string[] = [];
  const { raster } = await importTerrain({ ...options, onWarning: (line) => warnings.push(line) }, preset);
  return { values: Array.from(raster.values), warnings };
}

export const worstGap = (a: number[], b: number[]) => Math.max(...a.map((value, at) => Math.abs(value - b[at])));
