export interface TerrainOptions {
  /** The most memory that chunks may hold. Default 256e6, and at least 16e6. */
  budgetBytes?: number;
  /** The widest that a sample of colour and slope may look, in pixels. A mesh cell is four times that. Default 2. */
  pixelError?: number;
  /** How many Web Workers build chunks. Default: one fewer than the cores, from 1 to 4. */
  workers?: number;
}

export const TERRAIN_DEFAULTS = { budgetBytes: 256e6, pixelError: 2 } as const;

function check(name: string, value: number, least: number, most: number, example: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new RangeError(`planetgen: ${name} is ${value}; use a number from ${least} to ${most}, such as ${example}`);
}

export function resolveOptions({
  budgetBytes = TERRAIN_DEFAULTS.budgetBytes,
  pixelError = TERRAIN_DEFAULTS.pixelError,
  workers = Math.max(1, Math.min(4, (globalThis.navigator?.hardwareConcurrency ?? 2) - 1)),
}: TerrainOptions): Required<TerrainOptions> {
  return {
    budgetBytes: check('budgetBytes', budgetBytes, 16e6, 16e9, TERRAIN_DEFAULTS.budgetBytes),
    pixelError: check('pixelError', pixelError, 0.25, 64, TERRAIN_DEFAULTS.pixelError),
    workers: Math.floor(check('workers', workers, 1, 32, 4)),
  };
}
