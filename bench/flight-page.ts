/** Runs in the page: a long, low flight at 1080 lines. */
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { Kernel } from '../src/graph/kernel.js';
import { loadPlanet } from '../src/runtime/index.js';
import { Terrain } from '../src/runtime/terrain/index.js';
import { finestFootprintOf } from '../src/sampling/chunks/address.js';
import { GroundProbe } from '../src/viewer/ground-probe.js';
import { type Bearings, frameAt, placeCamera } from '../src/viewer/pose.js';

const [WIDTH, HEIGHT] = [1920, 1080];

async function fly(url: string, stops: (Bearings & { altitude: number })[]) {
  const seen = { bytes: 0, triangles: 0, chunks: 0, receivingMs: 0, fieldCalls: 0 };
  const renderer = new WebGLRenderer();
  renderer.setSize(WIDTH, HEIGHT);
  // Everything is uploaded and submitted, but software need shade only one pixel.
  renderer.setScissor(0, 0, 1, 1);
  renderer.setScissorTest(true);
  const camera = new PerspectiveCamera(50, WIDTH / HEIGHT);
  const planet = await loadPlanet(url);
  const scene = new Scene().add(planet);
  globalThis.Worker = class extends Worker {
    constructor(...given: ConstructorParameters<typeof Worker>) {
      super(...given);
      let startMs = 0;
      this.addEventListener('message', () => {
        startMs = performance.now();
      });
      // This one comes after the terrain's own listener.
      queueMicrotask(() =>
        this.addEventListener('message', ({ data }) => {
          // Workers also answer with plain heights.
          if (!data?.chunk) return;
          seen.receivingMs += performance.now() - startMs;
          seen.chunks++;
          seen.bytes = Math.max(seen.bytes, terrain.stats.bytes);
        }),
      );
    }
  };
  const terrain = new Terrain(planet);
  const probe = new GroundProbe(
    planet.radiusKm,
    Number(planet.manifest.preset.terrainAmplitude),
    true,
    finestFootprintOf(planet.manifest),
  );
  probe.sampler = await planet.loadSampler();

  let isSteering = false;
  const { run } = Kernel.prototype;
  Kernel.prototype.run = function (...given) {
    if (!isSteering) seen.fieldCalls++;
    run.apply(this, given);
  };

  for (const stop of stops) {
    isSteering = true;
    placeCamera(camera, { frame: frameAt(stop), altitude: stop.altitude }, probe, { body: 1.5 });
    isSteering = false;
    for (let before = -1; before < seen.chunks; ) {
      before = seen.chunks;
      renderer.render(scene, camera);
      await planet.whenLoaded();
      seen.triangles = Math.max(seen.triangles, terrain.stats.triangles);
    }
  }
  return seen;
}

export type Fly = typeof fly;
Object.assign(globalThis, { fly });
