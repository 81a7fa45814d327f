import { type CompiledKernel, compileKernel } from '../../graph/compile.js';
import { evaluateAt, Kernel } from '../../graph/kernel.js';
import type { Float } from '../../graph/scalar.js';
import type { Field } from '../../recipe/field.js';
import type { SurfaceSource } from '../../render/source.js';

const BIOME_PREFIX = 'biome_';

/** What a lit picture needs of the field. Only the contact sheet shows biome weights, so they are optional. */
export function compilePreviewKernel(field: Field, { biomes = false } = {}): CompiledKernel {
  const { ground, albedo, roughness } = field;
  const outputs: Record<string, Float> = { red: albedo.x, green: albedo.y, blue: albedo.z, roughness };
  if (ground) outputs.surface = ground.surface;
  if (ground && biomes) {
    for (const [name, weight] of Object.entries(ground.biomes)) outputs[BIOME_PREFIX + name] = weight;
  }
  const { clouds } = field.causes;
  if (clouds?.kind === 'scalar') {
    outputs.clouds = clouds.value
      .sub(clouds.min)
      .div(clouds.max - clouds.min)
      .saturate();
  }
  return compileKernel(outputs);
}

/** The planet straight from its field, with detail down to whatever footprint is asked for. */
export function fieldSource(compiled: CompiledKernel, amplitude: number): SurfaceSource {
  const kernel = new Kernel(compiled);
  return {
    amplitude,
    finestFootprint: 0,
    async sample(directions, footprint) {
      const values = evaluateAt(kernel, directions, footprint);
      const biomes = Object.entries(values).filter(([name]) => name.startsWith(BIOME_PREFIX));
      return {
        albedo: [values.red, values.green, values.blue],
        roughness: values.roughness,
        height: values.surface?.map((elevation) => elevation * amplitude),
        clouds: values.clouds,
        biomes: new Map(biomes.map(([name, weights]) => [name.slice(BIOME_PREFIX.length), weights])),
      };
    },
  };
}
