/**
 * Links programs in the background. A material has one shader at a time, and three frees a shader that no mesh uses. So
 * each variant gets a twin of the material on a mesh of its own, outside the scene, which links it and then keeps it.
 */
import {
  type BufferGeometry,
  type Material,
  Mesh,
  type MRTNode,
  type NodeMaterial,
  type Object3D,
  type RenderTarget,
  type Scene,
  type WebGPURenderer,
} from 'three/webgpu';
import type { Destination, Program } from '../program.js';

/** What a material needs of its program. A twin's never changes, and nothing listens to its draws. */
export type Shading = Pick<Program, 'variant' | 'uniforms'> &
  Partial<Pick<Program, 'beforeDraw' | 'onChange' | 'onRelink'>>;

type Twin = Mesh<BufferGeometry, NodeMaterial>;

const twinsByMaterial = new WeakMap<Material, Map<string, Twin>>();
const newlyBuilt = new WeakSet<Material>();
/** A render's outputs are part of its shaders, and a link may start after that render has ended. */
const outputsByTarget = new WeakMap<object, MRTNode | null>();

/** Links the materials under `object`, as a render there would. Not for the midst of a render. */
export function compile(object: Object3D, { scene, camera, ...destination }: Destination): Promise<unknown> {
  const renderer = destination.renderer as WebGPURenderer;
  const target = destination.target as RenderTarget | null;
  const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  const outputs = renderer.getMRT();
  renderer.setRenderTarget(target);
  renderer.setMRT((target && outputsByTarget.get(target)) ?? null);
  const compiling = renderer.compileAsync(object, camera, scene as Scene);
  renderer.setRenderTarget(...before);
  renderer.setMRT(outputs);
  return compiling;
}

/** Gives the variant's twin the settings that the mesh and its material have now. */
function twinOf(mesh: Mesh, shading: Shading): Twin {
  const material = mesh.material as NodeMaterial & { _listeners?: unknown };
  const twins = twinsByMaterial.get(material) ?? new Map<string, Twin>();
  twinsByMaterial.set(material, twins);
  let twin = twins.get(shading.variant.key);
  if (!twin) {
    const own: NodeMaterial = Reflect.construct(material.constructor, [shading]);
    material.addEventListener('dispose', () => {
      own.dispose();
      twinsByMaterial.delete(material);
    });
    twin = new Mesh(mesh.geometry, own);
    twins.set(shading.variant.key, twin);
  }
  // With the same settings, it has the same key in three's cache of shaders.
  const { _listeners, ...settings } = material;
  Object.assign(twin.material, settings, { shading });
  const { geometry, layers, matrixWorld, receiveShadow, onBeforeRender } = mesh;
  twin.matrixWorld.copy(matrixWorld);
  const unplaced = { frustumCulled: false, matrixWorldAutoUpdate: false };
  return Object.assign(twin, { geometry, layers, receiveShadow, onBeforeRender, ...unplaced });
}

/** Resolves once a draw of the mesh with that variant would not wait. */
export async function linkVariant(mesh: Mesh, { variant, uniforms }: Shading, destination: Destination): Promise<void> {
  const twin = twinOf(mesh, { variant, uniforms });
  const isFreed = (): boolean => !twinsByMaterial.has(mesh.material as Material);
  // The render that asked must end first.
  await Promise.resolve();
  // Whatever fails here fails again in the draw, where the application sees it.
  if (!isFreed()) await compile(twin, destination).catch(() => {});
  if (isFreed()) twin.material.dispose();
}

/** Called when three builds a shader for a draw: of a new variant, or for new lights or settings. */
export function noteBuilt(material: Material): void {
  newlyBuilt.add(material);
}

/** Called as a mesh is drawn, so that a return to this variant need not link it again. */
export function keepLinked(mesh: Mesh, shading: Shading, destination: Destination): void {
  if (destination.target) outputsByTarget.set(destination.target, (destination.renderer as WebGPURenderer).getMRT());
  if (newlyBuilt.delete(mesh.material as Material)) linkVariant(mesh, shading, destination);
}
