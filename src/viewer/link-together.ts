/**
 * For a browser that cannot link in the background. Its driver may still compile on several threads, as Chromium's does
 * on Vulkan, but only those programs that were linked before the first draw, which waits for its own.
 */
import type { Mesh, Scene, WebGLRenderer } from 'three';
import type { Planet } from '../runtime/index.js';
import type { Destination } from '../runtime/program.js';
import { chunkChangesOf } from '../runtime/terrain/chunk-shading.js';
import { chunkShareOf } from '../runtime/terrain/terrain.js';
import { compile, compileVariant } from '../runtime/webgl/link.js';
import { chunkLayoutOf } from '../sampling/chunks/chunk-channels.js';

const POLL_MS = 5;

/** What `render` would draw, and where. It draws nothing. */
function listDraws(renderer: WebGLRenderer, render: () => void): [Mesh, Destination][] {
  const draws: [Mesh, Destination][] = [];
  const { renderBufferDirect, autoClear } = renderer;
  renderer.autoClear = false;
  renderer.renderBufferDirect = (camera, scene, _geometry, material, object) => {
    // The pass draws one mesh with several materials.
    const mesh = Object.create(object, { material: { value: material } });
    draws.push([mesh, { renderer, scene: scene as Scene, camera, target: renderer.getRenderTarget() }]);
  };
  try {
    render();
  } finally {
    Object.assign(renderer, { renderBufferDirect, autoClear });
  }
  return draws;
}

/** Links what `render` draws, and the chunks that a low view of the planet will draw next. */
export async function linkTogether(planet: Planet, renderer: WebGLRenderer, render: () => void): Promise<void> {
  const draws = listDraws(renderer, render);
  for (const [mesh, destination] of draws) compile(mesh, destination);
  if (planet.state.hasTerrain && chunkShareOf(planet) > 0) {
    const request = planet.linkRequestWith(chunkChangesOf(chunkLayoutOf(planet.manifest)));
    for (const [{ material }, destination] of draws)
      if (material === planet.material) compileVariant(request, destination);
  }

  // Asking about a program would hold the page up until all are linked.
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
  }
  gl.deleteSync(fence);
  // Left to the first frame, each of these would wait for the draws before it.
  for (const program of gl.isContextLost() ? [] : (renderer.info.programs ?? [])) program.getUniforms();
}
