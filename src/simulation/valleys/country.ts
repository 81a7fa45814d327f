/** The kind of country about each place, which decides the shape of its valleys. It is held at half the grid's cells. */
import type { Random } from '../../noise/random.js';
import { blur, positivePart, resample } from '../../sphere/filters.js';
import { type Lattice, latticeOf } from '../../sphere/lattice.js';
import { HEAT } from '../climate/constants.js';
import type { WorldSettings } from '../settings.js';

export interface Country {
  /** The mean slope between nodes of the whole grid, in elevation per radian. */
  steepness: Float32Array;
  /** The slope of its valleys' sides. */
  relief: Float32Array;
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

/** Regions about as large as a cell of a lattice of `cells`. Their values are about ±1. */
function provinces(to: Lattice, cells: number, random: Random): Float32Array {
  const [few, more] = [latticeOf(cells), latticeOf(Math.min(to.cells, 4 * cells))];
  const drawn = Float32Array.from({ length: few.nodeCount }, () => random.between(-2, 2));
  return resample(more, blur(more, resample(few, drawn, more), more.cells > 2 * cells ? 4 : 1), to);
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

/** A valley's sides are this many times as steep as the country, and have this slope where it is level. */
const [STEEPENING, LEAST_RELIEF] = [2, 0.12];
/** Rise over run at which hillsides fail. */
const STEEPEST = 0.85;

/** That slope in elevation per radian. */
export const steepestOf = (terrainAmplitude: number): number => STEEPEST / Math.max(terrainAmplitude, 0.01);

/** The warmest month, in °C, over which a range's valleys lose the marks of its last ice age. */
const [GLACIATED, UNGLACIATED] = [7, 13];

/** `depth` multiplies the relief of its valleys. */
export function describeCountry(
  grid: Lattice,
  heights: Float32Array,
  depth: number,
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
  const province = provinces(half, 10, random.fork('provinces'));
  const districts = provinces(half, half.cells >> 1, random.fork('districts'));
  const most = 0.55 * steepestOf(preset.terrainAmplitude);
  const summers = summerC && resample(coarse, summerC, half);
  const [relief, headroom, structure, caprock, glacial] = [0, 1, 2, 3, 4].map(() => new Float32Array(half.nodeCount));
  for (let node = 0; node < half.nodeCount; node++) {
    const slope = regional[node];
    const hardness = 0.35 + 1.1 * share(-0.45, 0.5, districts[node] + 0.2 * province[node]);
    const grown = depth * hardness * (STEEPENING * steepness[node] + LEAST_RELIEF);
    relief[node] = (grown * most) / Math.sqrt(grown * grown + most * most);
    headroom[node] = grid.spacing * (2.5 * Math.max(slope, steepness[node]) + 1.2 * relief[node] + 0.4);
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
  return { half, country: { steepness, relief, headroom, structure, caprock, glacial } };
}
