/**
 * The steady state of something carried by a flow, mixed by eddies, fed and lost:
 * flow · ∇x − mixing ∇²x + loss x = supply. Heat, moisture and the gyres are all this equation.
 * Hybrid upwind differences, solved by Gauss-Seidel sweeps with multigrid.
 */
import type { Flow, Globe } from './globe.js';

const CYCLES = 3;

/**
 * The pulls from two opposite sides on the block of four cells whose rows start at `low` and `high`. Over twice the
 * distance a flow pulls half as hard and mixing a quarter; a plain sum would overstate mixing, and converge slowly.
 */
function mergePulls(
  before: Float32Array,
  after: Float32Array,
  low: number,
  high: number,
  blockBefore: Float32Array,
  blockAfter: Float32Array,
  block: number,
): void {
  const back = before[low] + before[low + 1] + before[high] + before[high + 1];
  const ahead = after[low] + after[low + 1] + after[high] + after[high + 1];
  const flow = (back - ahead) / 4;
  const mixing = Math.max((back + ahead) / 8, Math.abs(flow));
  blockBefore[block] = mixing + flow;
  blockAfter[block] = mixing - flow;
}

/** One resolution of the equation: (loss + the four pulls) x = supply + each pull times that neighbour's x. */
class Level {
  readonly west: Float32Array;
  readonly east: Float32Array;
  readonly south: Float32Array;
  readonly north: Float32Array;
  readonly loss: Float32Array;
  readonly supply: Float32Array;
  private readonly inverse: Float32Array;
  /** With a spare row before and after. */
  readonly values: Float32Array;
  private readonly coarser?: Level;

  constructor(readonly rows: number) {
    const field = () => new Float32Array(2 * rows * rows);
    [this.west, this.east, this.south, this.north] = [field(), field(), field(), field()];
    [this.loss, this.supply, this.inverse] = [field(), field(), field()];
    this.values = new Float32Array(2 * rows * (rows + 2));
    if (rows % 2 === 0 && rows > 6) this.coarser = new Level(rows / 2);
  }

  /** Sums each block of four cells into the levels below. */
  prepare(): void {
    const { rows, west, east, south, north, loss, inverse, coarser } = this;
    for (let at = 0; at < loss.length; at++) inverse[at] = 1 / (loss[at] + west[at] + east[at] + south[at] + north[at]);
    if (!coarser) return;
    for (let row = 0, block = 0; row < rows; row += 2) {
      for (let low = 2 * rows * row, end = low + 2 * rows; low < end; low += 2, block++) {
        const high = low + 2 * rows;
        mergePulls(west, east, low, high, coarser.west, coarser.east, block);
        mergePulls(south, north, low, high, coarser.south, coarser.north, block);
        coarser.loss[block] = loss[low] + loss[low + 1] + loss[high] + loss[high + 1];
      }
    }
    coarser.south.fill(0, 0, rows);
    coarser.north.fill(0, -rows);
    coarser.prepare();
  }

  /** Each row is swept both ways, so that the wind carries a change along it at once. */
  private sweep(northward: boolean): void {
    const { rows } = this;
    const columns = 2 * rows;
    for (let line = 0; line < rows; line++) {
      const first = (northward ? line : rows - 1 - line) * columns;
      const last = first + columns - 1;
      this.sweepRow(first, last, 1, this.west, this.east);
      this.sweepRow(last, first, -1, this.east, this.west);
    }
  }

  /** Each cell waits for the one behind it, so that one's value is kept at hand and is the last to be added. */
  private sweepRow(from: number, to: number, way: number, behind: Float32Array, ahead: Float32Array): void {
    const { south, north, supply, inverse, values } = this;
    const columns = 2 * this.rows;
    let value = values[to + columns];
    for (let at = from; at !== to + way; at += way) {
      const next = values[(at === to ? from : at + way) + columns];
      const rest = supply[at] + south[at] * values[at] + north[at] * values[at + 2 * columns] + ahead[at] * next;
      value = rest * inverse[at] + behind[at] * inverse[at] * value;
      values[at + columns] = value;
    }
  }

  /** Adds what a row's equations still lack to the supply of the level below. */
  private handDown(row: number, coarseSupply: Float32Array): void {
    const { rows, west, east, south, north, supply, inverse, values } = this;
    const columns = 2 * rows;
    for (let column = 0, at = row * columns; column < columns; column++, at++) {
      const pulled =
        west[at] * values[at + (column === 0 ? 2 * columns : columns) - 1] +
        east[at] * values[at + (column === columns - 1 ? 0 : columns) + 1] +
        south[at] * values[at] +
        north[at] * values[at + 2 * columns];
      coarseSupply[(row >> 1) * rows + (column >> 1)] += supply[at] + pulled - values[at + columns] / inverse[at];
    }
  }

  private takeUp(row: number, corrections: Float32Array): void {
    const { rows, values } = this;
    const start = ((row >> 1) + 1) * rows;
    for (let column = 0, at = (row + 1) * 2 * rows; column < 2 * rows; column++, at++) {
      values[at] += corrections[start + (column >> 1)];
    }
  }

  private correct(coarser: Level): void {
    coarser.supply.fill(0);
    coarser.values.fill(0);
    for (let row = 0; row < this.rows; row++) this.handDown(row, coarser.supply);
    coarser.cycle();
    for (let row = 0; row < this.rows; row++) this.takeUp(row, coarser.values);
  }

  cycle(): void {
    this.sweep(true);
    if (this.coarser) this.correct(this.coarser);
    this.sweep(false);
  }
}

export class Transport {
  private readonly level: Level;

  constructor(private readonly globe: Globe) {
    this.level = new Level(globe.rows);
  }

  setFlow(flow: Flow, mixingByCell: Float32Array): void {
    const { rows, columns, step, widths } = this.globe;
    const { west, east, south, north } = this.level;
    for (let row = 0, cell = 0; row < rows; row++) {
      const width = widths[row];
      for (let column = 0; column < columns; column++, cell++) {
        const u = flow.east[cell] / width;
        const v = flow.north[cell] / step;
        const along = Math.max(mixingByCell[cell] / (width * width), Math.abs(u) / 2);
        const across = Math.max(mixingByCell[cell] / (step * step), Math.abs(v) / 2);
        west[cell] = along + u / 2;
        east[cell] = along - u / 2;
        south[cell] = row > 0 ? across + v / 2 : 0;
        north[cell] = row < rows - 1 ? across - v / 2 : 0;
      }
    }
  }

  /** `loss` must be above 0 everywhere. */
  solve(loss: Float32Array, supply: Float32Array, guess: Float32Array, cycles = CYCLES): Float32Array {
    const { level, globe } = this;
    level.loss.set(loss);
    level.supply.set(supply);
    level.values.set(guess, globe.columns);
    level.prepare();
    for (let cycle = 0; cycle < cycles; cycle++) level.cycle();
    return level.values.slice(globe.columns, -globe.columns);
  }
}
