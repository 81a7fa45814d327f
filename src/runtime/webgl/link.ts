/** Links programs in the background, with KHR_parallel_shader_compile. */
import { type Object3D, type WebGLProgram, type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Host } from '../host.js';
import type { Destination } from '../program.js';

const POLL_MS = 10;

export const linksInBackground = (renderer: WebGLRenderer): boolean =>
  renderer.extensions.has('KHR_parallel_shader_compile');

/** Starts to link the materials under `object`, as a render there would. Not for the midst of a render. */
export function startLinks(object: Object3D, destination: Destination): WebGLProgram[] {
  const { scene, camera, target } = destination;
  const renderer = destination.renderer as WebGLRenderer;
  const before = [renderer.getRenderTarget(), renderer.getActiveCubeFace(), renderer.getActiveMipmapLevel()] as const;
  // Any target but a headset's gives the same programs, and the real one may have been disposed of by now.
  const standIn = target && !('isXRRenderTarget' in target) ? new WebGLRenderTarget(1, 1) : undefined;
  try {
    renderer.setRenderTarget(standIn ?? (target as WebGLRenderTarget | null));
    const materials = [...renderer.compile(object, camera, scene as Parameters<WebGLRenderer['compile']>[2])];
    return materials.map((material) => {
      // The next draw must look its own program up again.
      material.needsUpdate = true;
      return (renderer.properties.get(material) as { currentProgram: WebGLProgram }).currentProgram;
    });
  } finally {
    renderer.setRenderTarget(...before);
    standIn?.dispose();
  }
}

/** `compileAsync` would not do: it watches each material's current program, which the next draw changes back. */
export async function whenLinked(programs: WebGLProgram[]): Promise<void> {
  // A program that has been freed has no `program`, and one of a lost context answers null.
  const isLinking = (one: WebGLProgram): boolean =>
    Boolean(one.program) && (one as WebGLProgram & { isReady(): boolean | null }).isReady() === false;
  while (programs.some(isLinking)) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** The real material is linked, so it has the application's own settings, and keeps the program until it is freed. */
export const link: Host['link'] = ({ program, variant, mesh }, destination, signal) => {
  if (!linksInBackground(destination.renderer as WebGLRenderer)) return undefined;
  const start = (): WebGLProgram[] => {
    if (signal.aborted) return [];
    const { variant: drawn, onRelink } = program;
    Object.assign(program, { variant, onRelink: undefined });
    try {
      return startLinks(mesh, destination);
    } finally {
      Object.assign(program, { variant: drawn, onRelink });
    }
  };
  // Whatever fails here fails again in the draw, where the application sees it.
  return Promise.resolve()
    .then(start)
    .then(whenLinked, () => {});
};
