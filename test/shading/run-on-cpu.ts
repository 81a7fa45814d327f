import { BoundKernel, type UniformValues } from '../../src/graph/bound-kernel.js';
import { layOutTextures, type Texels } from '../../src/graph/texture-block.js';
import { check } from '../../src/shading/compiler/check.js';
import { parse } from '../../src/shading/compiler/parse.js';
import { lower } from '../../src/shading/lower/lower.js';

export interface Bindings {
  uniforms?: UniformValues;
  textures?: Record<string, Texels>;
}

/** Compiles `vec4 run(vec4 at)`, and gives a function from a list of arguments to the list of their results. */
export function compileOnCpu(source: string, fixed: Record<string, boolean> = {}) {
  const lowered = lower(check([parse('test.glsl', source)]), 'run', fixed);
  const module = new WebAssembly.Module(lowered.wasm);
  return (points: number[][], { uniforms = {}, textures = {} }: Bindings = {}): number[][] => {
    const kernel = new BoundKernel({ ...lowered, module, block: layOutTextures(textures, lowered.arrayLengths) });
    kernel.setUniforms(uniforms);
    for (const [axis, name] of [...'xyzw'].entries()) kernel.input(`at.${name}`).set(points.map((at) => at[axis] ?? 0));
    kernel.run(points.length);
    return points.map((_, sample) => [...'xyzw'].map((name) => kernel.output(name)[sample]));
  };
}
