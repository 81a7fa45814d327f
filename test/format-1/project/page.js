import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { loadPlanet } from 'planetgen/runtime';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = THREE.NeutralToneMapping;
document.body.append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(40, innerWidth / innerHeight, 0.01, 100);
camera.position.set(0, 0, 3.5);
new OrbitControls(camera, renderer.domElement).minDistance = 1.1;

const sun = new THREE.DirectionalLight(0xffffff, 4);
sun.position.set(-1, 0.5, 2);
const planet = await loadPlanet('/worlds/pelagia-42');
const scene = new THREE.Scene().add(sun, planet);

renderer.setAnimationLoop((milliseconds) => {
  planet.time = milliseconds / 1000;
  renderer.render(scene, camera);
});
