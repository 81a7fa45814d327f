import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch } from '../scratch.js';

/** A user's folder that holds `files`, with this planetgen installed in it. */
export function pluginProject(files) {
  const project = scratch({ 'package.json': '{ "type": "module" }', ...files });
  mkdirSync(join(project, 'node_modules'), { recursive: true });
  symlinkSync(fileURLToPath(new URL('../..', import.meta.url)), join(project, 'node_modules/planetgen'), 'junction');
  return project;
}

/** The text of a plug-in whose landform is `bumps`, unless `fields` says otherwise. `noise` is about ±0.5. */
export const landform = (build = 'body.raise(noise.mul(height));', fields = '', head = '') => `
import { defineLandform, float, fractal, fraction, rgb, select, signal } from 'planetgen/landform';${head}
export default defineLandform({
  name: 'bumps', description: 'Bumps.', keys: { height: fraction(0.1, 'Height.') }, phase: 'landforms',
  build(body, { height }) {
    const noise = fractal(body.at, body.random.fork('bumps'), { frequency: 3, octaves: 2 });
    ${build}
  },
  ${fields}
});`;
