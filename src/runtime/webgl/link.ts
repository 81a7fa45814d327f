/**
 * Links programs in the background, with KHR_parallel_shader_compile, and one at a time. NVIDIA's driver has one
 * compiler, and while that is busy, compiling or reading any other program holds up the whole page.
 */
import {
  type Material,
  type Mesh,
  type Object3D,
  type Scene,
  type WebGLProgram,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { Host, LinkRequest } from '../host.js';
import type { Destination } from '../program.js';

const POLL_MS = 10;
/** Between links. It leaves time for a frame, whose first draw with the last program may need the compiler too. */
const PAUSE_MS = 40;

type Linking = WebGLProgram & { isReady(): boolean };

let queue: Promise<unknown> = Promise.resolve();
let restedMs = 0;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const linksInBackground = (renderer: WebGLRenderer): boolean =>
  renderer.extensions.has('KHR_parallel_shader_compile');

/** Starts the links that drawing a mesh there would. */
export function compile(mesh: Object3D, destination: Destination): Linking[] {
  const { scene, camera, target } = destination;
  const renderer = destination.renderer as WebGLRenderer;
  const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  // Any target but a headset's gives the same programs, and the real one may have been disposed of by now.
  const standIn = target && !('isXRRenderTarget' in target) ? new WebGLRenderTarget(1, 1) : undefined;
  try {
    renderer.setRenderTarget(standIn ?? (target as WebGLRenderTarget | null));
    return [...renderer.compile(mesh, camera, scene as Scene)].map((material) => {
      // The next draw must look its own program up again.
      material.needsUpdate = true;
      return (renderer.properties.get(material) as { currentProgram: Linking }).currentProgram;
    });
  } finally {
    renderer.setRenderTarget(...before);
    standIn?.dispose();
  }
}

/**
 * Resolves when the mesh can be drawn there without a wait. `compileAsync` would not do: it watches a material's current
 * program, which the next draw changes back.
 */
function linkMesh(mesh: Mesh, destination: Destination, start = () => compile(mesh, destination)): Promise<void> {
  const gl = (destination.renderer as WebGLRenderer).getContext();
  const materials = [mesh.material].flat();
  let [isFreed, hasWaited] = [false, false];
  const noteFreed = (): void => {
    isFreed = true;
  };
  for (const material of materials) material.addEventListener('dispose', noteFreed);
  const isWanted = (): boolean => !isFreed && !gl.isContextLost();
  const linking = queue
    .then(async () => {
      for (const program of isWanted() ? start() : []) {
        for (; isWanted() && !program.isReady(); hasWaited = true) await sleep(POLL_MS);
        // three's own queries, which would otherwise come at the first draw and wait for the next link.
        if (isWanted()) program.getUniforms();
      }
    })
    // Whatever fails here fails again in the draw, where the application sees it.
    .catch(() => {})
    .then(() => {
      for (const material of materials) material.removeEventListener('dispose', noteFreed);
    });
  queue = linking.then(async () => {
    // A large scene has many materials that need no link, and looking them up takes time too.
    if (!hasWaited && performance.now() - restedMs < POLL_MS) return;
    await sleep(hasWaited ? PAUSE_MS : 0);
    restedMs = performance.now();
  });
  return linking;
}

/** Links every material under `root` as it then is, shown or not, but for `except`. */
export async function linkAll(root: Object3D, destination: Destination, except?: Material): Promise<void> {
  const meshByMaterial = new Map<unknown, Mesh>();
  root.traverse((object) => {
    const { material } = object as Partial<Mesh>;
    if (material && material !== except) meshByMaterial.set(material, object as Mesh);
  });
  await Promise.all([...meshByMaterial.values()].map((mesh) => linkMesh(mesh, destination)));
}

/** The real material is linked, so it has the application's own settings, and keeps the program until it is freed. */
export function compileVariant({ program, variant, mesh }: LinkRequest, destination: Destination): Linking[] {
  const { variant: drawn, onRelink } = program;
  Object.assign(program, { variant, onRelink: undefined });
  try {
    return compile(mesh, destination);
  } finally {
    Object.assign(program, { variant: drawn, onRelink });
  }
}

export const link: Host['link'] = (request, destination) =>
  linksInBackground(destination.renderer as WebGLRenderer)
    ? linkMesh(request.mesh, destination, () => compileVariant(request, destination))
    : undefined;
