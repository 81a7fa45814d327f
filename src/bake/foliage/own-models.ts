/** The models that a preset names in place of the generated ones, read and checked before any work. */

import { readFile, stat } from 'node:fs/promises';
import type { Preset } from '../../modules/preset.js';
import { InputError, quote } from '../../recipe/input-error.js';

const MAX_MEGABYTES = 32;
const MAX_TRIANGLES = 20_000;
/** Each needs a decoder that the runtime does not carry. */
const COMPRESSION = /draco|meshopt|basisu/;

async function readModel(key: string, file: string): Promise<Uint8Array> {
  const refuse = (problem: string): never => {
    throw new InputError(`${key}: ${quote(file)} ${problem}`);
  };
  const found = await stat(file).catch(() => undefined);
  if (!found?.isFile()) return refuse('is not a file; give the path of a .glb, relative to the preset file');
  if (found.size > MAX_MEGABYTES * 1e6) refuse(`is over ${MAX_MEGABYTES} MB; use smaller textures`);
  const bytes = new Uint8Array(await readFile(file).catch(() => refuse('cannot be read; check its permissions')));

  const damaged = (): never => refuse('is not a whole glTF 2.0 binary; export it as one .glb with its textures inside');
  const { NodeIO } = await import('@gltf-transform/core');
  const { json } = await new NodeIO().binaryToJSON(bytes).catch(damaged);
  if (new DataView(bytes.buffer).getUint32(8, true) > bytes.length) damaged();
  const compression = json.extensionsRequired?.find((name) => COMPRESSION.test(name));
  if (compression) refuse(`needs ${compression}; export it without compression`);

  const triangles = (json.nodes ?? [])
    .flatMap(({ mesh = -1 }) => json.meshes?.[mesh]?.primitives ?? [])
    .reduce(
      (sum, { indices, attributes }) => sum + (json.accessors?.[indices ?? attributes.POSITION]?.count ?? 0) / 3,
      0,
    );
  if (triangles < 1) refuse('holds no mesh; export the plant with it');
  if (triangles > MAX_TRIANGLES)
    refuse(`has ${Math.round(triangles)} triangles; simplify it to ${MAX_TRIANGLES} or fewer`);
  return bytes;
}

/** By kind of plant. */
export async function readOwnModels({ foliage }: Preset): Promise<Record<string, Uint8Array>> {
  const models: Record<string, Uint8Array> = {};
  for (const [kind, plant] of Object.entries(foliage ?? {})) {
    if (typeof plant?.model === 'string') models[kind] = await readModel(`foliage.${kind}.model`, plant.model);
  }
  return models;
}
