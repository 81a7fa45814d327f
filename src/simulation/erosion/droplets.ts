/**
 * Hydraulic erosion by droplets (after Beyer 2015). Each runs downhill with some inertia, takes up ground while it
 * can carry more and drops it where it slows. What a droplet takes it puts back, at the latest where it ends, so
 * the sum of heights is conserved. Droplets cross face edges.
 */
import type { Random } from '../../noise/random.js';
import { type FacePoint, faceDirection, facePoint } from '../../sphere/cube.js';
import { type CubeGrid, toGrid } from '../../sphere/grid.js';

const LIFETIME = 24;
const INERTIA = 0.25;
/** The load that a droplet can carry, as a share of its last step's drop. */
const CAPACITY = 0.3;
const PICK_UP = 0.25;
const SETTLING = 0.3;

class Droplet {
  /** Position and heading on a face, in cells. */
  face = 0;
  column = 0;
  row = 0;
  right = 0;
  down = 0;
  height = 0;
  private slopeRight = 0;
  private slopeDown = 0;
  private across = 0;
  private below = 0;
  private slot = 0;
  private readonly point: FacePoint = [0, 0, 0];

  constructor(
    private readonly grid: CubeGrid,
    private readonly heights: Float32Array,
  ) {}

  startAt(x: number, y: number, z: number): void {
    const point = facePoint(x, y, z, this.point);
    this.face = point[0];
    this.column = ((toGrid(point[1]) + 1) * this.grid.cells) / 2;
    this.row = ((toGrid(point[2]) + 1) * this.grid.cells) / 2;
    this.right = 0;
    this.down = 0;
    this.feel();
  }

  private feel(): void {
    const { heights } = this;
    const { cells, nodeAt } = this.grid;
    const column = Math.min(cells - 1, this.column | 0);
    const row = Math.min(cells - 1, this.row | 0);
    const slot = (this.face * (cells + 1) + row) * (cells + 1) + column;
    const across = this.column - column;
    const below = this.row - row;
    const a = heights[nodeAt[slot]];
    const b = heights[nodeAt[slot + 1]];
    const c = heights[nodeAt[slot + cells + 1]];
    const d = heights[nodeAt[slot + cells + 2]];
    this.slopeRight = (b - a) * (1 - below) + (d - c) * below;
    this.slopeDown = (c - a) * (1 - across) + (d - b) * across;
    this.height = a + (b - a) * across + this.slopeDown * below;
    this.slot = slot;
    this.across = across;
    this.below = below;
  }

  /** Moves one cell, or returns false on level ground. */
  step(): boolean {
    const steepness = Math.sqrt(this.slopeRight * this.slopeRight + this.slopeDown * this.slopeDown);
    if (steepness === 0) return false;
    const right = this.right * INERTIA - (this.slopeRight / steepness) * (1 - INERTIA);
    const down = this.down * INERTIA - (this.slopeDown / steepness) * (1 - INERTIA);
    const speed = Math.sqrt(right * right + down * down);
    this.right = right / speed;
    this.down = down / speed;
    this.column += this.right;
    this.row += this.down;
    const { grid, column, row } = this;
    if (column < 0 || row < 0 || column > grid.cells || row > grid.cells) {
      // The next face has other axes, so the heading starts afresh from its slope.
      this.startAt(...faceDirection(this.face, grid.faceCoordinate(column), grid.faceCoordinate(row)));
    } else this.feel();
    return true;
  }

  /** Adds to the four nodes around the droplet. */
  lay(amount: number): void {
    const { heights, slot, across, below } = this;
    const { cells, nodeAt } = this.grid;
    heights[nodeAt[slot]] += amount * (1 - across) * (1 - below);
    heights[nodeAt[slot + 1]] += amount * across * (1 - below);
    heights[nodeAt[slot + cells + 1]] += amount * (1 - across) * below;
    heights[nodeAt[slot + cells + 2]] += amount * across * below;
  }
}

/** Drops `count` droplets, near nodes drawn at random from `sources`. A droplet ends in the sea. */
export function rainDroplets(
  grid: CubeGrid,
  heights: Float32Array,
  sources: Int32Array,
  count: number,
  random: Random,
): void {
  const droplet = new Droplet(grid, heights);
  const near = (at: number): number => grid.directions[at] + grid.spacing * (random.next() - 0.5);
  for (let i = 0; i < count && sources.length > 0; i++) {
    const source = 3 * sources[Math.floor(random.next() * sources.length)];
    droplet.startAt(near(source), near(source + 1), near(source + 2));
    let load = 0;
    for (let age = 0; age < LIFETIME && droplet.height > 0; age++) {
      const before = droplet.height;
      if (!droplet.step()) break;
      const capacity = CAPACITY * Math.max(0, before - Math.max(0, droplet.height));
      const taken = (capacity - load) * (load > capacity ? SETTLING : PICK_UP);
      droplet.lay(-taken);
      load += taken;
    }
    droplet.lay(load);
  }
}
