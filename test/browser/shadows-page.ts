/** Runs in the page, beside stage.ts: looks straight down on the equator, as `render` does. */
import { Terrain } from '../../src/runtime/terrain/index.js';
import { FIELD_OF_VIEW_DEG } from '../../src/sampling/view/opening.js';
import { setFromLatLon } from '../../src/viewer/pose.js';
import './stage.js';

const { THREE, renderer, scene } = stage;
const camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW_DEG);
const sun = new THREE.DirectionalLight(0xffffff, 4);

stage.addTerrain = () => void new Terrain(stage.planet, { workers: 1, pixelError: 4 });

/** The green of the middle row, from west to east, after one render and one wait. Only that row is drawn. */
stage.middleRow = async ({ size, lon, altitude, sunLon, exaggeration = 1 }) => {
  const { planet } = stage;
  planet.exaggeration = exaggeration;
  setFromLatLon(sun.position, 0, sunLon, 2);
  setFromLatLon(camera.position, 0, lon, 1 + altitude);
  camera.lookAt(0, 0, 0);
  Object.assign(camera, { near: altitude / 4, far: 2 + altitude }).updateProjectionMatrix();
  scene.add(sun);
  renderer.setSize(size, size);
  renderer.setScissorTest(true);
  renderer.setScissor(0, size / 2, size, 1);
  renderer.render(scene, camera);
  await planet.whenLoaded();
  renderer.render(scene, camera);
  const [gl, bytes] = [renderer.getContext(), new Uint8Array(4 * size)];
  gl.readPixels(0, size / 2, size, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return [...bytes].filter((_, index) => index % 4 === 1);
};
