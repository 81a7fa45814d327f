import { Group, type Vector3 } from 'three';
import type { Manifest } from '../manifest/manifest.js';
import { PlanetLOD } from './planet-lod.js';
import type { SurfaceLevel } from './surface-levels.js';
import { disposeSurfaceMaps, type SurfaceMaps } from './surface-maps.js';
import { SurfaceMaterial } from './surface-material.js';

/** What a load brings. A planet and its clones share it, and the last to be disposed frees it. */
export interface PlanetAssets {
  readonly manifest: Manifest;
  readonly levels: readonly SurfaceLevel[];
  readonly maps: SurfaceMaps;
  readonly users: Set<Planet>;
}

/** Mid grey, for a world that has neither an albedo map nor meshes to take colours from. */
const PLAIN_COLOR = 0x808080;

/** A baked world in a scene. In its own frame the radius is 1, north is +Y and longitude 0 is +Z. */
export class Planet extends Group {
  readonly manifest: Manifest;
  readonly radiusKm: number;
  readonly material: SurfaceMaterial;
  readonly lod: PlanetLOD;

  /** Planets come from `loadPlanet`. */
  constructor(
    private readonly assets: PlanetAssets,
    material?: SurfaceMaterial,
  ) {
    super();
    this.manifest = assets.manifest;
    this.radiusKm = assets.manifest.radiusKm;
    this.name = `${assets.manifest.preset.name}-${assets.manifest.seed}`;
    this.material = material ?? createMaterial(assets);
    this.lod = new PlanetLOD(assets.levels, this.material);
    this.add(this.lod);
    assets.users.add(this);
  }

  /** Toward the sun, in world space. It lights the planet only in a scene that has no light of its own. */
  get sunDirection(): Vector3 {
    return this.material.sunDirection;
  }

  /** Another planet on the same meshes and maps, with its own material and level of detail. */
  override clone(recursive = true): this {
    const clone = new Planet(this.assets, this.material.clone()).copy(this, false);
    if (recursive) for (const child of this.children) if (child !== this.lod) clone.add(child.clone());
    return clone as this;
  }

  /** Takes the planet out of its scene and frees its memory. It cannot be drawn again. */
  override dispose(): void {
    const { users, levels, maps } = this.assets;
    if (!users.delete(this)) return;
    this.removeFromParent();
    this.material.dispose();
    if (users.size === 0) {
      for (const { geometry } of levels) geometry.dispose();
      disposeSurfaceMaps(maps);
    }
    this.dispatchEvent({ type: 'dispose' });
  }
}

function createMaterial({ maps, levels }: PlanetAssets): SurfaceMaterial {
  const material = new SurfaceMaterial(maps);
  if (!maps.albedo) {
    material.vertexColors = levels.every(({ geometry }) => geometry.hasAttribute('color'));
    if (!material.vertexColors) material.color.set(PLAIN_COLOR);
  }
  return material;
}
