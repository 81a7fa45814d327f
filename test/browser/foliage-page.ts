/** Runs in the page: looks down on the middle of an island from 60 m, in a scene with no light. */
import { PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { loadPlanet } from '../../src/runtime/index.js';
import { Terrain } from '../../src/runtime/terrain/index.js';

const SIZE = 96;
const renderer = new WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const scene = new Scene();
const camera = new PerspectiveCamera(50, 1, 1e-4, 1);
let terrain: Terrain;

/** A sun just over the level horizon, which the ground hides even from that far above the middle. */
function behindRidge(sampler, radius) {
  const suns = Array.from({ length: 32 }, (_, turn) => new Vector3(Math.cos(turn / 5), Math.sin(turn / 5), 0.05));
  return suns.find((sun) => sampler.raycast([0, 0, radius], sun)).normalize();
}

async function lookAtPlants(url, { foliage = true, exaggeration = 1, isShaded = false }) {
  terrain ??= new Terrain(await loadPlanet(url), { workers: 1 });
  const { planet } = terrain;
  scene.add(planet);
  planet.exaggeration = exaggeration;
  // The air's shell would add its own triangles to the count.
  Object.assign(planet.show, { foliage, atmosphere: false });
  const sampler = await planet.loadSampler();
  const groundKm = sampler.heightKm([0, 0, 1]);
  planet.sunDirection.set(0, 0, 1);
  if (isShaded) planet.sunDirection.copy(behindRidge(sampler, 1 + (groundKm + 0.04) / planet.radiusKm));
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
  // A shadow map would draw each kind of plant once, as large as the planet.
  planet.traverse((child) => Object.assign(child, { castShadow: true }));
  const plants = planet
    .getObjectsByProperty('name', 'foliage')
    .flatMap((one) => one.getObjectsByProperty('isMesh', true));
  return {
    casts: [...new Set(plants.map(({ castShadow }) => castShadow))],
    red,
    drawn: renderer.info.render.triangles,
    counted: terrain.stats.triangles,
  };
}

Object.assign(globalThis, { lookAtPlants });
