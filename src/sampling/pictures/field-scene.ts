/** What a picture needs of a planet that has not been baked: its ground, and the maps that shading reads. */
import type { ChannelName } from '../../format/channels.js';
import { type CompiledKernel, compileKernel } from '../../graph/compile.js';
import { Kernel } from '../../graph/kernel.js';
import type { Texels } from '../../graph/texture-block.js';
import type { Preset } from '../../modules/preset.js';
import type { RingStrip } from '../../modules/skies/rings.js';
import { channelsOf, type Field } from '../../recipe/field.js';
import { SHADED_MAPS, type ShadedWorld } from '../../shading/cpu/shader.js';
import { cubeTexture, ringTextures } from '../../shading/cpu/textures.js';
import type { ShadedManifest } from '../../shading/moment.js';
import { faceDirection, type Triple, texelCentre } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import { fieldGround, type GroundSource } from './ground-source.js';

/** The channels that show in a lit globe. */
export const LIT_CHANNELS: readonly ChannelName[] = [
  'albedo',
  'roughness',
  'normal',
  'surface',
  'emission',
  'liquid',
  'wetness',
  'regolith',
];

/** A map's texels along a face, for each pixel across the globe. More would cost more than the ground does. */
const TEXELS_PER_PIXEL = 0.75;
/** The cosine of the angle from the middle of the disc beyond which no map is seen, even in the air past the limb. */
const HIDDEN_BEYOND = -0.2;

/** Can be sent to a worker as it is. */
export interface FieldScene {
  ground: CompiledKernel;
  /** Each has one output, `texel`, from 0 to 1. */
  maps: Record<string, CompiledKernel>;
  manifest: Omit<ShadedManifest, 'maps'>;
  rings: RingStrip | null;
}

/** Compiles those of the `wanted` channels that the field has. Detail that shows only below `leastFootprint` is left out. */
export function compileScene(
  field: Field,
  preset: Preset,
  rings: RingStrip | null,
  { wanted = LIT_CHANNELS, leastFootprint }: { wanted?: readonly ChannelName[]; leastFootprint?: number } = {},
): FieldScene {
  const fixed: Record<string, number> = leastFootprint ? { footprint: leastFootprint } : {};
  const channels = channelsOf(field);
  const outputs = channels.filter(({ name }) => wanted.includes(name)).map((channel) => channel.outputs);
  const maps: FieldScene['maps'] = {};
  for (const name of SHADED_MAPS) {
    const cause = field.causes[name];
    if (cause?.kind !== 'scalar') continue;
    maps[name] = compileKernel({ texel: cause.value.sub(cause.min).div(cause.max - cause.min) }, fixed);
  }
  const { radiusKm } = preset;
  const manifest = {
    preset,
    radiusKm,
    channels: Object.fromEntries(channels.map(({ name, entry }) => [name, entry])),
    rings: rings ? { innerRadiusKm: rings.inner * radiusKm, outerRadiusKm: rings.outer * radiusKm } : undefined,
  };
  return { ground: compileKernel(Object.assign({}, ...outputs), fixed), maps, manifest, rings };
}

export const groundOf = ({ ground, manifest }: FieldScene): GroundSource =>
  fieldGround(new Kernel(ground), Number(manifest.preset.terrainAmplitude));

function sampleCube(compiled: CompiledKernel, size: number, footprint: number, toEye: Triple): Texels {
  const kernel = new Kernel(compiled);
  const planes = ['x', 'y', 'z'].map((name) => kernel.input(name));
  const texel = kernel.output('texel');
  const values = new Uint8ClampedArray(6 * size * size);
  const places = new Int32Array(size);
  const direction: Triple = [0, 0, 0];
  const sampleRow = (row: number): void => {
    let count = 0;
    for (let column = 0; column < size; column++) {
      faceDirection(Math.floor(row / size), texelCentre(column, size), texelCentre(row % size, size), direction);
      if (dot(direction, toEye) < HIDDEN_BEYOND) continue;
      for (let axis = 0; axis < 3; axis++) planes[axis][count] = direction[axis];
      places[count++] = row * size + column;
    }
    kernel.run(count);
    for (let i = 0; i < count; i++) values[places[i]] = 255 * texel[i];
  };
  kernel.evaluate(0, footprint);
  for (let row = 0; row < 6 * size; row++) sampleRow(row);
  return cubeTexture(size, new Uint8Array(values.buffer));
}

/** For a globe that is `pixels` across. Only the side toward the eye is sampled. */
export function shadedWorldOf({ maps, manifest, rings }: FieldScene, pixels: number, toEye: Triple): ShadedWorld {
  const size = 8 * Math.ceil((TEXELS_PER_PIXEL * pixels) / 8);
  const cubes = Object.entries(maps).map(([name, kernel]) => [
    `${name}Cube`,
    sampleCube(kernel, size, 2 / pixels, toEye),
  ]);
  return {
    manifest: { ...manifest, maps: Object.fromEntries(Object.keys(maps).map((name) => [name, { size }])) },
    textures: { ...Object.fromEntries(cubes), ...(rings && ringTextures(rings)) },
  };
}
