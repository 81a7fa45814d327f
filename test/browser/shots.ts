/** Runs in the page: views of a stored world as an application would draw them, with terrain and the air's pass. */
import { Terrain } from '../../src/runtime/terrain/index.js';
import { GroundProbe } from '../../src/viewer/ground-probe.js';
import { frameAt, placeCamera, setFromLatLon } from '../../src/viewer/pose.js';
import './stage.js';

const SIZE = 48;
const { THREE, runtime } = stage;

/**
 * A scene with a renderer of its own. `rich` adds an environment map and a shadow. A smaller `size` keeps the middle of
 * the picture, pixel for pixel, and so needs fewer chunks.
 */
stage.openScene = async (url, { rich = false, terrain = true, size = SIZE, transcoderPath, ...rendering } = {}) => {
  const renderer = new THREE.WebGLRenderer(rendering);
  renderer.setSize(size, size);
  const [planet, pass] = [await runtime.loadPlanet(url, { transcoderPath }), new runtime.AtmospherePass()];
  const fov = THREE.MathUtils.radToDeg(2 * Math.atan((Math.tan(Math.PI / 6) * size) / SIZE));
  const [camera, sun] = [new THREE.PerspectiveCamera(fov), new THREE.DirectionalLight(0xffffff, 3)];
  const scene = new THREE.Scene().add(planet, sun);
  if (rich) {
    scene.environment = new THREE.DataTexture(new Uint8Array(4 * 64 * 32).fill(40), 64, 32);
    Object.assign(scene.environment, { mapping: THREE.EquirectangularReflectionMapping, needsUpdate: true });
    renderer.shadowMap.enabled = sun.castShadow = true;
    sun.shadow.mapSize.set(16, 16);
  }
  const ground = new GroundProbe(planet.radiusKm, planet.manifest.preset.terrainAmplitude, true);
  ground.sampler = await planet.loadSampler();
  if (terrain) ground.terrain = new Terrain(planet, { workers: 1, pixelError: 4 });

  /** The pixels' red, green and blue, from the bottom left. Only the last frame is drawn. */
  stage.shoot = async ({
    altitude,
    tilt,
    lat = 0,
    lon = 0,
    heading = 0,
    sunLon = -40,
    view = null,
    draws = true,
    show,
  }) => {
    Object.assign(planet.show, show);
    planet.view = view;
    setFromLatLon(sun.position, 10, sunLon, 2);
    const draw = (below = ground) => {
      placeCamera(camera, { frame: frameAt({ lat, lon, heading }), altitude, tilt }, below, { body: 3 });
      pass.render(renderer, scene, camera);
    };
    globalThis.isDrawing = false;
    for (let round = 0; round < 3; round++) {
      // Coarse chunks would hold the camera up, and chunks would be built for a view that is never drawn.
      draw(round === 0 ? ground.settled() : ground);
      await planet.whenLoaded();
    }
    globalThis.isDrawing = draws;
    draw();
    const [gl, bytes] = [renderer.getContext(), new Uint8Array(4 * size * size)];
    gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return JSON.stringify([...bytes].filter((_, index) => index % 4 < 3));
  };
  return { revision: THREE.REVISION, isReversed: renderer.state.buffers.depth.getReversed() };
};
