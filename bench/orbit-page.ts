/** Runs in the page: loads a world as an application would, and measures its downloads and its frames. */
import * as THREE from 'three';
import { loadPlanet, type Planet } from '../src/runtime/index.js';

const [WIDTH, HEIGHT] = [960, 540];
/** The whole disc, filling the height of the frame. */
const DISTANCE_RADII = 2.5;
const FRAMES = 12;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(WIDTH, HEIGHT);
renderer.toneMapping = THREE.NeutralToneMapping;
const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 10);
camera.position.set(0, 0, DISTANCE_RADII);
const sun = new THREE.DirectionalLight(0xffffff, 4);
sun.position.set(-0.5, 0.35, 0.8);
const scene = new THREE.Scene().add(sun);
let planet: Planet;

/** Reading a pixel back waits for the frame to be finished. Returns milliseconds. */
function draw(object: THREE.Object3D): number {
  const gl = renderer.getContext();
  const start = performance.now();
  renderer.render(scene.add(object), camera);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  scene.remove(object);
  return performance.now() - start;
}

/** The planet's triangles under three's own material, with its albedo, roughness and normal texels as flat maps. */
function plainSphere(): THREE.Mesh {
  const geometry = (planet.lod.levels[planet.lod.getCurrentLevel()].object as THREE.Mesh).geometry.clone();
  const directions = geometry.getAttribute('surfaceDirection');
  const uv = Array.from({ length: directions.count }, (_, i) => {
    const { theta, phi } = new THREE.Spherical().setFromVector3(new THREE.Vector3().fromBufferAttribute(directions, i));
    // One face to each quarter turn, as on the cube.
    return [theta, phi].map((angle) => (2 * angle) / Math.PI);
  });
  geometry.setAttribute('uv', new THREE.Float32BufferAttribute(uv.flat(), 2));
  const [map, roughnessMap, normalMap] = ['albedo', 'roughness', 'normal'].map((name) => {
    const cube = planet.assets.cube(name)?.value;
    if (!cube) return null;
    const { colorSpace, anisotropy, format } = cube;
    const [wrapS, wrapT] = [THREE.RepeatWrapping, THREE.RepeatWrapping];
    const texture = new THREE.Texture(cube.image[4]);
    return Object.assign(texture, { colorSpace, anisotropy, format, wrapS, wrapT, needsUpdate: true });
  });
  const normalMapType = THREE.ObjectSpaceNormalMap;
  return new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ map, roughnessMap, normalMap, normalMapType }));
}

const orbit = {
  /** The bytes that the browser had asked for when the first picture was drawn, and when nothing more was wanted. */
  async load(url: string): Promise<{ firstBytes: number; orbitBytes: number }> {
    planet?.dispose();
    performance.clearResourceTimings();
    planet = await loadPlanet(url);
    draw(planet);
    const firstDrawn = performance.now();
    let changed = true;
    planet.addEventListener('change', () => {
      changed = true;
    });
    while (changed) {
      changed = false;
      draw(planet);
      await planet.whenLoaded();
      await new Promise((resolve) => setTimeout(resolve));
    }
    const requests = performance.getEntriesByType('resource') as PerformanceResourceTiming[];
    const bytesBefore = (time: number): number =>
      requests.reduce((sum, { startTime, encodedBodySize }) => sum + (startTime < time ? encodedBodySize : 0), 0);
    return { firstBytes: bytesBefore(firstDrawn), orbitBytes: bytesBefore(Infinity) };
  },

  /** The quickest frame of each, drawn in turns so that other work on the machine weighs on both alike. */
  frames(): { planetMs: number; plainMs: number } {
    const plain = plainSphere();
    const times = Array.from({ length: FRAMES }, () => [draw(planet), draw(plain)]);
    const [planetMs, plainMs] = [0, 1].map((column) => Math.min(...times.map((pair) => pair[column])));
    return { planetMs, plainMs };
  },
};

export type Orbit = typeof orbit;
Object.assign(globalThis, { orbit });
