/** Runs in the page: one unbroken descent from orbit to the ground, as an application would draw it. */
import { AmbientLight, DirectionalLight, NeutralToneMapping, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { AtmospherePass, loadPlanet } from '../src/runtime/index.js';
import { Terrain } from '../src/runtime/terrain/index.js';
import { GroundProbe } from '../src/viewer/ground-probe.js';
import { frameAt, placeCamera, setFromLatLon } from '../src/viewer/pose.js';

const [WIDTH, HEIGHT] = [1920, 1080];
/** In radii. */
const ORBIT = 3;
/** Frames are timed for this long after the last that anything was waiting for. */
const REST_MS = 500;

export interface Descent {
  url: string;
  lat: number;
  lon: number;
  hasTerrain: boolean;
  seconds: number;
}

/** The GPU's name, and whether its browser links in the background. Nothing, where there is no WebGL. */
function describeGpu() {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return undefined;
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { name: String(name), linksInBackground: gl.getExtension('KHR_parallel_shader_compile') !== null };
}

/** Waits for the GPU, so that a stall in the driver counts too. */
async function whenDrawn(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
  gl.flush();
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await new Promise((wake) => setTimeout(wake));
  gl.deleteSync(fence);
}

/** Returns the time between each picture and the one before, from the settled view in orbit to the settled one below. */
async function descend({ url, lat, lon, hasTerrain, seconds }: Descent) {
  const renderer = new WebGLRenderer({ antialias: true });
  renderer.setSize(WIDTH, HEIGHT);
  renderer.toneMapping = NeutralToneMapping;
  document.body.replaceChildren(renderer.domElement);
  const camera = new PerspectiveCamera(50, WIDTH / HEIGHT);
  const sun = new DirectionalLight(0xffffff, Math.PI);
  setFromLatLon(sun.position, lat / 2, lon - 50);
  const planet = await loadPlanet(url);
  const scene = new Scene().add(planet, sun, new AmbientLight(0xffffff, 0.02));
  const pass = new AtmospherePass();
  const canLand = planet.assets.has('surface');
  const probe = new GroundProbe(planet.radiusKm, Number(planet.manifest.preset.terrainAmplitude ?? 0), canLand);
  if (hasTerrain) probe.terrain = new Terrain(planet);
  const lowest = hasTerrain ? probe.lowest : Math.max(probe.lowest, 2e-3);

  let hasAskedForGround = false;
  const draw = async (altitude: number): Promise<number> => {
    await new Promise(requestAnimationFrame);
    if (!hasAskedForGround && probe.wantsSampler(altitude)) {
      hasAskedForGround = true;
      planet.loadSampler().then((sampler) => Object.assign(probe, { sampler }));
    }
    planet.time = performance.now() / 1000;
    placeCamera(camera, { frame: frameAt({ lat, lon, heading: 0 }), altitude }, probe, { body: 1.5 });
    pass.render(renderer, scene, camera);
    await whenDrawn(renderer.getContext() as WebGL2RenderingContext);
    return performance.now();
  };
  for (let round = 0; round < 2; round++) await draw(ORBIT).then(() => planet.whenLoaded());

  const frames: { altitude: number; ms: number }[] = [];
  const startMs = await draw(ORBIT);
  let [lastMs, endMs, isWaiting] = [startMs, Infinity, false];
  while (lastMs < endMs) {
    const share = Math.min(1, (lastMs - startMs) / 1000 / seconds);
    const altitude = ORBIT * (lowest / ORBIT) ** share;
    const nowMs = await draw(altitude);
    frames.push({ altitude, ms: nowMs - lastMs });
    lastMs = nowMs;
    if (share < 1 || isWaiting) continue;
    isWaiting = true;
    planet.whenLoaded().finally(() => {
      endMs = performance.now() + REST_MS;
    });
  }
  return { frames, settlingSeconds: (endMs - REST_MS - startMs) / 1000 - seconds };
}

export type DescentPage = { describeGpu: typeof describeGpu; descend: typeof descend };
Object.assign(globalThis, { descentPage: { describeGpu, descend } });
