/**
 * Finds where rays meet the displaced ground, for a fraction of a field sample each.
 *
 * Heights are sampled in square blocks on the cube, at levels that each halve the cell, and only when a ray comes near.
 * A ray far above the ground reads a coarse level and takes long steps. It ends on the level whose cells are a few
 * pixels wide. A ray's answer depends on nothing but the ray, so tiles meet with no seam and threads agree.
 *
 * Steps are safe for ground no steeper than `STEEPEST`. A steeper cliff is still found, but a ray can pass through a
 * spire that is thinner than it is tall.
 */
import { irregularityOf } from '../../format/irregularity.js';
import { FACE_AXES, type FacePoint, facePoint, footprintOf } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import type { Camera, Ray } from './camera.js';
import { type GroundSource, placesFor } from './ground-source.js';

/** Cells along a block's side. It has one sample more, so that a cell never needs two blocks. */
const CELLS = 15;
const SIDE = CELLS + 1;
/** Its cells are about as fine as float32 directions allow. */
const FINEST_LEVEL = 16;
/** Blocks are a kilobyte each. All are dropped when there are this many, and sampled again as rays need them. */
const MOST_BLOCKS = 8192;

/** The widest that a cell may look at the outline, in pixels. */
const CELL_PIXELS = 3;
/** Ground that faces the eye hides nothing, and its height hardly shows, so its cells may be this much wider. */
const FACING_PIXELS = 8;
/** In radii, unless a pixel is wider. In a small picture, ranges must still stand through the clouds as a mesh's do. */
const WIDEST_CELL = 0.017;
/** Rise over run, before exaggeration, on a near-sphere. An irregular body's flanks add to it. */
const [STEEPEST, FLANKS] = [1, 2];
/** A coarse level is trusted while the ray is this many of its cells above it. */
const TRUSTED_CELLS = 1.5;
const REFINEMENTS = 3;

const EVERY_SAMPLE = Int32Array.from({ length: SIDE * SIDE }, (_, index) => index);

/** The first level whose widest cell is no wider than this. */
function levelFor(cell: number): number {
  const blocks = Math.min(1 << FINEST_LEVEL, Math.ceil(2 / CELLS / cell));
  return blocks > 1 ? 32 - Math.clz32(blocks - 1) : 0;
}

export class Relief {
  /** No ground is further from the centre. */
  readonly summit: number;
  /** The height of an elevation of 1, with exaggeration. */
  readonly scale: number;
  readonly irregularity: number;
  private readonly steepest: number;
  private readonly blocks = new Map<number, Float32Array>();
  /** Neighbouring rays mostly read the block that the last one read at that level. */
  private readonly lastKeys = new Float64Array(FINEST_LEVEL + 1).fill(-1);
  private readonly lastBlocks = Array.from({ length: FINEST_LEVEL + 1 }, (): Float32Array => new Float32Array(0));
  private readonly places = placesFor(SIDE * SIDE);
  /** The margin of the ray being cast: `lift[0] * distance + lift[1]`. */
  private readonly lift = new Float64Array(2);
  private readonly onCube: FacePoint = [0, 0, 0];

  constructor(
    private readonly ground: GroundSource,
    exaggeration = 1,
  ) {
    this.scale = ground.amplitude * exaggeration;
    this.summit = 1 + this.scale;
    this.irregularity = irregularityOf(ground.amplitude);
    this.steepest = (STEEPEST + FLANKS * this.irregularity) * Math.max(1, exaggeration);
  }

  /**
   * The distance to the ground, or Infinity. A pixel is `pixel[0] * distance + pixel[1]` wide. The search starts at the
   * distance `from`, and takes the ground to be `margin` pixels higher than it is.
   */
  cast(ray: Ray, pixel: Camera['pixel'], from = 0, margin = 0): number {
    const { steepest, lift } = this;
    const closest = -dot(ray.origin, ray.direction);
    const missSquared = Math.max(0, dot(ray.origin, ray.origin) - closest * closest);
    lift[0] = margin * pixel[0];
    lift[1] = margin * pixel[1];
    const summit = this.summit + lift[0] * (Math.max(0, closest) + this.summit) + lift[1];
    if (missSquared >= summit * summit) return Infinity;
    const halfChord = Math.sqrt(summit * summit - missSquared);
    const start = Math.max(from, closest - halfChord);
    const end = closest + halfChord;
    if (this.scale === 0) return start < end ? start : Infinity;

    const missBy = Math.sqrt(missSquared);
    const cellPerGap = 1 / (TRUSTED_CELLS * steepest);
    for (let distance = start, step = 0, gap = start > from ? this.scale : 0; distance < end; distance += step) {
      const radius = Math.sqrt(missSquared + (closest - distance) * (closest - distance));
      // For each unit along the ray, it moves this far along the ground, and this far down.
      const run = missBy / radius;
      const fall = Math.max(0, closest - distance) / radius;
      const width = pixel[0] * distance + pixel[1];
      const cell = Math.min((CELL_PIXELS + FACING_PIXELS * fall) * width, Math.max(width, WIDEST_CELL));
      // A cell of the cube is longer on a far, leaning flank.
      const finest = levelFor(cell / (1 + this.irregularity * radius));
      let level = -1;
      for (let needed = Math.min(finest, levelFor(gap * cellPerGap)); needed > level; ) {
        level = needed;
        gap = this.gapAt(ray, distance, level);
        needed = Math.min(finest, gap > 0 ? levelFor(gap * cellPerGap) : finest);
      }
      if (gap <= 0) return this.refine(ray, start, distance, step, gap, finest);
      // The ray only ever turns upward from the ground, so it falls no faster further on than it does here.
      step = Math.max(cell / 3, gap / (fall + steepest * run));
    }
    return Infinity;
  }

  /** The height above the sphere in a direction of any length, with exaggeration, on cells of up to that width. */
  heightAt(x: number, y: number, z: number, cell: number): number {
    return this.heightOn(levelFor(cell), x, y, z);
  }

  /** False position, between the end of a step that went underground and its start. */
  private refine(ray: Ray, start: number, under: number, step: number, underGap: number, level: number): number {
    let over = Math.max(start, under - step);
    let overGap = this.gapAt(ray, over, level);
    // A coarser level may have missed ground that this one has.
    while (overGap <= 0) {
      if (over === start) return start;
      under = over;
      underGap = overGap;
      over = Math.max(start, over - step);
      overGap = this.gapAt(ray, over, level);
    }
    for (let round = 1; ; round++) {
      const guess = over + ((under - over) * overGap) / (overGap - underGap);
      if (round === REFINEMENTS) return guess;
      const gap = this.gapAt(ray, guess, level);
      if (gap > 0) {
        over = guess;
        overGap = gap;
      } else {
        under = guess;
        underGap = gap;
      }
    }
  }

  private gapAt({ origin, direction }: Ray, distance: number, level: number): number {
    const x = origin[0] + distance * direction[0];
    const y = origin[1] + distance * direction[1];
    const z = origin[2] + distance * direction[2];
    const lift = this.lift[0] * distance + this.lift[1];
    return Math.sqrt(x * x + y * y + z * z) - 1 - lift - this.heightOn(level, x, y, z);
  }

  private heightOn(level: number, x: number, y: number, z: number): number {
    const onCube = facePoint(x, y, z, this.onCube);
    const count = 1 << level;
    const across = 0.5 * count * (onCube[1] + 1);
    const down = 0.5 * count * (onCube[2] + 1);
    const column = Math.min(count - 1, across | 0);
    const row = Math.min(count - 1, down | 0);
    const key = ((8 + onCube[0]) * count + row) * count + column;
    if (key !== this.lastKeys[level]) {
      this.lastKeys[level] = key;
      this.lastBlocks[level] = this.blocks.get(key) ?? this.sampleBlock(key, level, onCube[0], column, row);
    }
    const heights = this.lastBlocks[level];
    const u = CELLS * (across - column);
    const v = CELLS * (down - row);
    const i = Math.min(CELLS - 1, u | 0);
    const j = Math.min(CELLS - 1, v | 0);
    const at = j * SIDE + i;
    const upper = heights[at] + (heights[at + 1] - heights[at]) * (u - i);
    const lower = heights[at + SIDE] + (heights[at + SIDE + 1] - heights[at + SIDE]) * (u - i);
    return this.scale * (upper + (lower - upper) * (v - j));
  }

  private sampleBlock(key: number, level: number, face: number, column: number, row: number): Float32Array {
    const { places } = this;
    const { centre, right, down } = FACE_AXES[face];
    const cells = CELLS << level;
    for (const [axis, plane] of [places.x, places.y, places.z].entries()) {
      for (let j = 0, at = 0; j < SIDE; j++) {
        const start = centre[axis] + down[axis] * ((2 * (CELLS * row + j)) / cells - 1);
        for (let i = 0; i < SIDE; i++) plane[at++] = start + right[axis] * ((2 * (CELLS * column + i)) / cells - 1);
      }
    }
    places.footprint.fill(footprintOf(cells));
    const surface = new Float32Array(SIDE * SIDE);
    this.ground.sample(places, EVERY_SAMPLE, { surface });
    if (this.blocks.size >= MOST_BLOCKS) this.blocks.clear();
    this.blocks.set(key, surface);
    return surface;
  }
}
