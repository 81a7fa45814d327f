/** The latitude and longitude grid that climate is solved on. Rows run north from the south pole, columns east. */
import type { CubeGrid } from '../../sphere/grid.js';

/** Landforms may pile up far past elevation 1, where the field cuts them off, and where the air would vanish. */
const HIGHEST = 1.5;

/** Columns are never taken as narrower than this share of a row's height, which keeps the poles from being stiff. */
const NARROWEST = 0.2;

/** Eastward and northward parts, by cell. */
export interface Flow {
  east: Float32Array;
  north: Float32Array;
}

export const bump = (x: number): number => Math.exp(-x * x);
export const clamp = (x: number, low: number, high: number): number => Math.max(low, Math.min(high, x));

export class Globe {
  readonly columns: number;
  readonly cellCount: number;
  /** Radians between rows. */
  readonly step: number;
  /** By row: radians, their cosine, and the radians between columns. */
  readonly latitudes: Float64Array;
  readonly cosines: Float64Array;
  readonly widths: Float64Array;

  constructor(readonly rows: number) {
    this.columns = 2 * rows;
    this.cellCount = rows * this.columns;
    this.step = Math.PI / rows;
    this.latitudes = Float64Array.from({ length: rows }, (_, row) => (row + 0.5 - rows / 2) * this.step);
    this.cosines = this.latitudes.map(Math.cos);
    this.widths = this.cosines.map((cosine) => Math.max(NARROWEST, cosine) * this.step);
  }

  field(): Float32Array {
    return new Float32Array(this.cellCount);
  }

  /** Each cell's share of land and mean height above the sea, from `taps` x `taps` samples of a cube grid. */
  survey(grid: CubeGrid, elevation: Float32Array, peakHeightKm: number, taps: number) {
    const { rows, columns, step } = this;
    const land = this.field();
    const heightsKm = this.field();
    const share = 1 / (taps * taps);
    const longitudes = Float64Array.from({ length: columns * taps }, (_, at) => ((at + 0.5) / taps) * step - Math.PI);
    const sines = longitudes.map(Math.sin);
    const cosines = longitudes.map(Math.cos);
    for (let line = 0; line < rows * taps; line++) {
      const latitude = ((line + 0.5) / taps) * step - Math.PI / 2;
      const y = Math.sin(latitude);
      const ring = Math.cos(latitude);
      const start = Math.floor(line / taps) * columns;
      for (let at = 0; at < sines.length; at++) {
        const height = Math.min(HIGHEST, grid.sample(elevation, ring * sines[at], y, ring * cosines[at]));
        if (height <= 0) continue;
        const cell = start + ((at / taps) | 0);
        land[cell] += share;
        heightsKm[cell] += share * height * peakHeightKm;
      }
    }
    return { land, heightsKm };
  }

  /** Returns a function that carries values to a cube grid's nodes, with no pinch at the poles. */
  scatterTo({ directions, nodeCount }: CubeGrid): (valueByCell: Float32Array) => Float32Array {
    const { rows, columns, step } = this;
    const stride = columns + 2;
    const slots = new Int32Array(nodeCount);
    const across = new Float32Array(nodeCount);
    const above = new Float32Array(nodeCount);
    for (let node = 0; node < nodeCount; node++) {
      const u = (Math.atan2(directions[3 * node], directions[3 * node + 2]) + Math.PI) / step + 0.5;
      const v = Math.asin(directions[3 * node + 1]) / step + rows / 2 + 0.5;
      slots[node] = (v | 0) * stride + (u | 0);
      across[node] = u - (u | 0);
      above[node] = v - (v | 0);
    }
    const padded = new Float32Array(stride * (rows + 2));
    return (valueByCell) => {
      const even = this.blur(valueByCell, 0.4 * step);
      for (let row = -1; row <= rows; row++) {
        const start = clamp(row, 0, rows - 1) * columns;
        // Past a pole lies the same row, half a turn round.
        const turn = row < 0 || row === rows ? rows : columns;
        for (let at = 0; at < stride; at++) padded[(row + 1) * stride + at] = even[start + ((at - 1 + turn) % columns)];
      }
      const result = new Float32Array(nodeCount);
      for (let node = 0; node < nodeCount; node++) {
        const slot = slots[node];
        const lower = padded[slot] + (padded[slot + 1] - padded[slot]) * across[node];
        const upper = padded[slot + stride] + (padded[slot + stride + 1] - padded[slot + stride]) * across[node];
        result[node] = lower + (upper - lower) * above[node];
      }
      return result;
    };
  }

  /** Spreads values by a standard deviation of `reach` radians each way. */
  blur(valueByCell: Float32Array, reach: number): Float32Array {
    const { rows, columns, step } = this;
    const result = valueByCell.slice();
    for (let row = 0; row < rows; row++) {
      smoothRing(result.subarray(row * columns, (row + 1) * columns), reach / (step * this.cosines[row]));
    }
    const keep = persistence(reach / step);
    for (let cell = columns; cell < result.length; cell++)
      result[cell] += keep * (result[cell - columns] - result[cell]);
    for (let cell = result.length - columns - 1; cell >= 0; cell--) {
      result[cell] += keep * (result[cell + columns] - result[cell]);
    }
    return result;
  }

  /** Change per radian. */
  gradient(valueByCell: Float32Array): Flow {
    const { rows, columns, step, widths } = this;
    const east = this.field();
    const north = this.field();
    for (let row = 0, cell = 0; row < rows; row++) {
      const below = row > 0 ? columns : 0;
      const above = row < rows - 1 ? columns : 0;
      for (let column = 0; column < columns; column++, cell++) {
        const before = column > 0 ? cell - 1 : cell + columns - 1;
        const after = column < columns - 1 ? cell + 1 : cell - column;
        east[cell] = (valueByCell[after] - valueByCell[before]) / (2 * widths[row]);
        north[cell] = (valueByCell[cell + above] - valueByCell[cell - below]) / (2 * step);
      }
    }
    return { east, north };
  }

  /** Swaps east and west, about longitude 0. */
  mirror(valueByCell: Float32Array): Float32Array {
    const result = valueByCell.slice();
    for (let start = 0; start < result.length; start += this.columns)
      result.subarray(start, start + this.columns).reverse();
    return result;
  }

  /** Each value less the mean of its row. */
  departure(valueByCell: Float32Array): Float32Array {
    const { columns } = this;
    const result = this.field();
    for (let start = 0; start < result.length; start += columns) {
      let total = 0;
      for (let cell = start; cell < start + columns; cell++) total += valueByCell[cell];
      for (let cell = start; cell < start + columns; cell++) result[cell] = valueByCell[cell] - total / columns;
    }
    return result;
  }

  /** By area. */
  mean(valueByCell: Float32Array): number {
    let total = 0;
    let area = 0;
    for (let row = 0, cell = 0; row < this.rows; row++) {
      area += this.cosines[row] * this.columns;
      for (let column = 0; column < this.columns; column++) total += valueByCell[cell++] * this.cosines[row];
    }
    return total / area;
  }
}

/** What a running mean keeps at each cell so that one pass each way spreads by a standard deviation of `cells`. */
function persistence(cells: number): number {
  const variance = cells * cells;
  return (variance + 1 - Math.sqrt(2 * variance + 1)) / variance;
}

/** Blurs a closed loop of values in place. */
export function smoothRing(values: Float32Array, cells: number): void {
  const keep = persistence(cells);
  const count = values.length;
  const lead = Math.min(count, Math.ceil(5 * cells));
  for (let pass = 0; pass < 2; pass++) {
    let carried = 0;
    let weight = 0;
    for (let at = count - lead; at < count; at++) {
      carried = carried * keep + values[at];
      weight = weight * keep + 1;
    }
    carried /= weight;
    for (let at = 0; at < count; at++) values[at] = carried = values[at] + keep * (carried - values[at]);
    values.reverse();
  }
}

export function meanOf(fields: Float32Array[]): Float32Array {
  const result = new Float32Array(fields[0].length);
  for (const field of fields) for (let at = 0; at < result.length; at++) result[at] += field[at] / fields.length;
  return result;
}
