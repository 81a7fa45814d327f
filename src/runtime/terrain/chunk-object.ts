import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  Group,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { type ChunkAddress, texelsAt } from '../../sampling/chunks/address.js';
import { bytesAt, type Chunk } from '../../sampling/chunks/build-chunk.js';
import { MESH_SIDE } from '../../sampling/chunks/chunk-mesh.js';
import { FACE_AXES } from '../../sphere/cube.js';
import type { Planet } from '../planet.js';
import type { ChunkUniforms } from './chunk-shader.js';
import type { Attachment } from './overlays.js';
import type { Content } from './quadtree.js';

const ANISOTROPY = 4;

/** What all of a terrain's chunks have in common. */
export interface ChunkContext {
  planet: Planet;
  uniforms: ChunkUniforms;
  indices: BufferAttribute;
}

function chunkTexture(data: Uint8Array | Uint16Array, level: number): DataTexture {
  const texture = new DataTexture(data, texelsAt(level) + 1, texelsAt(level) + 1);
  if (data instanceof Uint16Array) texture.type = HalfFloatType;
  else texture.colorSpace = SRGBColorSpace;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  // Keeping a copy would halve what fits the budget. After a lost context, chunks are built again.
  texture.onUpdate = () => {
    texture.image.data = null;
  };
  return texture;
}

/** A chunk in the scene: its ground, and what hangs on it. */
export class ChunkObject implements Content {
  readonly address: ChunkAddress;
  readonly lowest: number;
  readonly highest: number;
  readonly bytes: number;
  readonly heights: Float32Array;
  readonly group = new Group();
  readonly ground: Mesh;
  /** For the uniform `terrainMorph`. */
  readonly morph = [0, 0, 0, 0];
  private readonly colors: DataTexture;
  private readonly relief: DataTexture;

  constructor(
    { planet, uniforms, indices }: ChunkContext,
    chunk: Chunk,
    readonly attachments: Attachment[],
    parent?: ChunkObject,
  ) {
    const { face, level, column, row } = chunk.address;
    this.address = chunk.address;
    this.lowest = chunk.lowest;
    this.highest = chunk.highest;
    this.heights = chunk.heights;
    this.bytes = attachments.reduce((sum, { bytes }) => sum + bytes, bytesAt(level));
    this.colors = chunkTexture(chunk.colors, level);
    this.relief = chunkTexture(chunk.relief, level);

    const geometry = new BufferGeometry()
      .setIndex(indices)
      .setAttribute('position', new BufferAttribute(chunk.positions, 3))
      .setAttribute('terrainHeights', new BufferAttribute(chunk.heights, 3))
      .setAttribute('normal', new BufferAttribute(chunk.verticals, 4, true));
    const corners = [0, MESH_SIDE - 1, MESH_SIDE * (MESH_SIDE - 1), MESH_SIDE * MESH_SIDE - 1];
    const reach = Math.max(...corners.map((vertex) => new Vector3().fromArray(chunk.positions, 3 * vertex).length()));
    geometry.boundingSphere = new Sphere(new Vector3(), reach + 2 * (chunk.highest - chunk.lowest));
    this.ground = new Mesh(geometry, planet.material);
    Object.assign(this.ground, {
      frustumCulled: false,
      castShadow: true,
      receiveShadow: true,
      matrixAutoUpdate: false,
    });

    const { group } = this;
    group.name = `chunk ${face}/${level}/${column}/${row}`;
    group.visible = false;
    group.matrixAutoUpdate = false;
    group.position.fromArray(chunk.origin);
    group.add(this.ground, ...attachments.map(({ object }) => object)).updateMatrix();

    const coarser = parent ?? this;
    const coarserLevel = coarser.address.level;
    this.ground.onBeforeRender = (renderer) => {
      uniforms.terrainOrigin.value.copy(group.position);
      uniforms.terrainEye.value.subVectors(planet.state.uniforms.planetEye.value, group.position);
      uniforms.terrainRight.value.fromArray(FACE_AXES[face].right);
      uniforms.terrainMorph.value.fromArray(this.morph);
      uniforms.terrainPlace.value.set((column & 1) / 2, (row & 1) / 2, texelsAt(level) + 1, texelsAt(coarserLevel) + 1);
      uniforms.terrainLevel.value = level;
      uniforms.terrainColors.value = this.colors;
      uniforms.terrainRelief.value = this.relief;
      uniforms.terrainParentColors.value = coarser.colors;
      uniforms.terrainParentRelief.value = coarser.relief;
      // Between meshes of one standard material, three sends uniforms again only if the program has changed.
      renderer.state.useProgram(null as unknown as WebGLProgram);
    };
  }

  dispose(): void {
    this.group.removeFromParent();
    // The indices are shared, and would be freed with it.
    this.ground.geometry.setIndex(null).dispose();
    this.colors.dispose();
    this.relief.dispose();
    for (const attachment of this.attachments) attachment.dispose();
  }
}
