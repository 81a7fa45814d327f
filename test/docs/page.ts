/** Runs the manual's browser snippets in one page, against the built package and through the manual's import map. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { build } from 'esbuild';
import sirv from 'sirv';
import { onTestFinished } from 'vitest';
import { sharedChromium } from '../browser/chromium.js';
import { watchConsole } from '../browser/open-stage.js';
import { writeFiles } from '../scratch.js';
import { blocksOf, fileOf, ROOT } from './manual.js';

/** What a snippet may take as given. One that makes its own renderer is a whole page, and needs none of it. */
export const GIVEN = {
  scene: 'THREE.Scene',
  camera: 'THREE.PerspectiveCamera',
  renderer: 'THREE.WebGLRenderer',
  planet: 'Planet',
};

/** The rest of a shader, around each page's GLSL. */
const SHADERS = {
  'docs/shading.md': (code) => `${code} void main() {}`,
  'docs/format.md': (code) => `uniform samplerCube flowMap, albedoMap; uniform vec3 d;
    uniform float flowMin, flowMax, radiusKm, time, period; out vec4 drawn;
    void main() { ${code} drawn = vec4(color, 1.0); }`,
  // A prototype that the field does not define is an error once it is called.
  'docs/field.md': (code, { glsl, inputs, outputs }) => `const int N = ${inputs.length}, M = ${outputs.length};
    ${code} ${glsl}
    void main() { float inputs[N], every[M], one[1]; fieldAll(inputs, every); fieldElevation(inputs, one); }`,
};

/** Runs in the page. Tells, for each snippet, how many pixels of its canvas are lit. */
const RUNNER = `
import * as THREE from 'three';
import { loadPlanet } from 'planetgen/runtime';

// So that a snippet's own canvas can be read between its frames.
const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
};

const frame = () => new Promise(requestAnimationFrame);
async function litPixels(canvas) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, canvas.width, canvas.height).data.filter((level, i) => i % 4 === 2 && level > 20).length;
}

const renderer = new THREE.WebGLRenderer();
renderer.setSize(16, 16);
const camera = new THREE.PerspectiveCamera();
const shared = await loadPlanet('/worlds/pelagia-42');

globalThis.runSnippet = async (file, drawsItself) => {
  const scene = new THREE.Scene();
  const planet = shared.clone();
  camera.position.set(0, 0, 3);
  Object.assign(globalThis, { scene, camera, renderer, planet });
  await import(file);
  if (!drawsItself) {
    if (scene.children.length === 0) scene.add(planet);
    renderer.render(scene, camera);
    await frame();
    renderer.setAnimationLoop(null);
    return litPixels(renderer.domElement);
  }
  for (let tries = 0; tries < 600; tries++) {
    await frame();
    const canvas = document.querySelector('canvas');
    const lit = canvas && (await litPixels(canvas));
    if (!(lit > 20)) continue;
    canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
    canvas.remove();
    return lit;
  }
};

globalThis.compileShader = (source) => {
  const gl = renderer.getContext(), shader = gl.createShader(gl.FRAGMENT_SHADER);
  gl.shaderSource(shader, '#version 300 es\\nprecision highp float; precision highp int;\\n' + source);
  gl.compileShader(shader);
  return gl.getShaderParameter(shader, gl.COMPILE_STATUS) || gl.getShaderInfoLog(shader);
};`;

export const shaderAround = ({ page, code }, field) => SHADERS[page](code, field);

export async function openPage(project) {
  writeFiles(project, {
    ...Object.fromEntries(blocksOf('browser', 'react').map((block) => [fileOf(block), block.code])),
    'index.html': `<!doctype html><link rel="icon" href="data:,">${blocksOf('importMap')[0].code}
      <div id="root" style="height: 16px"></div><script type="module">${RUNNER}</script>`,
  });
  for (const block of blocksOf('react')) {
    const [entryPoints, outfile] = [[join(project, fileOf(block))], join(project, `${fileOf(block)}.js`)];
    await build({
      entryPoints,
      outfile,
      bundle: true,
      format: 'esm',
      jsx: 'automatic',
      external: ['three', 'planetgen'],
    });
  }
  const folders = [
    ['/node_modules/planetgen/', ROOT],
    ['/basis/', join(project, 'node_modules/three/examples/jsm/libs/basis')],
    ['/worlds/', join(project, 'public/worlds')],
    ['/', project],
  ];
  const server = createServer((request, response) => {
    const [path, folder] = folders.find(([path]) => request.url.startsWith(path));
    request.url = request.url.slice(path.length - 1);
    sirv(folder, { dev: true })(request, response);
  }).listen(0, '127.0.0.1');
  const [browser] = await Promise.all([sharedChromium(), once(server, 'listening')]);
  onTestFinished(async () => {
    await browser.close();
    server.close().closeAllConnections();
  });
  const page = await browser.newPage({ viewport: { width: 32, height: 32 } });
  const problems = watchConsole(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.waitForFunction('globalThis.compileShader', null, { timeout: 120_000 });
  return { page, problems };
}
