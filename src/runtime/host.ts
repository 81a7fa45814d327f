/** What a renderer must supply. `webgl/` and `webgpu/` each have a host, and the rest of the runtime knows neither. */
import type { Material, Mesh, MeshStandardMaterial } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { LibraryPart } from '../shading/link.js';
import type { Destination, Program, Variant } from './program.js';

/** What the runtime uses of a standard material, whichever renderer it is for. */
export type LitMaterial = Material & Pick<MeshStandardMaterial, 'color' | 'map' | 'emissiveIntensity'>;

/** A variant of a program, and a mesh that has the program's material and the attributes that it will be drawn with. */
export interface LinkRequest {
  program: Program;
  variant: Variant;
  mesh: Mesh;
}

export interface Host<Lit extends LitMaterial = LitMaterial> {
  /** Must be given the GLSL of the programs `chunk` and `plant` before either is used. */
  addShading(part: LibraryPart): void;
  /** For the programs `mesh`, `chunk` and `plant`: a standard material, so the scene's lights, shadows and fog apply. */
  litMaterial(program: Program): Lit;
  /** For `sky` and `ring`, whose light is premultiplied by their opacity. */
  unlitMaterial(program: Program): Material;
  /**
   * Called before each of a planet's meshes is drawn. It throws if the renderer is of the other kind.
   * `hasOwnUniforms` is true where uniforms have been set for this mesh alone.
   */
  beforeMesh(renderer: object, hasOwnUniforms: boolean): void;
  /**
   * Links in the background, and resolves once such a draw would not wait. It may be called in the midst of a render,
   * and must leave what is drawn as it is. It never rejects, even if the material is disposed of meanwhile.
   * It returns nothing if the renderer cannot link in the background: the first draw then links.
   */
  link(request: LinkRequest, destination: Destination): Promise<void> | undefined;
  /** Tells the loader which compressed formats the GPU has. A planet loads before it has a renderer. */
  detectFormats(loader: KTX2Loader): Promise<void> | void;
}
