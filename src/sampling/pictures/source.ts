/** What a picture asks of a planet, whether that is a field or a folder of baked maps, and a field's answer. */
import { CHANNEL_NAMES, type ChannelName, readChannel } from '../../format/channels.js';
import { type CompiledKernel, compileKernel, type Outputs } from '../../graph/compile.js';
import { evaluateAt, Kernel } from '../../graph/kernel.js';
import { channelsOf, type Field } from '../../recipe/field.js';
import type { Samples } from '../../shading/picture.js';
import { LIT_CHANNELS } from '../../shading/sunlight.js';

export interface SurfaceSource {
  /** A bound on the size of `surface`, in radii. */
  readonly amplitude: number;
  /** Below this footprint, in radians, there is no more detail to see. */
  readonly finestFootprint: number;
  /** `directions` are unit x, y, z triples, and `footprint` is their spacing in radians. */
  sample(directions: Float32Array, footprint: number): Promise<Samples>;
}

/**
 * Compiles those of the `wanted` channels that the field has, and its clouds.
 * With `leastFootprint`, detail that shows only below that is left out.
 */
export function compilePreviewKernel(
  field: Field,
  wanted: readonly ChannelName[] = LIT_CHANNELS,
  leastFootprint?: number,
): CompiledKernel {
  const channels = channelsOf(field).filter(({ name }) => wanted.includes(name));
  const outputs: Outputs = Object.assign({}, ...channels.map((channel) => channel.outputs));
  const { clouds } = field.causes;
  if (clouds?.kind === 'scalar') {
    outputs.clouds = clouds.value
      .sub(clouds.min)
      .div(clouds.max - clouds.min)
      .saturate();
  }
  return compileKernel(outputs, leastFootprint ? { footprint: leastFootprint } : {});
}

/** The planet straight from its field, with detail down to whatever footprint is asked for. */
export function fieldSource(compiled: CompiledKernel, amplitude: number): SurfaceSource {
  const kernel = new Kernel(compiled);
  return {
    amplitude,
    finestFootprint: 0,
    async sample(directions, footprint) {
      const values = evaluateAt(kernel, directions, footprint);
      const channels = CHANNEL_NAMES.map((name) => [
        name,
        readChannel(name, kernel.outputNames, (output) => values[output]),
      ]);
      return {
        ...Object.fromEntries(channels),
        surface: values.surface?.map((elevation) => elevation * amplitude),
        clouds: values.clouds,
      };
    },
  };
}
