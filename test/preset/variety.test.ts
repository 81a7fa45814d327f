import { Color } from 'three';
import { expect, test } from 'vitest';
import { listPresets, openPreset } from '../../src/files/presets/load.js';
import { idleLayerWarnings } from '../../src/modules/idle-layers.js';
import { cloudTurn } from '../../src/shading/air/clouds.js';

const seedsFrom = (first, length) => Array.from({ length }, (_, index) => first + index);
const hslOf = (hex) => new Color(hex).getHSL({}, 'srgb');
const degreesApart = (a, b) => 360 * Math.abs(((hslOf(a).h - hslOf(b).h + 1.5) % 1) - 0.5);

test('every seed of every preset draws values that go together', async () => {
  for (const { name } of await listPresets()) {
    const presetOf = await openPreset(name);
    const seeds = [...seedsFrom(1000, name === 'any-world' ? 240 : 12), 'moss'];
    expect(seeds.map(presetOf).flatMap((preset) => idleLayerWarnings(preset))).toEqual([]);
  }
});

test('24 seeds of any-world hold every layer of every planet and moon, and no star', async () => {
  const layersOf = (presets) => new Set(presets.flatMap((preset) => Object.keys(preset).filter((key) => preset[key])));
  const wanted = layersOf((await listPresets()).filter(({ star }) => !star));
  // Some asteroids have no grooves.
  const drawn = layersOf(seedsFrom(241, 24).map(await openPreset('any-world')));
  expect([...drawn.add('grooves')].sort()).toEqual([...wanted].sort());
});

test("an alien world's woods take any hue, match its meadows and stand out from its sea", async () => {
  const worlds = seedsFrom(121, 60).map(await openPreset('alien-world'));
  expect(new Set(worlds.map(({ colors }) => Math.floor(6 * hslOf(colors.forest).h))).size).toBe(6);
  for (const { colors, ocean, foliage } of worlds) {
    expect(degreesApart(colors.forest, colors.grass)).toBeLessThan(75);
    const isLighter = hslOf(colors.forest).l > hslOf(ocean.deepColor).l + 0.1;
    expect(isLighter || degreesApart(colors.forest, ocean.deepColor) > 45).toBe(true);
    expect(foliage.broadleaf.groundTint).toBe(1);
  }
});

test('clouds drift the way that their world turns, and not at all on a locked one', () => {
  const sineFor = (spin) => Math.sign(cloudTurn({ preset: { climate: spin && { spin } } }, 100)[1]);
  expect([undefined, 'prograde', 'retrograde', 'locked'].map(sineFor)).toEqual([1, 1, -1, 0]);
});
