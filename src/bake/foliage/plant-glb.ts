import { Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { Random } from '../../noise/random.js';
import { materialName } from '../mesh/material-name.js';
import { farForm } from './far-form.js';
import { cactus, fern, grass, shrub } from './low-plants.js';
import type { Vertex } from './plant-mesh.js';
import { cobble, stone } from './stone.js';
import { broadleaf, palm, pine } from './trees.js';

export const PLANTS = { pine, broadleaf, palm, cactus, grass, shrub, fern, stone, cobble };
/** Colours are rounded to this many levels of 255, which halves a texture's file. */
const COLOR_STEP = 5;
const CLAMP_TO_EDGE = 33071;

/** A generated plant as plain glTF 2.0, with the nodes `near` and `far`. */
export async function plantGlb(kind: keyof typeof PLANTS): Promise<Uint8Array> {
  const plant = PLANTS[kind](new Random('foliage').fork(kind));
  const far = farForm(plant);
  const document = new Document();
  document.getRoot().getAsset().generator = 'planetgen';
  const buffer = document.createBuffer();
  const scene = document.createScene(kind).setExtras({ meanColor: far.meanColor });
  document.getRoot().setDefaultScene(scene);

  for (const [name, { mesh, paint }] of Object.entries({ near: plant, far })) {
    const { width, height, rgba } = paint;
    const png = await sharp(
      rgba.map((level) => COLOR_STEP * Math.round(level / COLOR_STEP)),
      { raw: { width, height, channels: 4 } },
    )
      .png({ compressionLevel: 9 })
      .toBuffer();
    const skinName = materialName(`${kind}-${name}`, [png]);
    const material = document
      .createMaterial(skinName)
      .setBaseColorTexture(document.createTexture(skinName).setImage(png).setMimeType('image/png'))
      .setAlphaMode('MASK')
      .setDoubleSided(true)
      .setMetallicFactor(0);
    material.getBaseColorTextureInfo()?.setWrapS(CLAMP_TO_EDGE).setWrapT(CLAMP_TO_EDGE);
    const attribute = (read: (vertex: Vertex) => number[], type: 'VEC2' | 'VEC3' = 'VEC3') =>
      document
        .createAccessor('', buffer)
        .setType(type)
        .setArray(new Float32Array(mesh.vertices.flatMap(read)));
    const primitive = document
      .createPrimitive()
      .setIndices(document.createAccessor('', buffer).setArray(new Uint16Array(mesh.indices)))
      .setAttribute(
        'POSITION',
        attribute(({ position }) => position),
      )
      .setAttribute(
        'NORMAL',
        attribute(({ normal }) => normal),
      )
      .setAttribute(
        'TEXCOORD_0',
        attribute(({ uv }) => uv, 'VEC2'),
      )
      .setAttribute(
        'COLOR_0',
        attribute(({ color }) => color.map((value) => Math.min(1, value))),
      )
      .setMaterial(material);
    scene.addChild(document.createNode(name).setMesh(document.createMesh(name).addPrimitive(primitive)));
  }
  return new NodeIO().writeBinary(document);
}
