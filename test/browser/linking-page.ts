/** Runs in the page: a browser whose background links finish only when the test lets them, and which draws nothing. */
import * as THREE from 'three';
import { AtmospherePass, loadPlanet } from '../../src/runtime/index.js';
import { Terrain } from '../../src/runtime/terrain/index.js';

const COMPLETION_STATUS = 0x91b1;
const SIZE = 48;

const gpu = { hasExtension: true, isHeld: false };
/** For each program: what it draws, whether it is still being linked, and a hash of its text. */
const programs = new Map();
const textOf = new Map();
let [drawn, waitedFor, mostAtOnce] = [new Set(), [], 0];
let current = null;

const hashOf = (text) => [...text].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) | 0, 0);

function labelOf(text) {
  const name = /SHADER_NAME (.*)/.exec(text)[1];
  const marks = { chunk: 'chunkSurface_', field: 'void field', view: 'viewColor_' };
  return [name, ...Object.keys(marks).filter((mark) => text.includes(marks[mark]))].join(' ');
}

/** A real browser would stand still here until the link was done. */
function wait(program) {
  const known = programs.get(program);
  if (known?.isLinking) waitedFor.push(known.label);
  if (known) known.isLinking = false;
}

const GL = WebGL2RenderingContext.prototype;
/** What `before` returns, if anything, is the answer. */
function intercept(name, before) {
  const real = GL[name];
  GL[name] = function (...args) {
    return before(...args) ?? real.apply(this, args);
  };
}
const { getExtension, shaderSource } = GL;
GL.getExtension = function (name) {
  if (name !== 'KHR_parallel_shader_compile') return getExtension.call(this, name);
  return gpu.hasExtension ? { COMPLETION_STATUS_KHR: COMPLETION_STATUS } : null;
};
GL.shaderSource = function (shader, text) {
  textOf.set(shader, text);
  // Other tests compile the real text, which is slow.
  shaderSource.call(this, shader, '#version 300 es\nvoid main() {}');
};
intercept('attachShader', (program, shader) => void textOf.set(program, textOf.get(shader)));
intercept('linkProgram', (program) => {
  const text = textOf.get(program);
  programs.set(program, { label: labelOf(text), hash: hashOf(text), isLinking: true });
  mostAtOnce = Math.max(mostAtOnce, [...programs.values()].filter(({ isLinking }) => isLinking).length);
});
intercept('deleteProgram', (program) => void programs.delete(program));
intercept('getProgramParameter', (program, name) => {
  if (name !== COMPLETION_STATUS) return wait(program);
  programs.get(program).isLinking &&= gpu.isHeld;
  return !programs.get(program).isLinking;
});
for (const name of ['getProgramInfoLog', 'getUniformLocation', 'getAttribLocation']) intercept(name, wait);
intercept('useProgram', (program) => {
  wait(program);
  current = program;
});
for (const name of ['drawArrays', 'drawElements', 'drawElementsInstanced']) {
  intercept(name, () => drawn.add(programs.get(current)));
}

/** What has been drawn and waited for since the last call. Programs without a name, such as a shadow map's, are three's own. */
function seen() {
  const all = [...drawn].filter(({ label }) => label);
  drawn = new Set();
  return {
    drawn: all.map(({ label }) => label).sort(),
    hashes: all.map(({ hash }) => hash).sort(),
    waitedFor: waitedFor.splice(0).filter(Boolean),
  };
}

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A scene with a renderer of its own, and with the light, fog, shadow and tone mapping that programs depend on. */
async function open(url, { hasExtension = true, hasTerrain = false, hasPass = false } = {}) {
  Object.assign(gpu, { hasExtension, isHeld: false });
  const newRenderer = () => {
    const renderer = new THREE.WebGLRenderer();
    renderer.setSize(SIZE, SIZE);
    renderer.shadowMap.enabled = true;
    return Object.assign(renderer, { toneMapping: THREE.NeutralToneMapping });
  };
  const [planet, pass, camera] = [
    await loadPlanet(url),
    new AtmospherePass(),
    new THREE.PerspectiveCamera(40, 1, 1e-5, 9),
  ];
  const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
  sun.shadow.mapSize.set(16, 16);
  const scene = Object.assign(new THREE.Scene().add(planet, sun), { fog: new THREE.Fog(0, 8, 9) });
  const view = {
    planet,
    scene,
    camera,
    newRenderer,
    renderer: newRenderer(),
    terrain: hasTerrain ? new Terrain(planet, { workers: 1, pixelError: 16 }) : undefined,
    changes: 0,
    frame(altitude, renderer = view.renderer) {
      if (altitude) camera.position.copy(view.up ?? new THREE.Vector3(0, 0, 1)).multiplyScalar(1 + altitude);
      camera.lookAt(0, 0, 0);
      if (hasPass) pass.render(renderer, scene, camera);
      else renderer.render(scene, camera);
      return seen();
    },
    /** Holds every link back, and draws until files and chunks have arrived. Returns those frames. */
    async hold(altitude) {
      gpu.isHeld = true;
      const frames = [];
      for (let still = 0, chunks = -1; still < 5; still++) {
        frames.push(view.frame(altitude));
        await Promise.all([planet.assets.whenLoaded(), sleep(40)]);
        if (view.terrain && (chunks === 0 || chunks !== view.terrain.stats.chunks)) still = 0;
        chunks = view.terrain?.stats.chunks;
      }
      return frames;
    },
    /** Whether `whenLoaded` resolves while the links are held, and whether their end raises `change`. */
    async release() {
      const loading = planet.whenLoaded().then(() => true);
      const wasLoaded = await Promise.race([loading, sleep(100).then(() => false)]);
      const { changes } = view;
      gpu.isHeld = false;
      await loading;
      return { wasLoaded, hasChanged: view.changes > changes };
    },
  };
  planet.addEventListener('change', () => view.changes++);
  [waitedFor, mostAtOnce] = [[], 0];
  return view;
}

Object.assign(globalThis, { stage: { THREE, open, gpu, programs, seen, sleep, mostAtOnce: () => mostAtOnce } });
