import { Box3, type BufferGeometry, Matrix4, Mesh, type MeshStandardMaterial, type Object3D, Texture } from 'three';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { WorldAssets } from '../world-assets.js';

/** One primitive of a model. */
export interface Piece {
  geometry: BufferGeometry;
  material: MeshStandardMaterial;
  /** Into the frame in which the plant is 1 high. */
  matrix: Matrix4;
}

export interface PlantModel {
  near: Piece[];
  /** What lies under a node named `far`, which may be nothing. */
  far: Piece[];
  /** Generated leaves carry the normals of their crown, which hold for both of their sides. */
  hasCrownNormals: boolean;
  /** Its mean linear colour. */
  color: number[];
}

const ANISOTROPY = 4;
/** For a model that does not state its colour. */
const LEAF_COLOR = [0.14, 0.24, 0.045];

function meshesUnder(root?: Object3D): Mesh[] {
  return (root?.getObjectsByProperty('isMesh', true) ?? []).filter((object) => object instanceof Mesh);
}

/**
 * Decodes a model's images from their bytes. GLTFLoader would fetch them from `blob:` addresses, which a Content
 * Security Policy may forbid, and would go on without an image that fails.
 */
function decodeImagesInPlace(parser: GLTFParser): GLTFLoaderPlugin {
  const decode = async ({ bufferView, uri = '' }: { bufferView?: number; uri?: string }): Promise<ImageBitmap> => {
    const bytes: BlobPart =
      bufferView === undefined
        ? Uint8Array.from(atob(uri.slice(uri.indexOf(',') + 1)), (character) => character.charCodeAt(0))
        : await parser.getDependency('bufferView', bufferView);
    return createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  };
  const decoding: Promise<ImageBitmap>[] = [];
  parser.loadImageSource = async (index) => {
    decoding[index] ??= decode(parser.json.images[index]);
    return Object.assign(new Texture(await decoding[index]), { needsUpdate: true });
  };
  return { name: 'planetgen_images', afterRoot: async () => void (await Promise.all(decoding)) };
}

async function decodeModel(file: Blob): Promise<PlantModel> {
  const { scene, asset } = await new GLTFLoader()
    .register(decodeImagesInPlace)
    .parseAsync(await file.arrayBuffer(), '');
  const all = meshesUnder(scene);
  const named = meshesUnder(scene.getObjectByName('far'));
  const far = named.length < all.length ? named : [];
  const { min, max } = new Box3().setFromObject(scene);
  // What lies under the origin is root, unless the whole model does.
  const ground = max.y > 0 ? 0 : min.y;
  const scale = 1 / (max.y - ground || max.distanceTo(min));
  const toUnit = new Matrix4().makeScale(scale, scale, scale).setPosition(0, -ground * scale, 0);
  const pieceOf = ({ geometry, material, matrixWorld }: Mesh): Piece => {
    const { map } = material as MeshStandardMaterial;
    if (map) map.anisotropy = ANISOTROPY;
    if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
    return { geometry, material: material as MeshStandardMaterial, matrix: toUnit.clone().multiply(matrixWorld) };
  };
  return {
    near: all.filter((mesh) => !far.includes(mesh)).map(pieceOf),
    far: far.map(pieceOf),
    hasCrownNormals: asset.generator === 'planetgen',
    color: (asset.generator === 'planetgen' && scene.userData.meanColor) || LEAF_COLOR,
  };
}

export function loadPlantModel(assets: WorldAssets, file: string): Promise<PlantModel> {
  const release = ({ near, far }: PlantModel): void => {
    for (const { material } of [...near, ...far]) material.map?.dispose();
  };
  return assets.once(file, () => assets.source.read(file, decodeModel), release);
}
