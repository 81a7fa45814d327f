/**
 * Writes textured glTF 2.0 that every importer reads. No extension is required. Two are used: for light stronger than
 * 1, and to take the gloss off ground and sea.
 */
import { Document, type Material, NodeIO, type Texture, TextureInfo } from '@gltf-transform/core';
import { KHRMaterialsEmissiveStrength, KHRMaterialsSpecular } from '@gltf-transform/extensions';
import { materialName } from '../bake/mesh/material-name.js';
import { type ChannelName, liquidOutputOf } from '../format/channels.js';
import { MAX_SHORT_VERTICES } from '../format/weight.js';
import { channelImages, hasChannel, type MapImage } from './catalogue.js';
import type { BandBuffer } from './charts/band-buffer.js';
import type { ExportJob } from './job.js';
import type { Source } from './source.js';

/** Gives a material a channel's texture, and returns the texture's settings. */
type Slot = (material: Material, texture: Texture, intensity: number, document: Document) => TextureInfo | null;

/** The channels that a glTF material has a place for. */
const SLOTS: { [Name in ChannelName]?: Slot } = {
  albedo: (material, texture) => material.setBaseColorTexture(texture).getBaseColorTextureInfo(),
  // It is grey, and so lies in the green channel that glTF reads.
  roughness: (material, texture) => material.setMetallicRoughnessTexture(texture).getMetallicRoughnessTextureInfo(),
  normal: (material, texture) => material.setNormalTexture(texture).getNormalTextureInfo(),
  emission(material, texture, intensity, document) {
    if (intensity > 1) {
      const strength = document.createExtension(KHRMaterialsEmissiveStrength).createEmissiveStrength();
      material.setExtension(KHRMaterialsEmissiveStrength.EXTENSION_NAME, strength.setEmissiveStrength(intensity));
    }
    const factor = Math.min(1, intensity);
    return material.setEmissiveFactor([factor, factor, factor]).setEmissiveTexture(texture).getEmissiveTextureInfo();
  },
};
const SLOT_NAMES = Object.keys(SLOTS) as ChannelName[];

export interface Skin {
  textures: { [Name in ChannelName]?: { png: Uint8Array; intensity?: number } };
  /** Linear red, green, blue and alpha, which multiply the albedo. */
  color?: number[];
  /** Whether its alpha counts, and whether it is seen from both sides. */
  isBlended?: boolean;
  isTwoSided?: boolean;
}

/** What to draw for a world's material. */
export function skinImages(source: Source): MapImage[] {
  const liquid = liquidOutputOf(source.field.outputs);
  return SLOT_NAMES.filter((name) => hasChannel(source, name))
    .flatMap((name) => channelImages(source, name, 'opengl'))
    .map((image) =>
      image.name === 'roughness' && liquid
        ? { ...image, layer: { kind: 'choppy', outputs: ['roughness', liquid] } }
        : image,
    );
}

/** Uses up the band buffers into which `skinImages` were drawn. */
export async function encodeSkin(job: ExportJob, images: MapImage[], drawn: BandBuffer[]): Promise<Skin> {
  const textures = images.map(async ({ name, meaning: { intensity } }, index) => [
    name,
    { png: await job.toPng(drawn[index]), intensity },
  ]);
  return { textures: Object.fromEntries(await Promise.all(textures)) };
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

/** Of the 4% that glTF has a surface reflect. Water reflects half that, and soil and leaves shade their own highlights. */
const GLOSS = 0.35;

function createMaterial(document: Document, part: Part, origin: string): Material {
  const { textures, color = [1, 1, 1, 1], isBlended, isTwoSided = false } = part.skin;
  const contents = Object.values(textures).flatMap(({ png, intensity }) => [png, `${intensity ?? ''}`]);
  const name = materialName(part.name, [origin, ...contents, `${color}`]);
  const material = document.createMaterial(name).setMetallicFactor(0);
  material.setBaseColorFactor([color[0], color[1], color[2], color[3]]).setDoubleSided(isTwoSided);
  if (isBlended) material.setAlphaMode('BLEND');
  if (textures.roughness) {
    const specular = document.createExtension(KHRMaterialsSpecular).createSpecular();
    material.setExtension(KHRMaterialsSpecular.EXTENSION_NAME, specular.setSpecularFactor(GLOSS));
  }
  const { WrapMode, MagFilter, MinFilter } = TextureInfo;
  for (const channel of SLOT_NAMES) {
    const { png, intensity = 1 } = textures[channel] ?? {};
    if (!png) continue;
    const texture = document.createTexture(`${name}-${channel}`).setMimeType('image/png').setImage(png);
    const info = SLOTS[channel]?.(material, texture, intensity, document);
    info?.setWrapS(WrapMode.CLAMP_TO_EDGE).setWrapT(WrapMode.CLAMP_TO_EDGE);
    info?.setMagFilter(MagFilter.LINEAR).setMinFilter(MinFilter.LINEAR_MIPMAP_LINEAR);
  }
  return material;
}

/** A node with one mesh. */
export interface ModelObject {
  name: string;
  parts: Part[];
  translation?: [x: number, y: number, z: number];
}

/** `origin` says which world and place they show, to keep their materials apart. */
export function encodeModel(objects: ModelObject[], origin: string): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = 'planetgen';
  const buffer = document.createBuffer();
  const floats = (type: 'VEC2' | 'VEC3' | 'VEC4', values: number[]) =>
    document.createAccessor('', buffer).setType(type).setArray(new Float32Array(values));
  const scene = document.createScene(objects[0].name);
  for (const { name, parts, translation } of objects) {
    const mesh = document.createMesh(name);
    for (const part of parts) {
      const isShort = part.positions.length / 3 <= MAX_SHORT_VERTICES;
      const indices = isShort ? new Uint16Array(part.indices) : new Uint32Array(part.indices);
      const primitive = document
        .createPrimitive()
        .setIndices(document.createAccessor('', buffer).setArray(indices))
        .setAttribute('POSITION', floats('VEC3', part.positions))
        .setAttribute('NORMAL', floats('VEC3', part.normals))
        .setMaterial(createMaterial(document, part, origin));
      if (part.uvs.length > 0) primitive.setAttribute('TEXCOORD_0', floats('VEC2', part.uvs));
      if (part.skin.textures.normal) primitive.setAttribute('TANGENT', floats('VEC4', part.tangents));
      mesh.addPrimitive(primitive);
    }
    scene.addChild(
      document
        .createNode(name)
        .setMesh(mesh)
        .setTranslation(translation ?? [0, 0, 0]),
    );
  }
  document.getRoot().setDefaultScene(scene);
  return new NodeIO().registerExtensions([KHRMaterialsEmissiveStrength, KHRMaterialsSpecular]).writeBinary(document);
}
