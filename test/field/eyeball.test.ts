import { describe, expect, it } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { sampleLinear } from '../../src/graph/grid.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { makeField } from '../../src/modules/make-field.js';
import { forecast } from '../../src/modules/skies/clouds/weather.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { compileScene, groundOf } from '../../src/sampling/pictures/field-scene.js';
import { bestSide, scoutLand } from '../../src/sampling/pictures/scout.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { mean, most } from './sample.js';

const DIRECTIONS = evenDirections(6000);

function samplerOf(outputs) {
  const kernel = new Kernel(compileKernel(outputs));
  return (footprint: number, at = DIRECTIONS) => {
    const planes = Object.entries(evaluateAt(kernel, at, footprint));
    return Array.from({ length: at.length / 3 }, (_, index) => ({
      x: at[3 * index],
      y: at[3 * index + 1],
      z: at[3 * index + 2],
      ...Object.fromEntries(planes.map(([name, plane]) => [name, plane[index]])),
    }));
  };
}

describe.each([61, 62])('eyeball-world, seed %i', async (seed) => {
  const preset = await loadPreset('eyeball-world', ['erosion=null', 'gullies=null', 'rivers=null'], { seed });
  const field = await makeField(preset, seed, { detail: 'coarse' });
  const { ground, causes } = field;
  const names = ['temperatureC', 'seaIce', 'vegetation', 'polarCap', 'clouds'];
  const values = Object.fromEntries(names.map((name) => [name, causes[name].value]));
  const sample = samplerOf({ ...values, elevation: ground.elevation, surface: ground.surface });
  const points = sample(0.002);
  const sea = points.filter(({ elevation }) => elevation < 0);
  const [noon, night] = [({ z }) => z > 0.95, ({ z }) => z < 0];

  it('is coldest on its night side, where the sea is frozen, nothing grows and the cap lies', () => {
    expect(sea.reduce((a, b) => (a.temperatureC < b.temperatureC ? a : b)).z).toBeLessThan(0);
    expect(mean(sea.filter(night), ({ seaIce }) => seaIce)).toBeGreaterThan(0.98);
    expect(most(points.filter(night), ({ vegetation }) => vegetation)).toBe(0);
    expect(most(points, ({ polarCap, z }) => (polarCap > 0 ? z : -1))).toBeLessThan(-0.5);
  });

  it('has open sea at noon, under a storm that does not hide it', () => {
    expect(mean(sea.filter(noon), ({ seaIce }) => seaIce)).toBeLessThan(0.05);
    const cloud = (where) => mean(points.filter(where), ({ clouds }) => clouds);
    expect(cloud(noon)).toBeGreaterThan(0.3);
    expect(cloud(night)).toBeLessThan(0.1);
    expect(cloud(({ z }) => z > 0.8)).toBeLessThan(0.45);
  });

  it('shows its eye as its best side', () => {
    const { latitudeDeg, longitudeDeg } = bestSide(scoutLand(groundOf(compileScene(field, preset, null))));
    expect(latitudeDeg).toBe(0);
    expect(Math.abs(longitudeDeg - 5)).toBeLessThanOrEqual(5);
  });

  it('has ice that stands above the water only from close by, and covers about as much from there', () => {
    const close = sample(1e-6).filter(({ elevation }) => elevation < 0);
    const highestM = most(close, ({ surface }) => surface) * preset.terrainAmplitude * preset.radiusKm * 1000;
    expect(highestM).toBeGreaterThan(2);
    expect(highestM).toBeLessThan(15);
    expect(most(sea, ({ surface }) => surface)).toBe(0);
    expect(Math.abs(mean(close, ({ seaIce }) => seaIce) - mean(sea, ({ seaIce }) => seaIce))).toBeLessThan(0.03);
  });
});

it('a retrograde spin mirrors the storms', async () => {
  const { clouds } = await loadPreset('pelagia');
  const [usual, retrograde] = (['prograde', 'retrograde'] as const).map((spin) => {
    const { cloudSheets } = forecast({}, new Random(4), clouds, 24, { spin, dayHours: 24 });
    return samplerOf({ sheets: sampleLinear(cloudSheets, inputPlace().direction) });
  });
  const turned = retrograde(0.01);
  const gapTo = (others) => mean([...others.keys()], (index) => Math.abs(others[index].sheets - turned[index].sheets));
  const mirrored = DIRECTIONS.map((part, index) => (index % 3 ? part : -part));
  // The eddies and the damp patches are not mirrored.
  expect(gapTo(usual(0.01, mirrored))).toBeLessThan(gapTo(usual(0.01)));
});
