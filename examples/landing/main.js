// A ship finds a site by a river, lands, and levels the ground for a base.
// The address takes ?seed=2 for another site, and ?time=20 to start that many seconds into the landing.
import { editsOf, findSites } from 'planetgen/query';
import { AtmospherePass, loadPlanet, SkyLight } from 'planetgen/runtime';
import { Terrain } from 'planetgen/terrain';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { makeBall, makeBase, makeCrate, makeShip } from './models.js';
import { Physics, YARD_KM } from './physics.js';

const { tool, restart, status } = document.querySelector('form').elements;
const query = new URLSearchParams(location.search);
addEventListener('error', ({ message }) => {
  status.value = `${message} Run "npm run example:landing" to build the package and bake the world.`;
});

const planet = await loadPlanet('../../out/landing/pelagia-42');
new Terrain(planet);
const sampler = await planet.loadSampler();

status.value = 'Looking for a site by a river…';
const seed = query.get('seed') ?? 0;
const limits = { biomes: ['temperate'], maxSlopeDeg: 8, radiusKm: 0.06, maxRiverKm: 0.12, maxHeightKm: 20 };
const sites = await findSites(sampler, { ...limits, count: 20, seed });
// Each is a whole sample, so the game can choose among them: here, by sky and by open ground.
const gloomAt = (place) => 3 * sampler.sample(place, { footprintKm: 300 }).causes.clouds + place.cover.trees;
const [site] = sites.sort((a, b) => gloomAt(a) - gloomAt(b));
if (!site) throw new Error('This world has no such site.');

// Edits are plain JSON, so a base is still there on the next visit.
const edits = editsOf(sampler);
const saveName = `landing-${planet.manifest.checksum}-${seed}`;
edits.replace(JSON.parse(localStorage.getItem(saveName) ?? '[]'));
const hasBase = edits.list.some(({ kind }) => kind === 'level');
const physics = new Physics(sampler, site);
function edit(change) {
  edits.add(change);
  physics.followGround();
  localStorage.setItem(saveName, JSON.stringify(edits));
}
restart.onclick = () => {
  localStorage.removeItem(saveName);
  location.reload();
};

// The scene is in the physics engine's frame, so the planet moves to put the site at the origin.
planet.applyMatrix4(physics.fromPlanet);
planet.updateMatrixWorld();
const onPlanet = (point) => planet.worldToLocal(point.clone());
const onGround = (point) => point.setY(physics.heightAt(point.x, point.z));
const toRiver = new THREE.Vector3(...sampler.sample(site.river).direction)
  .applyMatrix4(physics.fromPlanet)
  .setY(0)
  .normalize();
const along = new THREE.Vector3(toRiver.z, 0, -toRiver.x);

const renderer = new THREE.WebGLRenderer({ antialias: true, logarithmicDepthBuffer: true });
renderer.toneMapping = THREE.NeutralToneMapping;
renderer.shadowMap.enabled = true;
document.body.prepend(renderer.domElement);
const sun = new THREE.DirectionalLight(0xffffff, 4);
sun.position.set(0, 130, 0).addScaledVector(along, 130).addScaledVector(toRiver, 60);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);
sun.shadow.normalBias = 0.2;
Object.assign(sun.shadow.camera, { left: -80, right: 80, top: 80, bottom: -80 });
const [ship, base] = [makeShip().add(new SkyLight()), makeBase()];
const scene = new THREE.Scene().add(planet, sun, ship);
const camera = new THREE.PerspectiveCamera(55, 1, 1, 1e9);
const controls = new OrbitControls(camera, renderer.domElement);
Object.assign(controls, { enabled: false, minDistance: 15, maxDistance: 600, maxPolarAngle: 1.45 });
const pass = new AtmospherePass();

const berth = along.clone().multiplyScalar(-48);
const [DESCENT_SECONDS, ORBIT_M] = [24, 1500 * planet.radiusKm];

/** Each halving of the altitude takes about as long, and the camera swings from overhead to the side. */
function fly(seconds) {
  const left = 1 - THREE.MathUtils.smoothstep(seconds, -DESCENT_SECONDS / 3, DESCENT_SECONDS);
  const altitude = 5 * ((ORBIT_M / 5) ** (left / 0.85) - 1);
  ship.position.copy(onGround(berth)).y += altitude;
  ship.getObjectByName('flame').visible = left > 0;
  const tilt = THREE.MathUtils.lerp(1.05, 0.25, THREE.MathUtils.smoothstep(left, 0.25, 0.8));
  const away = THREE.MathUtils.lerp(135, 60, THREE.MathUtils.smoothstep(left, 0, 0.2));
  controls.target.copy(ship.position).addScaledVector(along, 30 * (1 - THREE.MathUtils.smoothstep(left, 0, 0.2)));
  camera.position.copy(controls.target).addScaledVector(toRiver, away * Math.sin(tilt)).y += away * Math.cos(tilt);
  controls.update();
}

function raiseBase() {
  scene.add(base);
  base.position.copy(onGround(new THREE.Vector3()));
  for (let crate = 0; crate < 6; crate++) {
    const mesh = makeCrate();
    mesh.position.set(10 + (crate % 2), base.position.y + 4 + 2.5 * crate, 6 + 0.4 * crate);
    mesh.rotation.set(crate, 2 * crate, 0);
    scene.add(physics.drop(mesh));
  }
  controls.enabled = true;
}

const place = `${site.latitudeDeg.toFixed(2)}°, ${site.longitudeDeg.toFixed(2)}°`;
const STEPS = [
  [0, `Descending to ${place}, by ${site.river.id}`],
  [DESCENT_SECONDS - 3, 'Landing', () => hasBase || edit({ kind: 'clear', at: onPlanet(berth), radiusKm: 0.024 })],
  [DESCENT_SECONDS + 1, 'Levelling the ground', () => hasBase || edit({ kind: 'level', at: site, radiusKm: 0.026 })],
  [DESCENT_SECONDS + 2, 'The base is built. Drag to look around, and click the ground.', raiseBase],
];

const pressed = new THREE.Vector2();
renderer.domElement.onpointerdown = ({ clientX, clientY }) => pressed.set(clientX, clientY);
renderer.domElement.onclick = ({ clientX, clientY }) => {
  if (!controls.enabled || pressed.distanceTo({ x: clientX, y: clientY }) > 4) return;
  const aim = new THREE.Vector3((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight, 0.99).unproject(
    camera,
  );
  const eye = onPlanet(camera.position);
  const hit = sampler.raycast(eye, onPlanet(aim).sub(eye), { maxDistance: 5 / planet.radiusKm });
  if (!hit) return;
  if (tool.value !== 'ball') return edit({ kind: tool.value, at: hit, radiusKm: 0.009 });
  const ball = makeBall();
  planet.localToWorld(ball.position.set(...hit.point));
  if (ball.position.length() > 1000 * YARD_KM) status.value = 'The physics reaches only as far as the yard.';
  else scene.add(physics.drop(ball.translateY(12)));
};

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

let seconds = Number(query.get('time')) || (hasBase ? STEPS.at(-1)[0] : 0);
let lastMs;
renderer.setAnimationLoop((nowMs) => {
  const passed = Math.min(0.1, (nowMs - (lastMs ?? nowMs)) / 1000);
  lastMs = nowMs;
  planet.time = seconds += passed;
  if (!controls.enabled) fly(seconds);
  while (STEPS[0]?.[0] <= seconds) {
    const [, message, act] = STEPS.shift();
    act?.();
    status.value = message;
  }
  physics.advance(passed);
  pass.render(renderer, scene, camera);
});
