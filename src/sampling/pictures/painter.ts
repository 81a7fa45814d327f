/**
 * Draws any rectangle of a picture of a planet. A pixel depends only on its place in the picture, so the rectangles may
 * be cut in any way, and drawn on any thread or machine, for the same bytes.
 *
 * Each pixel gets one ray. The footprint filters the ground's detail but not an edge, so a pixel that differs much from
 * a neighbour gets more: at the outline, a ridge, a coast, a ring or a shadow alike.
 */
import type { PictureShader } from '../../shading/cpu/shader.js';
import { addStars, type Patch, type Rectangle } from './backdrop.js';
import { Beams } from './beams.js';
import { type Camera, passesBy } from './camera.js';
import { driftingGround } from './drifting-ground.js';
import type { GroundSource } from './ground-source.js';
import { Relief } from './relief.js';
import { Sights } from './sights.js';
import { Slopes } from './slopes.js';

/** The most pixels along a side that are drawn at once. Larger rectangles are cut up. */
export const TILE = 256;

/** Rings of pixels around a tile. Two are shaded, which keeps squares whole, and the third gives those their slopes. */
const [SHADED_BORDER, BORDER] = [2, 3];
/** The step to a neighbour, in sRGB or alpha, from which a pixel gets 2 x 2 more rays, and 4 x 4. */
const EDGES: readonly [soft: number, hard: number] = [0.1, 0.3];
/** The most of those rays that are shaded at once. */
const FURTHER_RAYS = 8192;

/** Where a pixel's rays lie in it, square by square. The grid is turned, so that no two share a row or a column. */
function patternOf(side: number): number[][] {
  return Array.from({ length: side * side }, (_, index) => {
    const column = (index & 1) + ((index >> 1) & 2);
    const row = ((index >> 1) & 1) + ((index >> 2) & 2);
    return [column + (side - 0.5 - row) / side, row + (column + 0.5) / side].map((place) => place / side);
  });
}
const [SOFT_PATTERN, HARD_PATTERN] = [patternOf(2), patternOf(4)];

/** Where 8-bit sRGB goes. */
export interface Canvas {
  /** From the rectangle's top left pixel on. */
  bytes: Uint8Array;
  rowBytes: number;
  /** Four bytes a pixel, with straight alpha. Otherwise three, over black. */
  hasAlpha?: boolean;
  /** The camera that sees stars behind the planet. In a turntable it is the first frame's, so they keep still. */
  stars?: Camera;
}

export class Painter {
  private readonly relief: Relief;
  private readonly beams: Beams;
  private readonly pixels: Sights;
  private readonly further: Sights;
  private readonly slopes: Slopes;
  private readonly squares: Int32Array;
  /** The pixel that each further ray belongs to. */
  private readonly owners = new Int32Array(FURTHER_RAYS);
  private readonly inOrder = Int32Array.from(this.owners.keys());
  /** For each pixel, the greatest step to a neighbour, and the rays that it has summed. */
  private readonly steps: Float32Array;
  private readonly weights: Uint8Array;

  /** The shader is the caller's to aim. */
  constructor(
    source: GroundSource,
    private readonly shader: PictureShader,
    exaggeration = 1,
    private readonly edges = EDGES,
  ) {
    const ground = driftingGround(source, shader);
    this.relief = new Relief(source, exaggeration);
    const side = TILE + 2 + 2 * BORDER;
    const capacity = side * side;
    this.beams = new Beams(this.relief, side);
    this.pixels = new Sights(capacity, ground, this.beams, shader);
    this.further = new Sights(FURTHER_RAYS, ground, this.beams, shader);
    this.slopes = new Slopes(ground);
    this.squares = new Int32Array(capacity);
    this.steps = new Float32Array(capacity);
    this.weights = new Uint8Array(capacity);
  }

  paint(camera: Camera, { left, top, width, height }: Rectangle, canvas: Canvas): void {
    for (let y = 0; y < height; y += TILE) {
      for (let x = 0; x < width; x += TILE) {
        const size = { width: Math.min(TILE, width - x), height: Math.min(TILE, height - y) };
        const tile = { left: left + x, top: top + y, ...size };
        const patch = this.isEmpty(camera, tile) ? this.blankPatch() : this.draw(camera, tile);
        if (canvas.stars) addStars(canvas.stars, tile, patch);
        const bytes = canvas.bytes.subarray(y * canvas.rowBytes + x * (canvas.hasAlpha ? 4 : 3));
        writeBytes(tile, patch, { ...canvas, bytes });
      }
    }
  }

  private isEmpty(camera: Camera, { left, top, width, height }: Rectangle): boolean {
    const radius = Math.sqrt(width * width + height * height) / 2 + 2 * BORDER;
    return (
      passesBy(camera, left + width / 2, top + height / 2, radius) > Math.max(this.relief.summit, this.shader.reach)
    );
  }

  private blankPatch(): Patch {
    return { colors: this.pixels.colors.map((plane) => plane.fill(0)), start: 0, stride: TILE };
  }

  private draw(camera: Camera, tile: Rectangle): Patch {
    const patch = this.shadePixels(camera, tile);
    this.smoothEdges(camera, tile, patch);
    return patch;
  }

  private shadePixels(camera: Camera, tile: Rectangle): Patch {
    const { pixels, squares } = this;
    // Squares start on the picture's even pixels, wherever the tile does.
    const [left, top] = [(tile.left & ~1) - BORDER, (tile.top & ~1) - BORDER];
    const stride = ((tile.left + tile.width + 1) & ~1) + BORDER - left;
    const rows = ((tile.top + tile.height + 1) & ~1) + BORDER - top;
    this.beams.cover(camera, left, top, stride, rows);
    pixels.count = 0;
    for (let y = 0; y < rows; y++) for (let x = 0; x < stride; x++) pixels.look(camera, left + x + 0.5, top + y + 0.5);
    pixels.sampleGround();

    let count = 0;
    const unshaded = BORDER - SHADED_BORDER;
    for (let y = unshaded; y < rows - unshaded; y += 2) {
      for (let at = y * stride + unshaded, end = (y + 1) * stride - unshaded; at < end; at += 2) {
        squares[count++] = at;
        squares[count++] = at + 1;
        squares[count++] = at + stride;
        squares[count++] = at + stride + 1;
      }
    }
    this.slopes.fromNeighbours(pixels, squares.subarray(0, count), stride);
    pixels.shade(squares.subarray(0, count));
    return { colors: pixels.colors, start: (tile.top - top) * stride + tile.left - left, stride };
  }

  private smoothEdges(camera: Camera, tile: Rectangle, patch: Patch): void {
    const { further, owners, steps, weights } = this;
    const [softEdge, hardEdge] = this.edges;
    measureSteps(tile, patch, steps);
    for (let y = 0; y < tile.height; y++) {
      for (let x = 0, at = patch.start + y * patch.stride; x < tile.width; x++, at++) {
        if (steps[at] < softEdge) continue;
        if (further.count + HARD_PATTERN.length > FURTHER_RAYS) this.blendFurther();
        weights[at] = 1;
        for (const place of steps[at] < hardEdge ? SOFT_PATTERN : HARD_PATTERN) {
          owners[further.count] = at;
          further.look(camera, tile.left + x + place[0], tile.top + y + place[1]);
        }
      }
    }
    this.blendFurther();
  }

  /** Shades the further rays that have gathered, and makes each pixel the mean of all its rays. */
  private blendFurther(): void {
    const { pixels, further, owners, weights } = this;
    further.sampleGround();
    this.slopes.fromPixels(further, pixels, owners);
    further.shade(this.inOrder.subarray(0, further.count));
    for (let index = 0; index < further.count; index++) {
      const at = owners[index];
      const share = 1 / ++weights[at];
      for (let channel = 0; channel < 4; channel++) {
        pixels.colors[channel][at] += (further.colors[channel][index] - pixels.colors[channel][at]) * share;
      }
    }
    further.count = 0;
  }
}

function measureSteps({ width, height }: Rectangle, { colors, start, stride }: Patch, steps: Float32Array): void {
  steps.fill(0);
  for (const plane of colors) {
    for (let row = start; row < start + height * stride; row += stride) {
      for (let at = row; at < row + width; at++) {
        const here = plane[at];
        const across = Math.max(Math.abs(here - plane[at - 1]), Math.abs(here - plane[at + 1]));
        const down = Math.max(Math.abs(here - plane[at - stride]), Math.abs(here - plane[at + stride]));
        steps[at] = Math.max(steps[at], across, down);
      }
    }
  }
}

/**
 * Air adds more light than it hides, which straight alpha cannot hold. So alpha is raised as far as the brightest
 * channel needs, and over black the picture is the opaque one.
 */
function writeBytes({ width, height }: Rectangle, { colors, start, stride }: Patch, canvas: Canvas): void {
  const [red, green, blue, alpha] = colors;
  const { rowBytes, hasAlpha } = canvas;
  const bytes = new Uint8ClampedArray(canvas.bytes.buffer, canvas.bytes.byteOffset, canvas.bytes.length);
  for (let y = 0; y < height; y++) {
    for (let at = start + y * stride, end = at + width, to = y * rowBytes; at < end; at++) {
      let scale = 255;
      if (hasAlpha) {
        bytes[to + 3] = 255 * Math.max(alpha[at], red[at], green[at], blue[at]);
        scale = bytes[to + 3] > 0 ? (255 * 255) / bytes[to + 3] : 0;
      }
      bytes[to] = scale * red[at];
      bytes[to + 1] = scale * green[at];
      bytes[to + 2] = scale * blue[at];
      to += hasAlpha ? 4 : 3;
    }
  }
}
