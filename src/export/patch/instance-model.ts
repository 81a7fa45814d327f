/**
 * What stands on a tile, as glTF: a node for each instance, and one mesh for each kind. Nodes that share a mesh need no
 * extension, so every importer shows them.
 */
import {
  Document,
  type Extension,
  getBounds,
  type Material,
  type Mesh,
  type Node,
  NodeIO,
  type Primitive,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { copyToDocument, transformPrimitive, unpartition } from '@gltf-transform/functions';
import { mat4 } from 'gl-matrix';
import sharp from 'sharp';
import { materialName } from '../../bake/mesh/material-name.js';
import { mix } from '../../shading/curves.js';
import { linearFromSrgb, srgbFromLinear } from '../../shading/srgb.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';

/** x, y and z of its foot in metres, its height, its turn about +Y in degrees, and for a boulder its width. */
export type PlacedInstance = number[];

export interface Planting {
  kind: string;
  glb: Uint8Array;
  instances: PlacedInstance[];
  /** An sRGB colour, and how much of it the model takes. */
  ground: number[];
  groundTint: number;
}

/** More would slow an editor down. */
const MOST_NODES = 10_000;

const isFar = (node: Node | null): boolean =>
  node !== null && (node.getName() === 'far' || isFar(node.getParentNode()));

/** The runtime tints each instance. Here all share the mean, which goes in the texture, since a factor cannot lighten. */
async function tint(material: Material, own: number[], { kind, ground, groundTint }: Planting): Promise<void> {
  const texture = material.getBaseColorTexture();
  const image = texture?.getImage();
  if (!texture || !image) return;
  const gains = own.map(
    (level, axis) => srgbFromLinear(mix(level, linearFromSrgb(ground[axis]), groundTint)) / srgbFromLinear(level),
  );
  const png = await sharp(image).linear(gains, [0, 0, 0]).png().toBuffer();
  const name = materialName(kind, [png]);
  material.setName(name);
  texture.setImage(png).setName(name);
}

/** The near form of a model, as one mesh that stands on the origin and is 1 high. Also returns its width. */
async function copyModel(io: NodeIO, document: Document, planting: Planting): Promise<{ mesh: Mesh; width: number }> {
  const model = await io.readBinary(planting.glb);
  const scene = model.getRoot().getDefaultScene() ?? model.getRoot().listScenes()[0];
  const all: Node[] = [];
  scene.traverse((node) => node.getMesh() && all.push(node));
  const near = all.filter((node) => !isFar(node));
  // As in the runtime, what lies under the origin is root, unless the whole model does.
  const { min, max } = getBounds(scene);
  const ground = max[1] > 0 ? 0 : min[1];
  const scale = 1 / (max[1] - ground || 1);
  const toUnit = mat4.fromRotationTranslationScale(
    mat4.create(),
    [0, 0, 0, 1],
    [0, -ground * scale, 0],
    [scale, scale, scale],
  );
  const joined = model.createMesh(planting.kind);
  for (const node of near.length > 0 ? near : all) {
    for (const original of node.getMesh()?.listPrimitives() ?? []) {
      const primitive: Primitive = original.clone();
      transformPrimitive(primitive, [...mat4.multiply(mat4.create(), toUnit, node.getWorldMatrix())] as Parameters<
        typeof transformPrimitive
      >[1]);
      joined.addPrimitive(primitive);
    }
  }
  for (const extension of model.getRoot().listExtensionsUsed()) {
    document
      .createExtension(extension.constructor as new (document: Document) => Extension)
      .setRequired(extension.isRequired());
  }
  const mesh = copyToDocument(document, model, [joined]).get(joined) as Mesh;
  const { meanColor } = scene.getExtras();
  const material = mesh.listPrimitives()[0].getMaterial();
  if (material && Array.isArray(meanColor)) await tint(material, meanColor, planting);
  return { mesh, width: (scale * (max[0] - min[0] + max[2] - min[2])) / 2 };
}

/** How many of each kind get a node. What a rare kind does not need goes to the others. */
function allot(plantings: Planting[]): Map<Planting, number> {
  const fewestFirst = plantings.toSorted((a, b) => a.instances.length - b.instances.length);
  let left = MOST_NODES;
  return new Map(
    fewestFirst.map((planting, index) => {
      const count = Math.min(planting.instances.length, Math.floor(left / (plantings.length - index)));
      left -= count;
      return [planting, count];
    }),
  );
}

/** Also returns how many of each kind it holds. Where that is not all, they are spread evenly through the list. */
export async function encodeInstances(
  name: string,
  translation: [number, number, number],
  plantings: Planting[],
): Promise<{ glb: Uint8Array; counts: Map<Planting, number> }> {
  const [io, document] = [new NodeIO().registerExtensions(ALL_EXTENSIONS), new Document()];
  document.getRoot().getAsset().generator = 'planetgen';
  const root = document.createNode(name).setTranslation(translation);
  document.getRoot().setDefaultScene(document.createScene(name).addChild(root));
  const counts = allot(plantings);
  for (const planting of plantings) {
    const { kind, instances } = planting;
    const { mesh, width } = await copyModel(io, document, planting);
    const group = document.createNode(kind);
    root.addChild(group);
    const count = counts.get(planting) ?? 0;
    for (let index = 0; index < count; index++) {
      const [x, y, z, heightM, turnDeg, widthM] = instances[Math.floor((index * instances.length) / count)];
      const [half, across] = [(turnDeg * RADIANS_PER_DEGREE) / 2, widthM ? widthM / width : heightM];
      const node = document.createNode(`${kind}-${index}`).setMesh(mesh).setTranslation([x, y, z]);
      group.addChild(node.setRotation([0, Math.sin(half), 0, Math.cos(half)]).setScale([across, heightM, across]));
    }
  }
  if (plantings.length > 0) await document.transform(unpartition());
  return { glb: await io.writeBinary(document), counts };
}
