import { scratch } from '../scratch.js';

/** A user's folder that holds `files`, as `npm init` leaves it. planetgen need not be installed there. */
export const pluginProject = (files) => scratch({ 'package.json': '{ "type": "commonjs" }', ...files });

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
