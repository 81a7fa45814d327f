/** The kind of country about each place, which decides the shape of its valleys. It is held at half the grid's cells. */
import type { Random } from '../../noise/random.js';
import { blur, positivePart, resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { HEAT } from '../climate/constants.js';
import type { WorldSettings } from '../settings.js';

export interface Country {
  /** The mean slope between nodes of the whole grid, in elevation per radian. */
  steepness: Float32Array;
  /** The most that a ridge may stand above the grid's own ground. */
  headroom: Float32Array;
  /** 1 where a hard bed lies flat, and makes a plateau. -1 where the beds are folded. */
  structure: Float32Array;
  /** The elevation of the flat bed's top. */
  caprock: Float32Array;
  /** 1 where glaciers have widened the valleys. */
  glacial: Float32Array;
}

const share = (from: number, to: number, value: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));

/** Regions some ten degrees across, about ±1. */
function provinces(to: Lattice, random: Random): Float32Array {
  const [few, more] = [latticeOf(10), latticeOf(40)];
  const drawn = Float32Array.from({ length: few.nodeCount }, () => random.between(-2, 2));
  return resample(more, blur(more, resample(few, drawn, more), 4), to);
}

function slopesOf({ neighbours, spacing }: Lattice, land: Float32Array): Float32Array {
  const slopes = new Float32Array(land.length);
  for (let node = 0; node < land.length; node++) {
    if (land[node] === 0) continue;
    let drops = 0;
    for (let link = 8 * node; link < 8 * node + 4; link++) drops += Math.abs(land[neighbours[link]] - land[node]);
    slopes[node] = drops / (2.5 * spacing);
  }
  return slopes;
}

/** The warmest month, in °C, over which a range's valleys lose the marks of its last ice age. */
const [GLACIATED, UNGLACIATED] = [7, 13];

export function describeCountry(
  grid: Lattice,
  heights: Float32Array,
  {
    preset,
    random,
    coarse,
    summerC,
  }: { preset: WorldSettings; random: Random; coarse: Lattice; summerC?: Float32Array },
): { half: Lattice; country: Country } {
  const half = latticeOf(grid.cells >> 1);
  const land = positivePart(heights);
  const [steepness, level] = [slopesOf(grid, land), land].map((values) =>
    blur(half, resample(grid, blur(grid, values), half)),
  );
  const regional = blur(half, steepness, 6);
  const province = provinces(half, random.fork('provinces'));
  const summers = summerC && resample(coarse, summerC, half);
  const [headroom, structure, caprock, glacial] = [0, 1, 2, 3].map(() => new Float32Array(half.nodeCount));
  const depth = Math.max(1, preset.gullies?.depth ?? 0);
  for (let node = 0; node < half.nodeCount; node++) {
    const slope = regional[node];
    headroom[node] = grid.spacing * depth * (3 * Math.max(slope, steepness[node]) + 0.5);
    if (level[node] === 0) continue;
    caprock[node] = level[node] + 0.12 * grid.spacing * slope;
    if (summers) {
      const summer = summers[node] - HEAT.lapseRate * preset.peakHeightKm * level[node];
      glacial[node] = share(UNGLACIATED, GLACIATED, summer) * share(0.8, 2.5, slope);
    }
    const plateau = share(0.45, 0.75, province[node]) * share(0.01, 0.03, level[node]) * share(11, 7, slope);
    const folds = preset.continents ? share(-0.35, -0.7, province[node]) * share(1, 2.5, slope) : 0;
    structure[node] = (plateau - folds) * (1 - glacial[node]);
  }
  return { half, country: { steepness, headroom, structure, caprock, glacial } };
}
