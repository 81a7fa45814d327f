/** What a renderer must supply. `webgl/` and `webgpu/` each have a host, and the rest of the runtime knows neither. */
import type { Material, MeshStandardMaterial } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { Program } from './program.js';

/** What the runtime uses of a standard material, whichever renderer it is for. */
export type LitMaterial = Material & Pick<MeshStandardMaterial, 'color' | 'map' | 'emissiveIntensity'>;

export interface Host<Lit extends LitMaterial = LitMaterial> {
  /** For the programs `mesh`, `chunk` and `plant`: a standard material, so the scene's lights, shadows and fog apply. */
  litMaterial(program: Program): Lit;
  /** For `sky` and `ring`, whose light is premultiplied by their opacity. */
  unlitMaterial(program: Program): Material;
  /**
   * Called before each of a planet's meshes is drawn. It throws if the renderer is of the other kind.
   * `hasOwnUniforms` is true where uniforms have been set for this mesh alone.
   */
  beforeMesh(renderer: object, hasOwnUniforms: boolean): void;
  /** Tells the loader which compressed formats the GPU has. A planet loads before it has a renderer. */
  detectFormats(loader: KTX2Loader): Promise<void> | void;
}
