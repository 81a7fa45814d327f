import { Document, NodeIO, type TypedArray } from '@gltf-transform/core';
import { MAX_SHORT_VERTICES } from '../../format/weight.js';
import { materialName } from './material-name.js';

/** Every attribute holds three values a vertex. */
export interface SurfaceMesh {
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  /** Linear, with 65535 as 1: eight bits would band in dark seas. */
  colors: Uint16Array<ArrayBuffer>;
  directions: Float32Array<ArrayBuffer>;
  indices: Uint32Array<ArrayBuffer>;
}

const ROUGHNESS = 0.9;

/** One node, one primitive, one matt material tinted by the vertices. It has no extension unless `meshopt` is set. */
export async function encodeGlb(mesh: SurfaceMesh, meshopt = false): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = 'planetgen';
  const buffer = document.createBuffer();
  const triples = (array: TypedArray) => document.createAccessor('', buffer).setType('VEC3').setArray(array);
  const indices = mesh.positions.length / 3 <= MAX_SHORT_VERTICES ? new Uint16Array(mesh.indices) : mesh.indices;
  const material = document.createMaterial(materialName('surface', [mesh.positions, mesh.colors]));

  const primitive = document
    .createPrimitive()
    .setIndices(document.createAccessor('', buffer).setArray(indices))
    .setAttribute('POSITION', triples(mesh.positions))
    .setAttribute('NORMAL', triples(mesh.normals))
    .setAttribute('COLOR_0', triples(mesh.colors).setNormalized(true))
    .setAttribute('_SURFACE_DIRECTION', triples(mesh.directions))
    .setMaterial(material.setMetallicFactor(0).setRoughnessFactor(ROUGHNESS));
  const node = document.createNode('planet').setMesh(document.createMesh('planet').addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene('planet').addChild(node));
  if (meshopt) return (await import('./meshopt.js')).writeCompressed(document);
  return new NodeIO().writeBinary(document);
}
