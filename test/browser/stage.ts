/** Runs in the page: a small renderer with a planet, whose pixels the tests can read. */
import * as THREE from 'three';
import * as runtime from '../../src/runtime/index.js';

const SIZE = 33;
const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIZE, SIZE);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(1);
const patch = new THREE.Mesh(new THREE.PlaneGeometry(0.5, 0.5), new THREE.MeshStandardMaterial());

const stage = {
  THREE,
  runtime,
  renderer,
  scene,
  camera,
  planet: undefined,

  /** Shows a world alone, with every level loaded. `placed` moves, turns and scales it, through a parent as well as by itself. */
  async show(url, placed = false) {
    stage.planet?.dispose();
    scene.clear();
    const planet = await runtime.loadPlanet(url);
    for (const level of planet.lod.levels.keys()) planet.assets.levels.load(level);
    await planet.whenLoaded();
    const parent = new THREE.Group().add(planet);
    if (placed) {
      parent.position.set(300, -120, 45);
      parent.rotation.set(0.4, -1.1, 2.3);
      parent.scale.setScalar(5);
      planet.rotation.set(1.9, 0.6, -0.3);
      planet.scale.setScalar(8);
    }
    scene.add(parent);
    scene.updateMatrixWorld();
    stage.planet = planet;
    return planet;
  },

  /**
   * The largest gap, in levels of 255, between the planet at a direction and a flat patch of three's plain standard
   * material with the sRGB `color` and the `normal` expected there. Both are matte, and evenly lit if there is no sun.
   */
  gapAt(direction, { color, normal = direction, sun, altitude }) {
    const { planet } = stage;
    const ambient = new THREE.AmbientLight(0xffffff, sun ? 0 : Math.PI);
    scene.add(ambient);
    planet.material.roughness = 1000;
    const drawn = stage.colorAt(direction, { sun, altitude });

    patch.material.color.setRGB(...color.map((level) => level / 255), THREE.SRGBColorSpace);
    patch.position.fromArray(direction).normalize();
    patch.quaternion.setFromUnitVectors(new THREE.Vector3(0, 0, 1), new THREE.Vector3(...normal).normalize());
    planet.add(patch);
    planet.lod.visible = false;
    const expected = stage.colorAt(direction, { sun, altitude });
    planet.lod.visible = true;
    patch.removeFromParent();
    ambient.removeFromParent();
    return Math.max(...drawn.map((level, channel) => Math.abs(level - expected[channel])));
  },

  /** Looks straight down on a direction of the planet's own frame, and returns the middle pixel. */
  colorAt(direction, { altitude = 1, sun } = {}) {
    const { planet } = stage;
    const centre = planet.getWorldPosition(new THREE.Vector3());
    planet.localToWorld(camera.position.fromArray(direction).setLength(1 + altitude));
    camera.lookAt(centre);
    camera.far = camera.position.distanceTo(centre);
    camera.near = camera.far / 1000;
    camera.updateProjectionMatrix();
    const light = new THREE.DirectionalLight(0xffffff, Math.PI);
    if (sun) {
      light.position.fromArray(sun).transformDirection(planet.matrixWorld);
      scene.add(light);
    }
    renderer.render(scene, camera);
    light.removeFromParent();
    const gl = renderer.getContext();
    const pixel = new Uint8Array(4);
    gl.readPixels(SIZE >> 1, SIZE >> 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.subarray(0, 3)];
  },

  /** The altitudes, in km, at which the level changes as the camera passes through `altitudesKm`. */
  switchesAlong(altitudesKm) {
    const { planet } = stage;
    const switches = [];
    for (const altitudeKm of altitudesKm) {
      planet.localToWorld(camera.position.set(1, 2, -2).setLength(1 + altitudeKm / planet.radiusKm));
      camera.updateMatrixWorld();
      planet.lod.update(camera);
      const shown = planet.lod.levels.flatMap(({ object }, level) => (object.visible ? [level] : [])).join();
      if (shown !== switches.at(-1)?.shown) switches.push({ shown, altitudeKm });
    }
    return switches;
  },
};

Object.assign(globalThis, { stage });
