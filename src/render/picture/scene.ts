/** Reads what a render needs of a world, and makes it ready for the threads. */
import { randomUUID } from 'node:crypto';
import type { Workers } from '../../bake/pool.js';
import type { Progress } from '../../bake/progress.js';
import { compileStoredField } from '../../files/load-sampler.js';
import { hasGround, type Manifest } from '../../format/manifest.js';
import { type CompiledKernel, Kernel } from '../../graph/kernel.js';
import { pixelAngleOf } from '../../sampling/pictures/camera.js';
import { Sampler } from '../../sampling/sampler.js';
import { following, groundBelow } from '../../sampling/view/altitude.js';
import { appearanceOf } from '../../shading/appearance.js';
import { compileShader } from '../../shading/cpu/shader.js';
import { cubeTexture } from '../../shading/cpu/textures.js';
import { withChannels } from '../../shading/ground/guessed-channels.js';
import { FIELD_TEXEL_PIXELS, texelOf } from '../../shading/uniforms.js';
import { readFaces, readGroundMaps } from '../ground-maps.js';
import { readShadedWorld } from '../shaded-world.js';
import { type Shot, shotsOf } from './choose-view.js';
import type { RenderOptions, RenderPlan } from './options.js';
import { type CloudPlan, planClouds } from './sharp-clouds.js';
import type * as tasks from './tasks.js';

/** Lower down, in radii, the viewer too draws from the field. Larger maps would take longer to read than to draw. */
const MAPS = { fromAltitude: 0.4, mostSize: 2048 };
const CLOUD_BLOCKS_IN_A_TASK = 128;

export interface Subject {
  ground: tasks.Scene['ground'];
  shots: Shot[];
  clouds?: CloudPlan;
}

/**
 * Maps that are finer than the pixels are what the viewer draws, and the better picture: they average the detail that
 * the field would leave out.
 */
function prefersMaps(manifest: Manifest, altitude: number, footprint: number): boolean {
  const { albedo, normal, height } = manifest.maps;
  const isWhole = albedo && (!hasGround(manifest) || (normal && height));
  return (
    isWhole &&
    altitude > MAPS.fromAltitude &&
    albedo.size <= MAPS.mostSize &&
    texelOf(manifest) < FIELD_TEXEL_PIXELS[0] * footprint
  );
}

export async function readSubject({ world, view, layout }: RenderPlan, { onWarning }: RenderOptions): Promise<Subject> {
  const manifest = withChannels(world.manifest);
  const amplitude = appearanceOf(manifest).terrainAmplitude;
  const altitude = view.altitudeKm / manifest.radiusKm;
  // That of the pixel straight below, which is the smallest.
  const footprint = pixelAngleOf(layout.height) * altitude;
  const isHigh = following(groundBelow(amplitude, view.exaggeration), altitude) === 0;
  const needsField = !(isHigh && prefersMaps(manifest, altitude, footprint));
  const field = needsField && manifest.field ? await compileStoredField(world, manifest.field) : undefined;
  const shots = shotsOf(manifest, view, layout, field && new Sampler(manifest, new Kernel(field)));
  if (field) return { ground: { field, amplitude }, shots, clouds: planClouds(manifest, shots, footprint) };
  if (!manifest.maps.albedo) {
    onWarning?.(`${world.folder} has neither a field nor an albedo map, so it is drawn grey; bake it with one`);
  }
  return { ground: await readGroundMaps(world.folder, manifest, footprint), shots };
}

export async function setScene(
  { world }: RenderPlan,
  { ground, clouds }: Subject,
  workers: Workers<typeof tasks>,
  progress: Progress,
): Promise<tasks.Scene> {
  const key = randomUUID();
  const sharpen = async (compiled: CompiledKernel, { blocks, ...plan }: CloudPlan) => {
    const texels = new Uint8Array(new SharedArrayBuffer(6 * plan.size * plan.size));
    await readFaces(world.folder, world.manifest.maps.clouds.faces, plan.size, texels);
    const sampling = Array.from({ length: Math.ceil(blocks.length / CLOUD_BLOCKS_IN_A_TASK) }, async (_, task) => {
      const own = blocks.slice(task * CLOUD_BLOCKS_IN_A_TASK, (task + 1) * CLOUD_BLOCKS_IN_A_TASK);
      await workers.run('sampleCloudBlocks', { field: { key, compiled }, plan: { ...plan, blocks: own }, texels });
      progress.advance('clouds', own.length / blocks.length);
    });
    await Promise.all(sampling);
    progress.reach('clouds', 1);
    return cubeTexture(plan.size, texels);
  };
  const shaded = await readShadedWorld(world);
  if (clouds && 'field' in ground) shaded.textures.cloudsCube = await sharpen(ground.field, clouds);
  return { key, ground, shader: compileShader(shaded) };
}
