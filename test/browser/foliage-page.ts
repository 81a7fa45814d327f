/** Runs in the page: looks down on the middle of an island from 60 m, or at one of its cliffs, in a scene with no light. */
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

async function picture(camera) {
  // A render may call for more than the last one knew of.
  for (let round = 0; round < 3; round++) {
    renderer.render(scene, camera);
    await terrain.planet.whenLoaded();
  }
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const bytes = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return bytes;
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
  const bytes = await picture(camera);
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

/** Faces a rock wall from 12 m. Gives the mean step in green between pixels side by side, and one above the other. */
async function lookAtCliff() {
  const { planet } = terrain;
  planet.show.foliage = false;
  planet.exaggeration = 1;
  const sampler = await planet.loadSampler();
  const samples = Array.from({ length: 1600 }, (_, at) =>
    sampler.sample([(at % 40) / 100 - 0.2, Math.floor(at / 40) / 100 - 0.2, 1], { footprintKm: 0.005 }),
  );
  const worth = ({ slopeDeg, biomes }) => slopeDeg * biomes.rock;
  const wall = samples.reduce((best, one) => (worth(one) > worth(best) ? one : best));
  const [up, normal] = [wall.direction, wall.normal].map((parts) => new Vector3(...parts));
  const middle = up.clone().multiplyScalar(1 + wall.surfaceKm / planet.radiusKm);
  const facing = camera.clone();
  facing.up.copy(up);
  facing.position.copy(middle).addScaledVector(normal, 0.012 / planet.radiusKm);
  facing.lookAt(middle);
  planet.sunDirection.copy(normal).add(up).normalize();
  const bytes = await picture(facing);
  const meanStep = (stride) =>
    bytes.reduce((sum, level, at) => sum + (at % 4 === 1 ? Math.abs(level - (bytes[at + stride] ?? level)) : 0), 0) /
    SIZE /
    SIZE;
  return { sideways: meanStep(4), upward: meanStep(4 * SIZE) };
}

Object.assign(globalThis, { lookAtPlants, lookAtCliff });
