/** A plug-in's own kind of feature. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bake, InputError, loadSampler } from '../../src/index.js';
import { pluginProject } from './project.js';

const kind = (build, fields = '') => `
import { bell, defineFeature, float, rgb } from 'planetgen/landform';
export default defineFeature({
  name: 'mound', description: 'A hill.',
  build(body, { distance, strength }) {
    const share = bell(distance);
    ${build}
  },
  ${fields}
});`;

function bakeWith(code, features = [{ kind: 'mound', at: [0, 0], radiusKm: 600 }]) {
  const project = pluginProject({ 'mound.js': code });
  const plugins = [join(project, 'mound.js')];
  return bake({ preset: { features }, plugins, size: 16, threads: 1, without: ['meshes'], out: join(project, 'out') });
}

test('it raises, colours, lights and names the ground at each place, and the world opens without it', async () => {
  const code = kind(`
    body.raise(body.cause('mounds', share).mul(strength).mul(0.2));
    body.deposit({ share, albedo: rgb('#ff0000').mix(rgb('#0000ff'), strength.saturate()), emission: rgb('#00ff00') });`);
  const features = [1, -0.5].map((strength, index) => ({
    kind: 'mound',
    at: [0, 90 * index],
    radiusKm: 600,
    strength,
  }));
  const { field } = await loadSampler((await bakeWith(code, features)).folder);
  const outputs = ['elevation', 'albedo.x', 'albedo.z', 'emission.y', 'cause.mounds'];
  const planes = field.sample([0, 0, 1, 1, 0, 0, 0, 1, 0], outputs, 1e-3);
  const [hill, pit, elsewhere] = [0, 1, 2].map((place) => planes.map((plane) => Number(plane[place].toFixed(2)) + 0));
  expect(hill).toEqual([0.2, 0, 1, 1, 1]);
  expect(pit).toEqual([-0.1, 1, 0, 1, 1]);
  expect([elsewhere[0], elsewhere[3], elsewhere[4]]).toEqual([0, 0, 0]);
});

test.each([
  ['a throw', kind('throw new Error("no lava");'), /feature mound of plug-in .*no lava/],
  ['NaN', kind('body.raise(share.sub(0.5).sqrt());'), /feature mound .* gives NaN for the height/],
  ["a built-in kind's name", kind('', "name: 'crater',"), /crater, which is a kind already/],
  ['a reach out of range', kind('', 'reach: 50,'), /reach will not do/],
  ["a built-in cause's name", kind("body.cause('slope', share);"), /cause slope is taken/],
  ['other values each time', kind('body.raise(Math.random());'), /builds something else each time/],
])('%s is told under its name', async (_, code, message) => {
  const error = await bakeWith(code).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
