/**
 * The CPU's host of the shading. The caller finds the ground along each ray, and this lights it as the viewer's scene
 * does: the sun and starlight, the far rings, the sky, the ground with its air and clouds, and the near rings.
 * The code is picture.glsl, compiled with the package, so every machine gets the same bits.
 */
import { type BoundCode, BoundKernel, type UniformValues } from '../../graph/bound-kernel.js';
import { layOutTextures, type Texels } from '../../graph/texture-block.js';
import type { Triple } from '../../sphere/cube.js';
import { ENTRIES } from '../built/picture.js';
import type { Moment, ShadedManifest } from '../moment.js';
import { BILLOW_SIZE, billowTexels } from '../noise.js';
import { STARLIGHT_COLOR, SUN_INTENSITY, starlightAt } from '../scene-light.js';
import { linearFromHex } from '../srgb.js';
import { detailOf, switchesOf, uniformsOf } from '../uniforms.js';

/** The most rays in one run. */
export const RAYS = 1024;

/** What shading reads of a world. `readShadedWorld` (render/shaded-world.ts) makes one of a baked folder. */
export interface ShadedWorld {
  manifest: ShadedManifest;
  /** Its own manifest lists no channels. */
  isGuessed?: boolean;
  /** By the name of their uniform. One that is left out reads as 0. */
  textures: Record<string, Texels>;
}

/** The maps that shading reads for itself, each as the texture `NAMECube`. The ground's come from the caller. */
export const SHADED_MAPS = Object.values(ENTRIES).flatMap(({ samplers }) =>
  Object.keys(samplers).flatMap((name) => /^(\w+)Cube$/.exec(name)?.[1] ?? []),
);

/** Textures that are the same for every world. */
const COMMON_TEXTURES: Record<string, (world: ShadedWorld) => Texels | undefined> = {
  planetBillows: ({ manifest: { channels, maps } }) =>
    channels?.liquid || maps.clouds
      ? {
          kind: '3D',
          width: BILLOW_SIZE,
          height: BILLOW_SIZE,
          depth: BILLOW_SIZE,
          values: billowTexels(),
          repeats: true,
        }
      : undefined,
};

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
  manifest: ShadedManifest;
  switches: string[];
  /** The names of the textures that the world has. */
  held: string[];
  pixel: BoundCode;
  sunRay: BoundCode;
  /** For a body whose cloud tops move. */
  drift?: BoundCode;
}

const modules = new Map<string, WebAssembly.Module>();

function bytesOfBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

function bind(entry: keyof typeof ENTRIES, world: ShadedWorld): BoundCode {
  const { wasm, samplers, arrayLengths, ...code } = ENTRIES[entry];
  const module = modules.get(entry) ?? new WebAssembly.Module(bytesOfBase64(wasm));
  modules.set(entry, module);
  const textures = Object.entries(samplers).map(([name, kind]) => {
    const depth = kind === 'Cube' ? 6 : 1;
    const blank = { kind, width: 1, height: 1, depth, values: new Uint8Array(4 * depth) };
    return [name, world.textures[name] ?? COMMON_TEXTURES[name]?.(world) ?? blank];
  });
  return { ...code, module, block: layOutTextures(Object.fromEntries(textures), arrayLengths) };
}

/** Binds a world's textures to the code, once for all viewpoints and threads. */
export function compileShader(world: ShadedWorld): CompiledShader {
  const { manifest, isGuessed = false, textures } = world;
  return {
    manifest,
    switches: switchesOf(manifest, isGuessed),
    held: Object.keys(textures),
    pixel: bind('picturePixel', world),
    sunRay: bind('pictureSunRay', world),
    drift: textures.flowCube && bind('pictureDrift', world),
  };
}

const RAY_INPUTS = /^(pixel|origin|ray|hit|point|normal|sunlit)\b/;
/** What a channel is where the caller has none, if not 0. At an elevation of 0, all ground would be under surf. */
const PLAIN = {
  elevation: 1,
  'albedo.x': 0.5,
  'albedo.y': 0.5,
  'albedo.z': 0.5,
  roughness: 0.9,
  liquid: -1,
  sunlit: -1,
};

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
 * | `sunlit` | The share of the sun that other ground leaves to it, from `sunRay` |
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
export class PictureShader extends BoundKernel {
  readonly groundInputs: readonly string[];
  /** From `place.x`, `.y` and `.z` to the members of `Drift` (cloud-tops.glsl), where cloud tops have moved. */
  drift?: BoundKernel;
  /** Runs `pictureSunRay` (picture.glsl): one turn of a ray toward the sun. */
  readonly sunRay: BoundKernel;
  /** A ray that passes further from the centre than this, and misses the ground, sees nothing. */
  reach = Infinity;
  private readonly driftKernel?: BoundKernel;

  constructor(private readonly compiled: CompiledShader) {
    super(compiled.pixel);
    const { channels = {} } = compiled.manifest;
    this.groundInputs = compiled.pixel.inputs.filter((name) => !RAY_INPUTS.test(name));
    this.sunRay = new BoundKernel(compiled.sunRay);
    this.driftKernel = compiled.drift && new BoundKernel(compiled.drift);
    for (const [name, value] of Object.entries(PLAIN)) this.input(name).fill(value);
    this.input('regolith').fill(channels.regolith ? 1 : 0);
  }

  /** Sets the uniforms, which is cheap. */
  aim({ without = [], exaggeration = 1, ...viewpoint }: Viewpoint): void {
    const { manifest, switches, held } = this.compiled;
    const { eye, sun, time } = viewpoint;
    const [atmosphere, clouds, rings] = (['atmosphere', 'clouds', 'rings'] as const).map(
      (layer) => !without.includes(layer),
    );
    const moment: Moment = {
      ...viewpoint,
      exaggeration,
      sunColor: [SUN_INTENSITY, SUN_INTENSITY, SUN_INTENSITY],
      ambient: linearFromHex(STARLIGHT_COLOR).map((share) => share * starlightAt(eye, sun)) as Triple,
      show: { atmosphere, clouds, rings },
      holds: (name) =>
        name === 'rings' ? held.includes('ringOpacity') : held.includes(`${name}Cube`) || !SHADED_MAPS.includes(name),
    };
    const uniforms: UniformValues = {
      ...Object.fromEntries(switches.map((name) => [name, true])),
      IS_FAR: detailOf(moment)[2] === 1,
      ...uniformsOf(manifest, moment),
    };
    this.setUniforms(uniforms);
    this.reach = Math.max(Number(uniforms.airTop), (1.05 * (manifest.rings?.outerRadiusKm ?? 0)) / manifest.radiusKm);
    this.sunRay.setUniforms(uniforms);
    this.driftKernel?.setUniforms(uniforms);
    this.drift = time === 0 ? undefined : this.driftKernel;
    for (const [axis, name] of [...'xyz'].entries()) this.input(`origin.${name}`).fill(eye[axis]);
  }
}
