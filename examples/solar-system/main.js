// The address can set the form, as in ?view=ground&renderer=webgpu&time=60. Giving a time pauses it.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { makeSystem } from './system.js';

const form = document.querySelector('form');
const { view, renderer: choice, time, playing, status } = form.elements;
const query = new URLSearchParams(location.search);
for (const field of [view, choice, time]) field.value = query.get(field.name) ?? field.value;
playing.checked = !query.has('time');
choice.onchange = () => {
  location.search = new URLSearchParams({ view: view.value, renderer: choice.value });
};
addEventListener('error', ({ message }) => {
  status.value = `${message} Run "npm run example" to build the package and bake the worlds.`;
});

// These lines are all that differs between the two renderers.
const isWebGpu = choice.value === 'webgpu';
const Renderer = isWebGpu ? (await import('three/webgpu')).WebGPURenderer : THREE.WebGLRenderer;
const { loadPlanet, AtmospherePass, SkyLight } = await import(isWebGpu ? 'planetgen/webgpu' : 'planetgen/runtime');
const { Terrain } = await import(isWebGpu ? 'planetgen/webgpu' : 'planetgen/terrain');

// One picture holds things that are metres away and millions of kilometres away.
const renderer = new Renderer({ antialias: true, logarithmicDepthBuffer: true });
await renderer.init?.();
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.prepend(renderer.domElement);

/** The application's own object: a lander 12 m high. */
function makeLander() {
  const [paint, foil] = [0xe8e8e8, 0xd09030].map((color) => new THREE.MeshStandardMaterial({ color, roughness: 0.6 }));
  const lander = new THREE.Group().add(
    new THREE.Mesh(new THREE.CapsuleGeometry(2.4, 3, 12, 32).translate(0, 8, 0), paint),
    new THREE.Mesh(new THREE.CylinderGeometry(3, 3.4, 2.4, 8).translate(0, 4.4, 0), foil),
  );
  for (let leg = 0; leg < 4; leg++) {
    const strut = new THREE.CylinderGeometry(0.2, 0.2, 8).rotateZ(0.5).translate(4.6, 1, 0);
    lander.add(new THREE.Mesh(strut.rotateY(0.5 + (leg * Math.PI) / 2), paint));
  }
  lander.scale.setScalar(0.001);
  // It brings the sky's light to the lander's shaded side, and gives it the sun's colour at this place.
  return lander.add(new SkyLight());
}

const { system, star, planets, home, site, setTime } = await makeSystem(loadPlanet);
new Terrain(home);
const lander = makeLander();
const scene = new THREE.Scene().add(system, lander, new THREE.AmbientLight(0xd4defa, 0.05));
const camera = new THREE.PerspectiveCamera(55, 1, 0.001, 1e8);
const controls = new OrbitControls(camera, renderer.domElement);
const pass = new AtmospherePass();

const VIEWS = {
  space: {
    from: [230_000, 120_000, 430_000],
    at: [70_000, 0, 0],
    minDistance: 1e5,
    maxDistance: 5e6,
    maxPolarAngle: Math.PI,
  },
  ground: {
    from: [0.016, 0.008, 0.042],
    at: [0.014, 0.017, 0],
    minDistance: 0.02,
    maxDistance: 0.05,
    maxPolarAngle: 1.8,
  },
};
view.onchange = () => {
  const { from, at, ...limits } = VIEWS[view.value] ?? VIEWS.space;
  camera.position.set(...from);
  Object.assign(controls, limits).target.set(...at);
  lander.visible = view.value === 'ground';
  // From inside the air, the sky draws the sun.
  star.visible = !lander.visible;
  controls.update();
};
view.onchange();

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

let lastMs;
function draw(nowMs) {
  if (playing.checked) time.value = (time.valueAsNumber + (nowMs - (lastMs ?? nowMs)) / 1000) % time.max;
  lastMs = nowMs;
  setTime(time.valueAsNumber);
  // On the ground, the whole system moves so that the site stays at the origin, where numbers are most precise.
  system.matrix.identity();
  system.matrixAutoUpdate = false;
  system.updateMatrixWorld(true);
  if (lander.visible) system.matrix.copy(site.matrixWorld).invert();
  system.updateMatrixWorld(true);
  pass.render(renderer, scene, camera);
}

draw(performance.now());
renderer.setAnimationLoop(draw);
await Promise.all(planets.map((planet) => planet.whenLoaded()));
status.value = '';
