/** The world that an export reads. Everything comes from its stored field, so it matters not how its maps are stored. */
import { gunzipSync } from 'node:zlib';
import { StoredWorld } from '../files/stored-world.js';
import type { FieldEntry } from '../format/manifest.js';
import { type CompiledKernel, Kernel } from '../graph/kernel.js';
import { WasmMemoryError } from '../graph/wasm-memory.js';
import { InputError } from '../recipe/input-error.js';

export interface Source {
  world: StoredWorld;
  field: FieldEntry;
  kernel: CompiledKernel;
  hasGround: boolean;
  /** Displacement at elevation 1, as a share of the radius and in metres. */
  amplitude: number;
  peakM: number;
}

const SURFACE_OUTPUTS = ['albedo.x', 'albedo.y', 'albedo.z', 'roughness'];

export async function openSource(location: string): Promise<Source> {
  const world = await StoredWorld.open(location);
  const { field, preset, radiusKm } = world.manifest;
  if (!field) {
    throw new InputError(`${location} has no field to export from; bake it again with no "--without field"`);
  }
  const damaged = (what: string) => new InputError(`${location} is damaged: ${what}; bake the world again`);
  const { inputs, outputs } = field;
  // Biomes and causes give their names to files.
  if (!outputs.every((name) => /^[\w-]+(\.[\w-]+)*$/.test(name))) throw damaged('an output of its field is misnamed');
  if (!SURFACE_OUTPUTS.every((name) => outputs.includes(name))) throw damaged('its field has no colour');
  const hasGround = outputs.includes('elevation');
  const amplitude = hasGround ? preset.terrainAmplitude : 0;
  if (typeof amplitude !== 'number' || amplitude < 0) throw damaged('its preset has no terrainAmplitude');

  const [wasm, packed] = await Promise.all([world.read(field.wasm), world.read(field.data)]);
  try {
    const block = gunzipSync(packed);
    const data = new Uint8Array(new SharedArrayBuffer(block.length));
    data.set(block);
    const kernel = { module: await WebAssembly.compile(wasm), inputs, outputs, data };
    // One that asks for more than memory fails here, before any work.
    new Kernel(kernel);
    return { world, field, kernel, hasGround, amplitude, peakM: 1000 * amplitude * radiusKm };
  } catch (error) {
    throw error instanceof WasmMemoryError ? error : damaged('its field does not load');
  }
}
