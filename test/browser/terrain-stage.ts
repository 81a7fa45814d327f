/** Runs in the page, beside stage.ts: flies the viewer's camera over streamed terrain. */
import { editsOf } from '../../src/runtime/query.js';
import { Terrain } from '../../src/runtime/terrain/index.js';
import { GroundProbe } from '../../src/viewer/ground-probe.js';
import { frameAt, placeCamera } from '../../src/viewer/pose.js';
import './stage.js';

const SIZE = 96;
const { THREE, renderer, scene } = stage;
const camera = new THREE.PerspectiveCamera(40);

const flight = {
  Terrain,

  async begin(url, options) {
    const planet = await stage.show(url);
    Object.assign(planet.show, { atmosphere: false, clouds: false });
    scene.background = new THREE.Color(1, 0, 1);
    renderer.setSize(SIZE, SIZE);
    flight.terrain = new Terrain(planet, options);
    flight.probe = new GroundProbe(planet.radiusKm, planet.manifest.preset.terrainAmplitude, true);
    Object.assign(flight.probe, { terrain: flight.terrain, sampler: await planet.loadSampler() });
  },

  /** Each pixel as one number: red, green and blue bytes from the lowest up. */
  draw(pose) {
    placeCamera(camera, { ...pose, frame: frameAt(pose) }, flight.probe, { body: 1.5 });
    renderer.render(scene, camera);
    const [gl, bytes] = [renderer.getContext(), new Uint8Array(4 * SIZE * SIZE)];
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return new Uint32Array(bytes.buffer).map((pixel) => pixel & 0xffffff);
  },

  backgroundIn: (pixels) => pixels.filter((pixel) => pixel === 0xff00ff).length,

  async settle(pose) {
    for (let [last, now] = ['', 'not yet drawn']; now !== last; ) {
      last = now;
      flight.draw(pose);
      await stage.planet.whenLoaded();
      now = `${Object.values(flight.terrain.stats)} ${camera.position.length()}`;
    }
    return flight.draw(pose);
  },

  /** The ground of the chunks that are drawn. */
  grounds() {
    const chunks = stage.planet.getObjectByName('terrain').children.filter(({ visible }) => visible);
    return chunks.map(({ children }) => children[0]).filter(({ visible }) => visible);
  },

  /** Changes the list of edits, and gives the names of the chunks that are held, and of those that were built anew. */
  async edit(pose, list) {
    const chunks = () => stage.planet.getObjectByName('terrain').children.slice();
    const [pixels, before] = [await flight.settle(pose), chunks()];
    editsOf(flight.probe.sampler).replace(list);
    await stage.planet.whenLoaded();
    const rebuilt = chunks().filter((chunk) => !before.includes(chunk));
    const after = await flight.settle(pose);
    return {
      held: before.map(({ name }) => name),
      rebuilt: rebuilt.map(({ name }) => name),
      changedPixels: after.filter((pixel, at) => pixel !== pixels[at]).length,
      background: flight.backgroundIn(after),
      picture: after.join(),
      before: pixels.join(),
      hasGaps: stage.planet.state.windows.some(({ elevations }) => elevations.some(Number.isNaN)),
      shadows: stage.planet.state.windows.at(-1).elevations.reduce((sum, elevation) => sum + elevation),
    };
  },

  /** The mean step between neighbouring pixels where they lie on two chunks, and where they lie on one. */
  async stepsAt(pose) {
    const pixels = await flight.settle(pose);
    for (const [index, ground] of flight.grounds().entries()) {
      ground.material = new THREE.MeshBasicMaterial({ color: 4 * index });
    }
    const owners = flight.draw(pose);
    for (const ground of flight.grounds()) ground.material = stage.planet.material;
    const [across, within] = [[], []];
    const gap = (a, b) => [0, 8, 16].reduce((sum, bit) => sum + Math.abs(((a >> bit) & 255) - ((b >> bit) & 255)), 0);
    for (let at = 0; at < SIZE * (SIZE - 1); at++) {
      for (const next of (at + 1) % SIZE ? [at + 1, at + SIZE] : [at + SIZE]) {
        (owners[at] === owners[next] ? within : across).push(gap(pixels[at], pixels[next]));
      }
    }
    const mean = (steps) => steps.reduce((sum, step) => sum + step, 0) / steps.length;
    return { borderPairs: across.length, across: mean(across), within: mean(within) };
  },

  /** How far the drawn ground lies from the sampler's along some lines of sight, in radii of height. */
  missesOfQueries() {
    const [raycaster, { sampler }] = [new THREE.Raycaster(), flight.probe];
    return [-0.8, -0.3, 0.1, 0.7].map((x) => {
      raycaster.setFromCamera(new THREE.Vector2(x, x / 2), camera);
      const [{ point }] = raycaster.intersectObject(stage.planet.lod);
      return Math.abs(point.length() - 1 - sampler.sample(point).surfaceKm / stage.planet.radiusKm);
    });
  },
};

Object.assign(globalThis, { flight });
