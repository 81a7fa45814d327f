import {
  BufferAttribute,
  BufferGeometry,
  DataArrayTexture,
  DataTexture,
  Group,
  HalfFloatType,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  Sphere,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { type ChunkAddress, texelsAt } from '../../sampling/chunks/address.js';
import { bytesAt, type Chunk, type Outline } from '../../sampling/chunks/build-chunk.js';
import { type ChunkLayout, layersAt, SHARE_BYTES } from '../../sampling/chunks/chunk-channels.js';
import { MESH_SIDE } from '../../sampling/chunks/chunk-mesh.js';
import { FACE_AXES } from '../../sphere/cube.js';
import type { AnyPlanet } from '../planet.js';
import type { Attachment } from './overlays.js';
import type { Content } from './quadtree.js';

const ANISOTROPY = 4;
const WHITE = new Uint8Array(4 * MESH_SIDE * MESH_SIDE).fill(255);

/** What all of a terrain's chunks have in common. */
export interface ChunkContext {
  planet: AnyPlanet;
  layout: ChunkLayout;
  indices: BufferAttribute;
}

/** Sets a new texture up for a chunk. */
function prepare<T extends DataTexture | DataArrayTexture>(texture: T): T {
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

interface Textures {
  layers: DataArrayTexture;
  relief: DataTexture;
  /** Samples along each side. */
  side: number;
}

function texturesOf({ address: { level }, layers, relief }: Chunk, layout: ChunkLayout): Textures {
  const side = texelsAt(level, layout.finest) + 1;
  const array = new DataArrayTexture(layers, side, side, layersAt(layout, level).length);
  return {
    layers: Object.assign(prepare(array), { colorSpace: SRGBColorSpace }),
    relief: Object.assign(prepare(new DataTexture(relief, side, side)), { type: HalfFloatType }),
    side,
  };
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
  /** An outline has none, and shows its parent's. */
  private readonly textures?: Textures;

  constructor(
    { planet, layout, indices }: ChunkContext,
    chunk: Chunk | Outline,
    readonly attachments: Attachment[],
    public parent?: ChunkObject,
  ) {
    const { face, level, column, row } = chunk.address;
    this.address = chunk.address;
    this.lowest = chunk.lowest;
    this.highest = chunk.highest;
    this.heights = chunk.heights;
    this.bytes = attachments.reduce((sum, { bytes }) => sum + bytes, bytesAt(layout, level));
    if ('relief' in chunk) this.textures = texturesOf(chunk, layout);

    const geometry = new BufferGeometry()
      .setIndex(indices)
      .setAttribute('position', new BufferAttribute(chunk.positions, 3))
      .setAttribute('terrainHeights', new BufferAttribute(chunk.heights, 3))
      .setAttribute('normal', new BufferAttribute(chunk.verticals, 4, true));
    const shares = new InterleavedBuffer(chunk.vertexShares, SHARE_BYTES);
    // As with the textures, no copy is kept.
    shares.onUpload(() => Object.assign(shares, { array: new Uint8Array(0) }));
    for (let index = 0; index < SHARE_BYTES / 4; index++) {
      geometry.setAttribute(`terrainShares${index}`, new InterleavedBufferAttribute(shares, 4, 4 * index, true));
    }
    // A world with no albedo map colours its meshes by their vertices. A chunk has its own colours.
    if (planet.material.vertexColors) geometry.setAttribute('color', new BufferAttribute(WHITE, 4, true));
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

    const { origin } = chunk;
    this.ground.onBeforeRender = (renderer) => {
      const { uniforms, moment } = planet.state;
      const coarser = (this.parent ?? this).textures as Textures;
      const own = this.textures ?? coarser;
      uniforms.set({
        terrainOrigin: origin,
        terrainEye: moment.eye.map((part, axis) => part - origin[axis]),
        terrainRight: FACE_AXES[face].right,
        terrainMorph: this.morph,
        terrainPlace: [(column & 1) / 2, (row & 1) / 2, own.side, coarser.side],
        terrainLevel: level,
        terrainLayers: own.layers,
        terrainRelief: own.relief,
        terrainParentLayers: coarser.layers,
        terrainParentRelief: coarser.relief,
      });
      planet.host.beforeMesh(renderer, true);
    };
  }

  get isOutline(): boolean {
    return !this.textures;
  }

  dispose(): void {
    this.group.removeFromParent();
    // WebGPURenderer holds on to a mesh until it hears this.
    this.ground.dispatchEvent({ type: 'dispose' });
    // The indices are shared, and would be freed with it.
    this.ground.geometry.setIndex(null).dispose();
    this.textures?.layers.dispose();
    this.textures?.relief.dispose();
    for (const attachment of this.attachments) attachment.dispose();
  }
}
