/** Runs in the page: one application, for whichever entry and build of three its import map names. */
import * as entry from 'planetgen/entry';
import * as THREE from 'three';

let [renderer, terrain, planet] = [];
const [scene, camera, pass] = [new THREE.Scene(), new THREE.PerspectiveCamera(), new entry.AtmospherePass()];
const [sun, ambient] = [new THREE.DirectionalLight(), new THREE.AmbientLight()];

/** Software takes long over a frame, so the planet's triangles are drawn only in the last. */
let isDrawing = true;
/** What three draws once, such as an environment's blur, has fewer. */
const FEW_INDICES = 64;
for (const [owner, name] of [
  [WebGL2RenderingContext, 'drawElements'],
  [WebGL2RenderingContext, 'drawElementsInstanced'],
  [GPURenderPassEncoder, 'drawIndexed'],
]) {
  const draw = owner.prototype[name];
  owner.prototype[name] = function (...args) {
    if (isDrawing || args[owner === GPURenderPassEncoder ? 0 : 1] < FEW_INDICES) draw.apply(this, args);
  };
}

const pipelineCalls = [];
for (const name of ['createRenderPipeline', 'createRenderPipelineAsync']) {
  const make = GPUDevice.prototype[name];
  GPUDevice.prototype[name] = function (descriptor) {
    if (descriptor.label.includes('surface')) pipelineCalls.push(name);
    return make.call(this, descriptor);
  };
}

const app = {
  THREE,
  entry,
  scene,
  camera,
  sun,
  pass,
  draw: () => pass.render(renderer, scene, camera),

  /** Gives the name of what really draws. */
  async start({ toneMapping = THREE.NoToneMapping, ...options }) {
    renderer = new (THREE.WebGPURenderer ?? THREE.WebGLRenderer)({ ...options, alpha: false });
    await renderer.init?.();
    app.renderer = Object.assign(renderer, { toneMapping });
    return renderer.isWebGLRenderer ? 'webgl' : renderer.backend.isWebGPUBackend ? 'webgpu' : 'fallback';
  },

  /** With `keepsLast`, the last planet only leaves the scene, so that its pipelines can serve this one. */
  async show(url, { hasTerrain = false, linksAhead = false, keepsLast = false } = {}) {
    if (!keepsLast) planet?.dispose();
    planet = await entry.loadPlanet(url);
    planet.addEventListener('error', ({ error }) => console.error(error));
    // Software takes seconds over the programs of a descent, most of which one view never draws.
    if (!linksAhead) planet.linker.prepare = () => [];
    terrain = hasTerrain ? new entry.Terrain(planet, { workers: 1, pixelError: 4 }) : undefined;
    scene.clear().add(planet, sun, ambient);
    Object.assign(app, { planet, terrain });
  },

  /** The pixels' red, green, blue and alpha, from the top left. `view` is a camera of `cameraAt`. */
  async shoot(view, { toSun, sunIntensity = 3, ambientColor = 0, ambientIntensity = 0, near }) {
    const { width, height, eye, forward, up, pixel } = view;
    renderer.setSize(width, height);
    camera.position.fromArray(eye);
    camera.up.fromArray(up);
    camera.lookAt(new THREE.Vector3(...forward).add(camera.position));
    const fov = THREE.MathUtils.radToDeg(2 * Math.atan((pixel[0] * height) / 2));
    Object.assign(camera, { fov, aspect: width / height, near, far: camera.position.length() + 4 });
    camera.updateProjectionMatrix();
    sun.position.fromArray(toSun).multiplyScalar(2);
    sun.intensity = sunIntensity;
    ambient.color.set(ambientColor);
    ambient.intensity = ambientIntensity;

    isDrawing = false;
    // A render may call for more than the last one knew of.
    for (let round = 0; round < 4; round++) {
      app.draw();
      await planet.whenLoaded();
      // A node is drawn once in a frame.
      await new Promise(requestAnimationFrame);
    }
    // Chunks and plants fade in.
    if (terrain) await new Promise((resolve) => setTimeout(resolve, 600));
    isDrawing = true;
    app.draw();
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage(renderer.domElement, 0, 0);
    // Playwright passes one string far faster than many numbers.
    return JSON.stringify([...copy.getImageData(0, 0, width, height).data]);
  },
};

Object.assign(globalThis, { app, pipelineCalls });
