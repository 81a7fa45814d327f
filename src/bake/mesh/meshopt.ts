/** `EXT_meshopt_compression`, for writing and reading. Attributes keep their types, so no reader has to rescale. */
import { type Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { explainNoMemory } from '../../graph/wasm-memory.js';

/**
 * The codec is lossless, and gains most where low bits are zero, so values are first rounded to these many steps in 1.
 * Vertices are shared, so rounding opens no crack. `_SURFACE_DIRECTION` is left exact: it addresses every texel.
 */
const STEPS_BY_ATTRIBUTE = { POSITION: 1 << 20, NORMAL: 1 << 14 };

/** A codec starts its WebAssembly as it loads, and a failure that nothing awaits by then would end the process. */
export async function meshoptIO(role: 'encoder' | 'decoder'): Promise<NodeIO> {
  const codec =
    role === 'encoder'
      ? (await import('meshoptimizer/encoder')).MeshoptEncoder
      : (await import('meshoptimizer/decoder')).MeshoptDecoder;
  await codec.ready.catch(explainNoMemory);
  return new NodeIO().registerExtensions([EXTMeshoptCompression]).registerDependencies({ [`meshopt.${role}`]: codec });
}

export async function writeCompressed(document: Document): Promise<Uint8Array> {
  for (const primitive of document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())) {
    for (const [name, steps] of Object.entries(STEPS_BY_ATTRIBUTE)) {
      const accessor = primitive.getAttribute(name);
      accessor?.setArray(Float32Array.from(accessor.getArray() ?? [], (value) => Math.round(value * steps) / steps));
    }
  }
  document.createExtension(EXTMeshoptCompression).setRequired(true);
  return (await meshoptIO('encoder')).writeBinary(document);
}
