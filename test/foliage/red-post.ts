import { Document, NodeIO } from '@gltf-transform/core';
import { ConeGeometry } from 'three';

/** A user's model as an exporter might write it: a red cone in centimetres, placed by its node, with no normals. */
export function redPost(sides = 6): Promise<Uint8Array> {
  const { array } = new ConeGeometry(100, 400, sides, 2).toNonIndexed().attributes.position;
  const document = new Document();
  const position = document.createAccessor('', document.createBuffer()).setType('VEC3').setArray(array);
  const material = document.createMaterial().setBaseColorFactor([1, 0, 0, 1]);
  const primitive = document.createPrimitive().setAttribute('POSITION', position).setMaterial(material);
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node.setTranslation([0, 200, 0])));
  return new NodeIO().writeBinary(document);
}
