/** Writes textured glTF 2.0 with no extension, which is what every importer reads. */
import { Document, type Material, NodeIO, TextureInfo } from '@gltf-transform/core';
import { materialName } from '../bake/mesh/material-name.js';

/** PNG files. Roughness is grey, and so lies in the green channel that glTF reads. */
export interface Skin {
  albedo: Uint8Array;
  roughness?: Uint8Array;
  normal?: Uint8Array;
  /** Whether the albedo has alpha and is seen from both sides. */
  isSheer?: boolean;
}

/** One primitive with its own material. */
export interface Part {
  name: string;
  positions: number[];
  normals: number[];
  /** x, y, z and the bitangent's sign. Empty without a normal map. */
  tangents: number[];
  uvs: number[];
  indices: number[];
  skin: Skin;
}

export const emptyPart = (name: string, skin: Skin): Part => ({
  name,
  positions: [],
  normals: [],
  tangents: [],
  uvs: [],
  indices: [],
  skin,
});

/** The texture coordinate of a share of the way from the first texel's centre to the last's. */
export const insetUv = (share: number, size: number): number => (0.5 + share * (size - 1)) / size;

/** glTF reserves the largest 16-bit index for restarting strips. */
const MAX_SHORT_VERTICES = 65535;

function createMaterial(document: Document, part: Part, origin: string): Material {
  const { albedo, roughness, normal, isSheer } = part.skin;
  const name = materialName(part.name, [origin, albedo, roughness ?? '', normal ?? '']);
  const texture = (map: string, png: Uint8Array) =>
    document.createTexture(`${name}-${map}`).setMimeType('image/png').setImage(png);
  const material = document.createMaterial(name).setMetallicFactor(0).setBaseColorTexture(texture('albedo', albedo));
  if (roughness) material.setMetallicRoughnessTexture(texture('roughness', roughness));
  if (normal) material.setNormalTexture(texture('normal', normal));
  if (isSheer) material.setAlphaMode('BLEND').setDoubleSided(true);
  const { WrapMode, MagFilter, MinFilter } = TextureInfo;
  for (const info of [
    material.getBaseColorTextureInfo(),
    material.getMetallicRoughnessTextureInfo(),
    material.getNormalTextureInfo(),
  ]) {
    info?.setWrapS(WrapMode.CLAMP_TO_EDGE).setWrapT(WrapMode.CLAMP_TO_EDGE);
    info?.setMagFilter(MagFilter.LINEAR).setMinFilter(MinFilter.LINEAR_MIPMAP_LINEAR);
  }
  return material;
}

/** Each object is a node with one mesh. `origin` says which world and place they show, to keep their materials apart. */
export function encodeModel(objects: { name: string; parts: Part[] }[], origin: string): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = 'planetgen';
  const buffer = document.createBuffer();
  const floats = (type: 'VEC2' | 'VEC3' | 'VEC4', values: number[]) =>
    document.createAccessor('', buffer).setType(type).setArray(new Float32Array(values));
  const scene = document.createScene(objects[0].name);
  for (const { name, parts } of objects) {
    const mesh = document.createMesh(name);
    for (const part of parts) {
      const isShort = part.positions.length / 3 <= MAX_SHORT_VERTICES;
      const indices = isShort ? new Uint16Array(part.indices) : new Uint32Array(part.indices);
      const primitive = document
        .createPrimitive()
        .setIndices(document.createAccessor('', buffer).setArray(indices))
        .setAttribute('POSITION', floats('VEC3', part.positions))
        .setAttribute('NORMAL', floats('VEC3', part.normals))
        .setAttribute('TEXCOORD_0', floats('VEC2', part.uvs))
        .setMaterial(createMaterial(document, part, origin));
      if (part.skin.normal) primitive.setAttribute('TANGENT', floats('VEC4', part.tangents));
      mesh.addPrimitive(primitive);
    }
    scene.addChild(document.createNode(name).setMesh(mesh));
  }
  document.getRoot().setDefaultScene(scene);
  return new NodeIO().writeBinary(document);
}
