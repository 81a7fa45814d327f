import { DynamicDrawUsage, Group, type InstancedBufferGeometry, InstancedInterleavedBuffer, type Mesh } from 'three';
import { PLANT, PLANT_FLOATS } from '../../sampling/plants/scatter.js';
import type { Triple } from '../../sphere/cube.js';
import type { TerrainView } from '../terrain/bounds.js';
import { FADE_MS } from '../terrain/quadtree.js';
import { disposePlantMesh, plantMesh } from './plant-mesh.js';
import type { Form, Species } from './species.js';

/** The triangle budget of one render. `wanted` also counts those that did not fit. */
export interface Allowance {
  left: number;
  wanted: number;
}

/** A plant and most of its shadow lie within this many heights of its foot. */
const EXTENT = 2;
/** A new buffer of near plants has room for this many times those that called for it. */
const NEAR_ROOM = 3;

/** Some forms, drawn once for each of the first plants in a buffer. */
interface Batch {
  meshes: Mesh<InstancedBufferGeometry>[];
  buffer: InstancedInterleavedBuffer;
  triangles: number;
}

/** Draws as many of a batch's first plants as the allowance has room for, and returns their triangles. */
function draw({ meshes, triangles }: Batch, wanted: number, allowance: Allowance): number {
  const count = triangles > 0 ? Math.min(wanted, Math.floor(allowance.left / triangles)) : 0;
  allowance.wanted += wanted * triangles;
  allowance.left -= count * triangles;
  for (const mesh of meshes) {
    mesh.geometry.instanceCount = count;
    mesh.visible = count > 0;
  }
  return count * triangles;
}

/** The plants of one kind on one chunk. */
export class Stand {
  readonly object = new Group();
  /** Its plants, both on the GPU and off it. The copies of those that are near are few, and are not counted. */
  readonly bytes: number;
  private near?: Batch;
  private far?: Batch;

  constructor(
    private readonly species: Species,
    private readonly origin: Triple,
    private readonly tier: number,
    private readonly plants: Float32Array,
    private readonly bornMs: number,
  ) {
    this.object.name = species.kind.name;
    this.bytes = 2 * plants.byteLength;
  }

  /** `distance` is to the nearest of the chunk. Returns the triangles that it will draw. */
  update(distance: number, view: TerrainView, allowance: Allowance): number {
    const { plants, species } = this;
    const { forms, reach, nearReach } = species;
    if (distance > 2 * nearReach) this.dropNear();
    this.object.visible = Boolean(forms) && distance < reach * plants[PLANT.range] && species.admitsPlants();
    if (!forms || !this.object.visible) return 0;
    this.far ??= this.batchOf(forms.far, plants);
    let [inRange, beyond] = [0, plants.length / PLANT_FLOATS];
    while (inRange < beyond) {
      const middle = (inRange + beyond) >> 1;
      if (distance < reach * plants[middle * PLANT_FLOATS + PLANT.range]) inRange = middle + 1;
      else beyond = middle;
    }
    const near = distance < nearReach ? this.findNear(inRange, view) : [];
    if (near.length > 0) this.copyNear(near, [...forms.near, ...forms.shadow]);
    return (this.near ? draw(this.near, near.length, allowance) : 0) + draw(this.far, inRange, allowance);
  }

  dispose(): void {
    this.dropNear();
    for (const mesh of this.far?.meshes ?? []) disposePlantMesh(mesh);
  }

  private dropNear(): void {
    for (const mesh of this.near?.meshes ?? []) disposePlantMesh(mesh.removeFromParent());
    this.near = undefined;
  }

  /** The offsets of those of the first plants that are near and in view. */
  private findNear(first: number, { eye, planes, exaggeration }: TerrainView): number[] {
    const { plants, origin } = this;
    const { reach, nearReach } = this.species;
    const offsets: number[] = [];
    for (let at = 0; at < first * PLANT_FLOATS; at += PLANT_FLOATS) {
      const altitude = plants[at + PLANT.altitude];
      const lift = (1 + altitude * exaggeration) / (1 + altitude);
      const x = (origin[0] + plants[at]) * lift;
      const y = (origin[1] + plants[at + 1]) * lift;
      const z = (origin[2] + plants[at + 2]) * lift;
      const limit = Math.min(nearReach, reach * plants[at + PLANT.range]);
      if ((x - eye[0]) * (x - eye[0]) + (y - eye[1]) * (y - eye[1]) + (z - eye[2]) * (z - eye[2]) > limit * limit)
        continue;
      const extent = EXTENT * plants[at + PLANT.height];
      if (planes.some((plane) => plane[0] * x + plane[1] * y + plane[2] * z + plane[3] < -extent)) continue;
      offsets.push(at);
    }
    return offsets;
  }

  private copyNear(offsets: number[], forms: Form[]): void {
    const floats = PLANT_FLOATS * offsets.length;
    if (this.near && this.near.buffer.array.length < floats) this.dropNear();
    this.near ??= this.batchOf(forms, new Float32Array(Math.min(this.plants.length, NEAR_ROOM * floats)));
    const { buffer } = this.near;
    for (const [index, at] of offsets.entries())
      buffer.set(this.plants.subarray(at, at + PLANT_FLOATS), PLANT_FLOATS * index);
    buffer.clearUpdateRanges();
    buffer.addUpdateRange(0, floats);
    buffer.needsUpdate = true;
  }

  private batchOf(forms: Form[], plants: Float32Array): Batch {
    const buffer = new InstancedInterleavedBuffer(plants, PLANT_FLOATS);
    if (plants !== this.plants) buffer.setUsage(DynamicDrawUsage);
    const meshes = forms.map((form) => {
      const mesh = plantMesh(form.geometry, form.material, buffer);
      mesh.onBeforeRender = (renderer) => {
        const grown = Math.min(1, (performance.now() - this.bornMs) / FADE_MS);
        const { uniforms, planet, chunkReach } = this.species;
        uniforms.set({
          plantChunk: [...this.origin, grown],
          plantEye: planet.state.moment.eye.map((part, axis) => part - this.origin[axis]),
          plantMeshReach: chunkReach * (1 << this.tier),
        });
        planet.host.beforeMesh(renderer, true);
      };
      this.object.add(mesh);
      // The scene's matrices have been brought up to date for this render already.
      mesh.matrixWorld.copy(this.object.matrixWorld);
      return mesh;
    });
    return { meshes, buffer, triangles: forms.reduce((sum, { triangles }) => sum + triangles, 0) };
  }
}
