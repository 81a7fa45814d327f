/** A batch of rays, the ground that each meets, and its colour. */
import { type PictureShader, RAYS } from '../../shading/cpu/shader.js';
import type { Triple } from '../../sphere/cube.js';
import type { Beams } from './beams.js';
import { aimRay, type Camera, type Ray } from './camera.js';
import { type GroundSource, gather, type Places, type Planes, placesFor, scatter } from './ground-source.js';
import type { Shadows } from './shadows.js';

/** As the runtime has it: a pixel's footprint grows as the ground slants away, down to this cosine. */
const LEAST_SLANT = 0.06;
/** Below this cosine the ground's own slope counts too. It is taken over this many pixels each way, so that it is smooth. */
const [FACING, RISE_PIXELS] = [0.6, 10];
/** On an irregular body the slant comes from how fast a ray nears the ground along the radius, which overstates it. */
const [FLANK_SLANT, LEAST_FLANK_SLANT] = [0.6, 0.25];

export type Vectors = [x: Float32Array, y: Float32Array, z: Float32Array];

const named = (name: string, [x, y, z]: Vectors): Planes => ({ [`${name}.x`]: x, [`${name}.y`]: y, [`${name}.z`]: z });

export class Sights {
  count = 0;
  /** 1 where the ray meets the ground, and else 0. The arrays of the ground hold nothing of use there. */
  readonly hit: Float32Array;
  /** Unit directions from the centre to the ground. */
  readonly places: Places;
  /** With height and exaggeration. */
  readonly points: Vectors;
  /** The source's outputs that are read, by name. */
  readonly channels: Planes;
  /** Those of the channels whose edges are sharper than a pixel, and show. */
  readonly unfiltered: Float32Array[];
  /** Before exaggeration. Unless the source has them, slopes.ts fills them. */
  readonly normals: Vectors;
  readonly needsNormals: boolean;
  /** sRGB over black, and the share of the background that is hidden. */
  readonly colors: [...Vectors, alpha: Float32Array];

  /** Negative, for a source with no heights. */
  private readonly sunlit: Float32Array;
  private readonly rays: Vectors;
  private readonly origins: Vectors;
  private readonly pixels: [x: Float32Array, y: Float32Array];
  private readonly indices: Int32Array;
  private readonly ray: Ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
  private readonly point: Triple = [0, 0, 0];

  constructor(
    readonly capacity: number,
    private readonly ground: GroundSource,
    private readonly beams: Beams,
    private readonly shadows: Shadows,
    private readonly shader: PictureShader,
  ) {
    const plane = (): Float32Array => new Float32Array(capacity);
    const vectors = (): Vectors => [plane(), plane(), plane()];
    [this.points, this.normals, this.rays, this.origins] = [vectors(), vectors(), vectors(), vectors()];
    [this.hit, this.pixels, this.colors] = [plane(), [plane(), plane()], [...vectors(), plane()]];
    this.sunlit = plane().fill(-1);
    this.places = placesFor(capacity);
    this.indices = new Int32Array(capacity);
    this.needsNormals = !ground.outputs.includes('normal.x');
    const read = ground.outputs.filter((name) => ['surface', 'liquid', ...shader.groundInputs].includes(name));
    this.channels = {
      ...Object.fromEntries(read.map((name) => [name, plane()])),
      ...(!this.needsNormals && named('normal', this.normals)),
    };
    const colors = ground.isFiltered ? [] : read.filter((name) => /^(albedo|emission)\./.test(name));
    this.unfiltered = colors.map((name) => this.channels[name]);
  }

  /** Adds the ray through (x, y), in pixels from the top left corner, and follows it. */
  look(camera: Camera, x: number, y: number): void {
    const { ray, point, places } = this;
    const index = this.count++;
    aimRay(camera, x, y, ray);
    this.pixels[0][index] = x;
    this.pixels[1][index] = camera.height - y;
    for (let axis = 0; axis < 3; axis++) {
      this.origins[axis][index] = ray.origin[axis];
      this.rays[axis][index] = ray.direction[axis];
    }
    const distance = this.beams.follow(ray, camera.pixel, x, y);
    this.hit[index] = distance < Infinity ? 1 : 0;
    if (distance === Infinity) return;

    let squared = 0;
    let along = 0;
    for (let axis = 0; axis < 3; axis++) {
      point[axis] = ray.origin[axis] + distance * ray.direction[axis];
      this.points[axis][index] = point[axis];
      squared += point[axis] * point[axis];
      along += point[axis] * ray.direction[axis];
    }
    const scale = 1 / Math.sqrt(squared);
    places.x[index] = point[0] * scale;
    places.y[index] = point[1] * scale;
    places.z[index] = point[2] * scale;
    const width = camera.pixel[0] * distance + camera.pixel[1];
    let slant = Math.abs(along) * scale;
    // A mountain's face may stand square to a ray that only grazes the sphere.
    const isIrregular = this.beams.relief.irregularity > 0;
    if (isIrregular) {
      const nearing = Math.min(1, Math.abs(this.riseAt(width) - along * scale));
      slant = Math.max(LEAST_FLANK_SLANT, FLANK_SLANT * nearing * nearing);
    } else if (slant < FACING && this.ground.amplitude > 0) {
      slant = Math.min(FACING, slant + Math.max(0, this.riseAt(width)));
    }
    places.footprint[index] = (isIrregular ? width * scale : width) / Math.sqrt(Math.max(LEAST_SLANT, slant));
  }

  /** How fast the ground rises along the last ray, around where it was met. */
  private riseAt(pixelWidth: number): number {
    const { point, ray, beams } = this;
    const span = RISE_PIXELS * pixelWidth;
    const x = span * ray.direction[0];
    const y = span * ray.direction[1];
    const z = span * ray.direction[2];
    const beyond = beams.relief.heightAt(point[0] + x, point[1] + y, point[2] + z, span);
    return (beyond - beams.relief.heightAt(point[0] - x, point[1] - y, point[2] - z, span)) / (2 * span);
  }

  /** Fills `channels`, and finds the shadows, wherever a ray has met the ground. */
  sampleGround(): void {
    const { hit, indices } = this;
    let hits = 0;
    for (let index = 0; index < this.count; index++) if (hit[index]) indices[hits++] = index;
    const met = indices.subarray(0, hits);
    this.ground.sample(this.places, met, this.channels);
    if (this.ground.amplitude > 0) this.shadows.cast(this.places, this.channels.surface, met, this.sunlit);
  }

  /** Fills `colors` for the rays that are listed. Each four are a square: see `PictureShader`. */
  shade(squares: Int32Array): void {
    const { shader, hit, pixels, colors, sunlit } = this;
    const ofRays = { hit, 'pixel.x': pixels[0], 'pixel.y': pixels[1], ...named('ray', this.rays) };
    const rayInputs = Object.entries({ ...ofRays, ...named('origin', this.origins) });
    const ofGround = { ...this.channels, sunlit, ...named('point', this.points), ...named('normal', this.normals) };
    const outputs = ['color.x', 'color.y', 'color.z', 'alpha'].map((name) => shader.output(name));
    for (let first = 0; first < squares.length; first += RAYS) {
      const batch = squares.subarray(first, first + RAYS);
      for (const [name, plane] of rayInputs) gather(plane, batch, shader.input(name));
      const grounded = this.groundsOf(batch);
      if (grounded) for (const [name, plane] of Object.entries(ofGround)) gather(plane, grounded, shader.input(name));
      shader.run(batch.length);
      for (const [channel, output] of outputs.entries()) scatter(output, batch, colors[channel]);
    }
  }

  /** For each ray, the one whose ground it is given: its own, or another's in its square. Nothing, if all miss. */
  private groundsOf(batch: Int32Array): Int32Array | undefined {
    const { hit, indices } = this;
    let hits = 0;
    for (let corner = 0; corner < batch.length; corner++) {
      let ray = batch[corner];
      for (let other = 1; other < 4 && hit[ray] === 0; other++) ray = batch[corner ^ other];
      indices[corner] = ray;
      if (hit[ray] > 0) hits++;
    }
    return hits > 0 ? indices.subarray(0, batch.length) : undefined;
  }
}
