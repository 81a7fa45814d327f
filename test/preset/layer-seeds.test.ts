import { expect, it } from 'vitest';
import { listPresets, loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { buildField } from '../../src/modules/build-field.js';
import { makeField } from '../../src/modules/make-field.js';
import { BUILT_IN } from '../../src/modules/recipe.js';
import { ringStrip } from '../../src/modules/skies/rings.js';
import { layersOf } from '../../src/recipe/module.js';
import { kindsOf } from '../../src/sampling/plants/kinds.js';
import { plotsOf } from '../../src/sampling/plants/plots.js';
import { coronaUniforms } from '../../src/shading/air/corona.js';
import { blankWorld } from '../../src/simulation/world.js';
import { evenDirections } from '../../src/sphere/directions.js';

const DIRECTIONS = evenDirections(1500);

function sampled({ ground, albedo, emission, causes }, footprint = 5e-5) {
  const outputs = { ground: albedo.x.add(ground?.elevation ?? 0).add(emission?.light.x ?? 0) };
  if (causes.clouds) outputs.clouds = causes.clouds.value;
  return evaluateAt(new Kernel(compileKernel(outputs)), DIRECTIONS, footprint);
}

const simulated = async (preset, seed = 5) => sampled(await makeField(preset, seed, { detail: 'coarse' }));
const reseeded = (preset, layer, seed = 'other') => ({ ...preset, [layer]: { ...preset[layer], seed } });
const isSame = (a, b) => a.every((value, index) => value === b[index]);

const SIMULATED = {
  continents: {},
  plates: {},
  mountains: {},
  erosion: { droplets: 1 },
  rivers: {},
  gullies: {},
  climate: { model: 'noise' },
  clouds: {},
  ocean: {},
};
/** These hold nothing random but their draws, or are checked below. */
const OTHERS = ['atmosphere', 'ocean', 'rings', 'foliage', 'stones', 'islands', 'valleys', 'cities', 'corona', 'slabs'];

it('moves only the clouds when they have a seed of their own', async () => {
  const preset = await loadPreset(SIMULATED);
  const [plain, other] = [await simulated(preset), await simulated(await loadPreset(SIMULATED, ['clouds.seed=7']))];
  expect(other.ground).toEqual(plain.ground);
  expect(isSame(other.clouds, plain.clouds)).toBe(false);
  for (const layer of Object.keys(SIMULATED).filter((name) => !['ocean', 'clouds'].includes(name)))
    expect.soft(isSame((await simulated(reseeded(preset, layer))).ground, plain.ground), layer).toBe(false);
});

it("bakes another world's planet when every layer has that world's seed", async () => {
  for (const source of [{ continents: {}, plates: {}, mountains: {} }, { islands: {} }, { craters: {}, dust: {} }]) {
    const preset = await loadPreset(source);
    const borrowed = [...Object.keys(source), 'colors'].reduce((all, layer) => reseeded(all, layer, 9), preset);
    const [own, lent, wanted] = [await simulated(preset), await simulated(borrowed), await simulated(preset, 9)];
    const gap = ({ ground }) => ground.reduce((sum, value, index) => sum + Math.abs(value - wanted.ground[index]), 0);
    expect(gap(lent), Object.keys(source)[0]).toBeLessThan(0.1 * gap(own));
  }
});

it('changes every other layer', async () => {
  const presets = await listPresets();
  const plain = new Map();
  for (const { name } of layersOf(BUILT_IN).filter(({ name }) => !(name in SIMULATED) && !OTHERS.includes(name))) {
    const preset =
      presets.find((each) => each[name] && !each.continents && !each.islands) ?? presets.find((each) => each[name]);
    if (!plain.has(preset)) plain.set(preset, sampled(buildField(blankWorld(preset, 5))));
    const other = sampled(buildField(blankWorld(reseeded(preset, name), 5)));
    expect
      .soft(
        Object.keys(other).every((key) => isSame(other[key], plain.get(preset)[key])),
        name,
      )
      .toBe(false);
  }
});

it.each([
  ['valleys', { relief: {}, valleys: {}, worldCells: 96 }, 5e-5],
  ['cities', { continents: {}, ocean: {}, climate: { model: 'noise' }, cities: {}, worldCells: 96 }, 5e-5],
  ['slabs', { relief: {}, slabs: {}, worldCells: 96 }, 1e-7],
])("changes %s, unless that seed is the world's", async (layer, source, footprint) => {
  const preset = await loadPreset(source);
  const groundOf = async (each) => sampled(await makeField(each, 5, { detail: 'coarse' }), footprint).ground;
  const plain = await groundOf(preset);
  expect(isSame(await groundOf(reseeded(preset, layer)), plain)).toBe(false);
  expect(await groundOf(reseeded(preset, layer, 5))).toEqual(plain);
});

it.each([
  ['foliage', 'grass', 'stone'],
  ['stones', 'stone', 'grass'],
])('moves the %s, and nothing else that stands on the ground', async (layer, moved, kept) => {
  const preset = await loadPreset({ radiusKm: 6, foliage: {}, stones: {} });
  const spotsOf = (each, name) => {
    const [kind] = kindsOf({ preset: each, radiusKm: 6, foliage: { [name]: {} }, field: { precise: [] } });
    const middle = 1 << (kind.level - 1);
    return plotsOf(kind, 5, 6)({ face: 0, level: kind.level, column: middle, row: middle }).map(({ up }) => up);
  };
  expect(spotsOf(preset, kept)).not.toEqual([]);
  expect(spotsOf(reseeded(preset, layer), moved)).not.toEqual(spotsOf(preset, moved));
  expect(spotsOf(reseeded(preset, layer), kept)).toEqual(spotsOf(preset, kept));
});

it("gives each star's corona a pattern of its own, which its seed alone changes", async () => {
  const patternOf = async (seed, set = []) =>
    coronaUniforms(await loadPreset('star', set, { seed }), true).coronaForm[2];
  const patterns = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => patternOf(seed)));
  expect(new Set(patterns).size).toBe(6);
  expect(await patternOf(1, ['corona.seed=moss'])).toBe(await patternOf(2, ['corona.seed=moss']));
  expect(await patternOf(1, ['corona.seed=moss'])).not.toBe(await patternOf(1, ['corona.seed=fern']));
});

it('redraws the rings, and the values that a layer draws', async () => {
  const ringed = await loadPreset('ringed-giant');
  expect(ringStrip(reseeded(ringed, 'rings', 7), 5)).toEqual(ringStrip(ringed, 7));
  expect(ringStrip(ringed, 5)).not.toEqual(ringStrip(ringed, 7));

  const drawn = { atmosphere: { haze: { between: [0, 1] } }, ocean: { share: { between: [0, 1] } } };
  const [five, seven] = [await loadPreset(drawn, [], { seed: 5 }), await loadPreset(drawn, [], { seed: 7 })];
  const mixed = await loadPreset(drawn, ['atmosphere.seed=007'], { seed: 5 });
  expect([mixed.atmosphere.haze, mixed.ocean.share]).toEqual([seven.atmosphere.haze, five.ocean.share]);
  expect(five.atmosphere.haze).not.toBe(seven.atmosphere.haze);
});

it.each(['clouds.seed=a b', 'clouds.seed=1.5', 'clouds.seed=1..3'])('refuses %s', async (override) => {
  await expect(loadPreset('pelagia', [override])).rejects.toThrow(/clouds\.seed is .*use a whole number/);
});
