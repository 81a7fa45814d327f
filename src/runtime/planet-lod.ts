import {
  type Camera,
  type Intersection,
  LOD,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  type Raycaster,
  Vector3,
} from 'three';
import type { SurfaceLevels } from './surface-levels.js';

/** A descending camera keeps a level until it is this share of the level's altitude below it. */
export const LOD_HYSTERESIS = 0.16;

const eye = new Vector3();
const centre = new Vector3();
const worldToPlanet = new Matrix4();

/**
 * A `THREE.LOD` that switches by altitude in the planet's own frame, however the planet is placed and scaled.
 *
 * @example
 * const level = planet.lod.getCurrentLevel(); // 0 is the finest mesh
 */
export class PlanetLOD extends LOD {
  /** The renderer updates a LOD before it lists what to draw, so the whole planet gets ready here. @internal */
  onUpdate?: (camera: Camera) => void;
  /** A child that is drawn and hit in place of the levels. @internal */
  standIn?: Object3D;
  private hidden?: Object3D;
  private readonly meshes: Mesh[] = [];
  private readonly distanceRadiiByLevel: number[] = [];

  /** @internal */
  constructor(
    private readonly source?: SurfaceLevels,
    material?: Material,
  ) {
    super();
    for (const [level, fromAltitudeRadii] of source?.fromAltitudes.entries() ?? []) {
      const mesh = new Mesh(source?.geometry(level), material);
      this.meshes.push(mesh);
      mesh.name = `lod${level}`;
      mesh.castShadow = true;
      mesh.receiveShadow = true;
      // three applies hysteresis to every visible level, which would bias the first choice.
      mesh.visible = level === 0;
      const distanceRadii = 1 + fromAltitudeRadii;
      // three takes its share from the distance to the centre, not from the altitude.
      this.addLevel(mesh, distanceRadii, (LOD_HYSTERESIS * fromAltitudeRadii) / distanceRadii);
      this.distanceRadiiByLevel.push(distanceRadii);
    }
  }

  override update(camera: Camera): void {
    // three compares distances in world units. The scale along the line of sight converts them, even if uneven.
    const distance = eye
      .setFromMatrixPosition(camera.matrixWorld)
      .distanceTo(centre.setFromMatrixPosition(this.matrixWorld));
    const distanceRadii = eye.applyMatrix4(worldToPlanet.copy(this.matrixWorld).invert()).length();
    const scale = distance / distanceRadii;
    if (scale > 0 && Number.isFinite(scale)) {
      for (const [level, radii] of this.distanceRadiiByLevel.entries()) this.levels[level].distance = radii * scale;
    }
    if (this.hidden) this.hidden.visible = true;
    super.update(camera);
    this.source?.load(this.getCurrentLevel());
    this.onUpdate?.(camera);
    this.hidden = this.standIn && this.meshes[this.getCurrentLevel()];
    if (this.hidden) this.hidden.visible = false;
  }

  /** Gives each level the best mesh that has arrived. @internal */
  refresh(): void {
    for (const [level, mesh] of this.meshes.entries()) mesh.geometry = this.source?.geometry(level) ?? mesh.geometry;
  }

  /** Hits the level on show. Returning false keeps a recursive raycast from hitting the hidden ones too. */
  override raycast(raycaster: Raycaster, intersects: Intersection[]): boolean {
    (this.standIn ?? this.levels[this.getCurrentLevel()]?.object)?.raycast(raycaster, intersects);
    return false;
  }
}
