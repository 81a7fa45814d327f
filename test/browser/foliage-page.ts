/** Runs in the page: looks down on the middle of an island from 60 m, in a scene with no light. */
import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { loadPlanet } from '../../src/runtime/index.js';
import { Terrain } from '../../src/runtime/terrain/index.js';

const SIZE = 96;
const renderer = new WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const scene = new Scene();
const camera = new PerspectiveCamera(50, 1, 1e-4, 1);
let terrain: Terrain;

async function lookAtPlants(url, { foliage = true, exaggeration = 1 }) {
  terrain ??= new Terrain(await loadPlanet(url), { workers: 1 });
  const { planet } = terrain;
  scene.add(planet);
  planet.exaggeration = exaggeration;
  // The air's shell would add its own triangles to the count.
  Object.assign(planet.show, { foliage, atmosphere: false });
  const groundKm = (await planet.loadSampler()).heightKm([0, 0, 1]);
  camera.position.set(0, 0, 1 + (exaggeration * groundKm + 0.06) / planet.radiusKm);
  // A render may call for more than the last one knew of.
  for (let round = 0; round < 3; round++) {
    renderer.render(scene, camera);
    await planet.whenLoaded();
  }
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const bytes = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  const red = bytes.filter((level, at) => at % 4 === 0 && level > 60 && bytes[at + 1] < 15).length;
  return { red, drawn: renderer.info.render.triangles, counted: terrain.stats.triangles };
}

Object.assign(globalThis, { lookAtPlants });
