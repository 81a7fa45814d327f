/**
 * The CPU's host of the shading. The caller finds the ground along each ray, and this lights it as the viewer's scene
 * does: the sun and starlight, the far rings, the sky, the ground with its air and clouds, and the near rings.
 */
import type { Manifest } from '../../format/manifest.js';
import type { CompiledKernel } from '../../graph/kernel.js';
import type { Triple } from '../../sphere/cube.js';

/** The most rays in one run. */
export const RAYS = 1024;

/** What shading reads of a world. `readShadedWorld` (render/shaded-world.ts) makes one of a baked folder. */
export interface ShadedWorld {
  manifest: Pick<Manifest, 'preset' | 'radiusKm' | 'channels' | 'rings'>;
  /** By the name of their uniform. */
  textures: Record<string, unknown>;
}

/** Places and directions are in the planet's frame, in radii. */
export interface Viewpoint {
  eye: Triple;
  /** The unit direction of every ray, for an orthographic picture. `eye` is then a point well outside the air. */
  parallel?: Triple;
  /** A unit vector toward the sun. */
  sun: Triple;
  /** A pixel is `pixel[0] * distance + pixel[1]` radii wide. */
  pixel: [number, number];
  /** Seconds. */
  time: number;
  /** Multiplies heights and slopes. `point` already has it, and `normal` does not. Default 1. */
  exaggeration?: number;
  /** Layers that are left out. */
  without?: readonly ('atmosphere' | 'clouds' | 'rings')[];
}

/** Can be sent to a worker as it is. Its textures lie in shared memory, so sending it is cheap. */
export interface CompiledShader {
  kernel: CompiledKernel;
  world: ShadedWorld;
}

/** Compiles once for all viewpoints that have this one's altitude and layers. */
export declare function compileShader(world: ShadedWorld, viewpoint: Viewpoint): CompiledShader;

/**
 * One thread's shader: `aim` it, fill the inputs, `run`, read the outputs.
 *
 * Each four rays are a square of neighbouring pixels: upper left, upper right, lower left, lower right. Their
 * differences filter the textures, so every input must be finite and continue smoothly in all four, even past the
 * picture's edge. Where some of the four miss the ground, give those the ground that they pass nearest to. Where all
 * four miss, the ground's inputs are not read.
 *
 * | Input | Holds |
 * | --- | --- |
 * | `pixel.x`, `.y` | The pixel's centre, counted from the lower left corner. It only seeds dithering. |
 * | `ray.x`, `.y`, `.z` | The ray's unit direction |
 * | `origin.x`, `.y`, `.z` | Where it starts. `aim` fills these with the eye, so only parallel rays need them set. |
 * | `hit` | The share of the pixel that is ground, from 0 to 1 |
 * | `point.x`, `.y`, `.z` | Where the ray meets the ground, with its height |
 * | `normal.x`, `.y`, `.z` | The ground's normal there |
 * | `elevation`, `albedo.x`, `roughness`, `liquid`, `cover.snow`... | The field's outputs of those names, as they come |
 *
 * A channel that is never written keeps a plain value. `groundInputs` lists those that this shader reads.
 *
 * | Output | Holds |
 * | --- | --- |
 * | `light.x`, `.y`, `.z` | Linear light over black |
 * | `color.x`, `.y`, `.z` | The same after Neutral tone mapping, as sRGB from 0 to 1. This is the viewer's pixel. |
 * | `alpha` | The share of the background that is hidden. The viewer adds `(1 - alpha) * stars` to `color`. |
 */
export declare class PictureShader {
  readonly groundInputs: readonly string[];
  constructor(compiled: CompiledShader);
  /** Sets the uniforms, which is cheap. */
  aim(viewpoint: Viewpoint): void;
  /** Keeps its contents between runs. Writing an input that the shader does not read is harmless. */
  input(name: string): Float32Array;
  output(name: string): Float32Array;
  /** Shades the first `count` rays, a multiple of 4 up to `RAYS`. */
  run(count: number): void;
}
