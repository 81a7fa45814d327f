/**
 * Draws any rectangle of a picture of a planet. A pixel depends only on its place in the picture, so the rectangles may
 * be cut in any way, and drawn on any thread or machine, for the same bytes.
 *
 * Each pixel gets one ray, and those on an edge get more.
 */
import type { PictureShader } from '../../shading/cpu/shader.js';
import { addStars, type Patch, type Rectangle } from './backdrop.js';
import { Beams } from './beams.js';
import { type Camera, passesBy } from './camera.js';
import { driftingGround } from './drifting-ground.js';
import { blend, EDGE_STEPS, gridFor } from './edges.js';
import type { GroundSource } from './ground-source.js';
import { Relief } from './relief.js';
import { Shadows } from './shadows.js';
import { Sights } from './sights.js';
import { Slopes } from './slopes.js';

/** The most pixels along a side that are drawn at once. Larger rectangles are cut up. */
export const TILE = 256;

/** Rings of pixels around a tile. Two are shaded, which keeps squares whole, and the third gives those their slopes. */
const [SHADED_BORDER, BORDER] = [2, 3];
/** The most further rays that are shaded at once. */
const FURTHER_RAYS = 8192;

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

  /** The shader is the caller's to aim. */
  constructor(
    source: GroundSource,
    private readonly shader: PictureShader,
    exaggeration = 1,
    private readonly edges = EDGE_STEPS,
  ) {
    const ground = driftingGround(source, shader);
    this.relief = new Relief(source, exaggeration);
    const side = TILE + 2 + 2 * BORDER;
    const capacity = side * side;
    this.beams = new Beams(this.relief, side);
    const shadows = new Shadows(this.relief, shader);
    this.pixels = new Sights(capacity, ground, this.beams, shadows, shader);
    this.further = new Sights(FURTHER_RAYS, ground, this.beams, shadows, shader);
    this.slopes = new Slopes(ground);
    this.squares = new Int32Array(capacity);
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

  private draw(camera: Camera, { left, top, width, height }: Rectangle): Patch {
    // Squares start on the picture's even pixels, wherever the tile does.
    const [x, y] = [left & 1, top & 1];
    const whole = { left: left - x, top: top - y, width: (x + width + 1) & ~1, height: (y + height + 1) & ~1 };
    const patch = this.shadePixels(camera, whole);
    this.smoothEdges(camera, whole, patch);
    return { ...patch, start: patch.start + y * patch.stride + x };
  }

  private shadePixels(camera: Camera, tile: Rectangle): Patch {
    const { pixels, squares } = this;
    const [left, top] = [tile.left - BORDER, tile.top - BORDER];
    const [stride, rows] = [tile.width + 2 * BORDER, tile.height + 2 * BORDER];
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
    return { colors: pixels.colors, start: BORDER * stride + BORDER, stride };
  }

  /** A square's four pixels get their further rays together, so that the shader still sees rays one pixel apart. */
  private smoothEdges(camera: Camera, tile: Rectangle, patch: Patch): void {
    const { pixels, further, owners } = this;
    const { start, stride } = patch;
    for (let y = 0; y < tile.height; y += 2) {
      for (let x = 0, at = start + y * stride; x < tile.width; x += 2, at += 2) {
        const grid = gridFor(pixels, at, stride, this.edges);
        if (!grid) continue;
        if (further.count + 4 * grid.length > FURTHER_RAYS) this.blendFurther();
        for (const place of grid) {
          for (let corner = 0; corner < 4; corner++) {
            owners[further.count] = at + (corner >> 1) * stride + (corner & 1);
            further.look(camera, tile.left + x + (corner & 1) + place[0], tile.top + y + (corner >> 1) + place[1]);
          }
        }
      }
    }
    this.blendFurther();
  }

  /** Shades the further rays that have gathered, and gives each of their pixels their mean. */
  private blendFurther(): void {
    const { pixels, further, owners } = this;
    further.sampleGround();
    this.slopes.fromPixels(further, pixels, owners);
    further.shade(this.inOrder.subarray(0, further.count));
    for (let first = 0, end = 0; first < further.count; first = end) {
      while (end < further.count && owners[end] === owners[first]) end += 4;
      for (let ray = first; ray < first + 4; ray++) blend(further.colors, ray, end, pixels.colors, owners[ray]);
    }
    further.count = 0;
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
