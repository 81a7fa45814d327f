import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { listWorlds } from '../../src/bake/batch/list-worlds.js';
import { loadPreset, openPreset } from '../../src/files/presets/load.js';
import { InputError } from '../../src/recipe/input-error.js';
import { scratch } from '../scratch.js';
import { quickBake } from '../worlds.js';

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const drawAll = async (preset, set = []) => SEEDS.map(await openPreset(preset, set));
const between = (low, high) => ({ between: [low, high] });
const oneOf = (...choices) => ({ oneOf: choices });
const distinct = (values) => [...new Set(values)].sort();

describe('between', () => {
  it('spreads numbers over its range, and takes in both ends of whole ones', async () => {
    const presets = await drawAll({ ocean: { share: between(0.3, 0.8) }, clouds: { storms: between(2, 5) } });
    const shares = presets.map(({ ocean }) => ocean.share).sort();
    for (const part of [0, 0.25, 0.5, 0.75, 1])
      expect(Math.abs(shares[Math.round(199 * part)] - (0.3 + 0.5 * part))).toBeLessThan(0.05);
    expect(distinct(presets.map(({ clouds }) => clouds.storms))).toEqual([2, 3, 4, 5]);
  });

  it('never leaves its range, however narrow or wide', async () => {
    const radius = fc.double({ min: 0.1, max: 1e6, noNaN: true });
    await fc.assert(
      fc.asyncProperty(radius, radius, fc.nat(), async (a, b, seed) => {
        const [low, high] = [Math.min(a, b), Math.max(a, b)];
        const { radiusKm } = await loadPreset({ radiusKm: between(low, high) }, [], { seed });
        return radiusKm >= low && radiusKm <= high;
      }),
      { seed: 1, examples: [[5, 5, 1]] },
    );
  });

  it('draws colours on the line from one to the other', async () => {
    const soils = (await drawAll({ colors: { soil: between('#FF0040', '#00ff40') } })).map(({ colors }) => colors.soil);
    expect(distinct(soils).length).toBeGreaterThan(100);
    for (const soil of soils) {
      const [red, green, blue] = Buffer.from(soil.slice(1), 'hex');
      expect([red + green, blue]).toEqual([255, 0x40]);
    }
  });
});

describe('oneOf', () => {
  it('picks values, whole layers and parents, and what it picks may be drawn again', async () => {
    const presets = await drawAll({
      extends: oneOf('pelagia', { extends: oneOf('moon', 'astra'), peakHeightKm: 3 }),
      rings: oneOf(null, { gaps: oneOf(1, between(4, 5)) }),
    });
    expect(distinct(presets.map(({ radiusKm, peakHeightKm }) => `${radiusKm} ${peakHeightKm}`))).toEqual([
      '12000 9',
      '1740 3',
      '5600 3',
    ]);
    expect(distinct(presets.map(({ rings }) => rings?.gaps ?? 0))).toEqual([0, 1, 4, 5]);
  });

  it('deals every choice before it repeats one, in another order each time and for each key', async () => {
    const choices = oneOf(1, 2, 3, 4, 5);
    const presetOf = await openPreset({ radiusKm: choices, peakHeightKm: choices });
    const dealt = (first, key = 'radiusKm') => [0, 1, 2, 3, 4].map((step) => presetOf(first + step)[key]);
    const packs = [dealt(1), dealt(6), dealt(1001), dealt(1, 'peakHeightKm')];
    for (const pack of packs) expect(pack.toSorted()).toEqual([1, 2, 3, 4, 5]);
    expect(distinct(packs.map(String)).length).toBeGreaterThan(2);
    expect(distinct(SEEDS.map((seed) => presetOf(`word${seed}`).radiusKm))).toEqual([1, 2, 3, 4, 5]);
  });

  it('gives way to a later value, which may be drawn too', async () => {
    const parent = { ocean: { share: oneOf(0.1, 0.2), clarity: between(0, 0.1) } };
    const set = ['ocean.share=0.5', 'ocean.deepColor={"oneOf":["#000000","#ffffff"]}'];
    const [plain, changed] = [await drawAll(parent), await drawAll({ extends: parent }, set)];
    expect(distinct(changed.map(({ ocean }) => ocean.share + ocean.deepColor))).toEqual(['0.5#000000', '0.5#ffffff']);
    expect(changed.map(({ ocean }) => ocean.clarity)).toEqual(plain.map(({ ocean }) => ocean.clarity));
  });
});

it('leaves the other draws as they were when a drawn key is added, and keeps them apart', async () => {
  const drawn = { extends: oneOf('pelagia', 'garden'), ocean: { share: between(0, 1) } };
  const more = { radiusKm: between(1, 9), ...drawn, ocean: { clarity: between(0, 0.1), ...drawn.ocean } };
  const [before, after] = [await drawAll(drawn), await drawAll(more)];
  const kept = ({ ocean, worldCells }) => [ocean.share, worldCells];
  expect(after.map(kept)).toEqual(before.map(kept));
  const together = after.filter(({ ocean }) => ocean.share > 0.5 === ocean.clarity > 0.05);
  expect(Math.abs(together.length - 100)).toBeLessThan(25);
});

it.each([
  [{ ocean: { share: between(0.8, 0.3) } }, /:\d+: ocean\.share\.between is \[0\.8,0\.3\]; put the lower end first/],
  [{ ocean: { share: between(0.3, 1.0001) } }, /ocean\.share is drawn by between and may be 1\.0001; use a fraction/],
  [{ ocean: { share: oneOf(0.3, 70) } }, /ocean\.share is drawn by oneOf and may be 70; .* such as 0\.7/],
  [{ ocean: oneOf(null, { shore: 1 }) }, /unknown key ocean\.shore; did you mean ocean\.share/],
  [{ ocaen: { share: between(0, 1) } }, /unknown key ocaen; did you mean ocean/],
  [{ ocean: { share: between('0', 1) } }, /ocean\.share is drawn by between and may be "0"/],
  [{ ocean: { share: { between: [0.3] } } }, /ocean\.share\.between is \[0\.3\]; use a list of two ends/],
  [{ ocean: { share: oneOf() } }, /ocean\.share\.oneOf is \[\]; use a list of at least one/],
  [{ ocean: { oneOf: [{}], share: 1 } }, /ocean has share beside oneOf/],
  [{ ocean: { deepColor: between('#000000', 'red') } }, /ocean\.deepColor is drawn by between and may be "red"/],
  [{ clouds: { storms: between(1, 2.5) } }, /clouds\.storms is drawn by between and may be 2\.5; use a whole number/],
  [{ lod: { class: between('rocky', 'generic') } }, /lod\.class is one of .* between takes numbers or colours/],
  [{ foliage: { pine: { climates: oneOf(['boreal'], ['polar']) } } }, /foliage\.pine\.climates\.0 is drawn by oneOf/],
  [{ extends: oneOf('moon', 'mooon') }, /unknown preset "mooon"; did you mean moon/],
  [{ extends: oneOf('moon', { radiusKm: -1 }) }, /radiusKm is -1/],
  [{ extends: oneOf('moon', './dune.json') }, /extends makes a cycle/],
  [{ extends: between('moon', 'astra') }, /extends is .*"oneOf"/],
])('refuses %j, whatever the seed', async (preset, message) => {
  const file = join(scratch({ 'dune.json': JSON.stringify(preset, null, 2) }), 'dune.json');
  const error = await openPreset(file).catch((caught) => caught);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(/dune\.json:\d+: /);
  expect(error.message).toMatch(message);
});

it('names the seed whose draws do not go together', async () => {
  const presetOf = await openPreset({ extends: oneOf('moon', 'gas-giant'), craters: {} });
  expect(() => SEEDS.map(presetOf)).toThrow(/a giant has no ground.*\(with seed \d+\)/);
});

it('draws with seed 42 unless told, and with its own seed in a bake and in a batch', async () => {
  const preset = { relief: {}, radiusKm: between(100, 900) };
  const radiusOf = async (seed) => (await loadPreset(preset, [], { seed })).radiusKm;
  expect(await radiusOf(undefined)).toBe(await radiusOf('042'));
  expect(await radiusOf(7)).not.toBe(await radiusOf(42));

  const worlds = await listWorlds({ preset: [preset], seed: [7, 'moss'] });
  expect(worlds.map(({ request }) => request.preset.radiusKm)).toEqual([await radiusOf(7), await radiusOf('moss')]);
  const { folder } = await quickBake({ preset, seed: 7, size: 16, out: scratch(), without: ['meshes', 'preview'] });
  expect(JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).preset.radiusKm).toBe(await radiusOf(7));
});
