import { gunzipSync } from 'node:zlib';
import type { FieldEntry } from '../format/manifest.js';
import { type CompiledKernel, Kernel } from '../graph/kernel.js';
import { WasmMemoryError } from '../graph/wasm-memory.js';
import { InputError } from '../recipe/input-error.js';
import { Sampler } from '../sampling/sampler.js';
import { StoredWorld } from './stored-world.js';

export function samplerOf(world: StoredWorld, field: Kernel): Sampler {
  const read = async <T>(path: string, decode: (file: Blob) => Promise<T>): Promise<T> =>
    decode(new Blob([await world.read(path)])).catch((cause: Error) => {
      throw new InputError(`cannot read ${path} of ${world.folder}: ${cause.message}; bake the world again`, { cause });
    });
  return new Sampler(world.manifest, field, { read });
}

/**
 * Opens the world in a folder for queries. Rejects with an `InputError` if it is damaged or has no field.
 *
 * @example
 * const sampler = await loadSampler('out/pelagia-42');
 * const { heightKm, biomes } = sampler.sample({ latitudeDeg: 35, longitudeDeg: -120 });
 */
export async function loadSampler(folder: string): Promise<Sampler> {
  const world = await StoredWorld.open(folder);
  const { field } = world.manifest;
  if (!field) throw new InputError(`${folder} has no field; bake it again with no "--without field"`);
  const [wasm, data] = await Promise.all([world.read(field.wasm), world.read(field.data)]);
  try {
    return samplerOf(world, await Kernel.create(field, wasm, new Uint8Array(gunzipSync(data)).buffer));
  } catch (cause) {
    if (cause instanceof WasmMemoryError) throw cause;
    throw new InputError(`cannot run the field of ${folder}: ${(cause as Error).message}; bake the world again`, {
      cause,
    });
  }
}

/** A world's field in a form that is cheap to send to workers. */
export async function compileStoredField(world: StoredWorld, field: FieldEntry): Promise<CompiledKernel> {
  const [wasm, packed] = await Promise.all([world.read(field.wasm), world.read(field.data)]);
  try {
    const block = gunzipSync(packed);
    const data = new Uint8Array(new SharedArrayBuffer(block.length));
    data.set(block);
    const { inputs, outputs, precise } = field;
    const kernel = { module: await WebAssembly.compile(wasm), inputs, outputs, precise, data };
    // One that asks for more than memory fails here, before any work.
    new Kernel(kernel);
    return kernel;
  } catch (cause) {
    if (cause instanceof WasmMemoryError) throw cause;
    throw new InputError(`${world.folder} is damaged: its field does not load; bake the world again`, { cause });
  }
}
