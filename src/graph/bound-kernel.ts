/** Runs code that reads uniforms and textures. It needs neither the compiler nor Node. */
import type { UnboundCode } from './compile.js';
import { Kernel } from './kernel.js';
import { DATA_ADDRESS } from './memory.js';
import { BLOCK_BYTES, type TextureBlock } from './texture-block.js';
import { writeUniforms } from './uniforms.js';

export type UniformValues = Readonly<Record<string, number | boolean | ArrayLike<number> | undefined>>;

/** Can be sent to a worker as it is. */
export interface BoundCode extends Omit<UnboundCode, 'wasm'> {
  module: WebAssembly.Module;
  block: TextureBlock;
}

/** One thread's instance, with its own copy of the textures. */
export class BoundKernel extends Kernel {
  constructor(private readonly code: BoundCode) {
    super({ ...code, data: code.block.data });
  }

  /** A uniform that is left out is 0, as on a GPU. */
  setUniforms(values: UniformValues): void {
    const { data, descriptions, arrays } = this.code.block;
    const all: Record<string, UniformValues[string]> = { ...values, ...descriptions, [BLOCK_BYTES]: data.length };
    for (const [name, { start, length }] of Object.entries(arrays)) {
      const items = values[name];
      const room = new Float32Array(this.memory.buffer, DATA_ADDRESS + 4 * start, length).fill(0);
      if (typeof items === 'object') room.set(items);
      all[name] = start;
    }
    const read = (name: string, index: number): number => {
      const value = all[name] ?? 0;
      return typeof value === 'object' ? value[index] : +value;
    };
    writeUniforms(this.code.formulas, read, this.memory.buffer);
  }
}
