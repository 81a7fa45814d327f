import { describe, expect, it } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { makeField } from '../../src/modules/make-field.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { landOf, mean, most, samplePlanet } from './sample.js';

const at = evenDirections(4000);

async function worldAt(kelvins: number, ...set: string[]) {
  const settings = [
    `climate.meanTemperatureC=${(kelvins - 273.15).toFixed(2)}`,
    'clouds=null',
    'erosion=null',
    'gullies=null',
    ...set,
  ];
  const points = await samplePlanet(settings, { seed: 31, at });
  return { settings, points, land: landOf(points), sea: points.filter(({ elevation }) => elevation < -0.01) };
}

describe('far from the temperature of Earth', () => {
  it('methane at 94 K rains, runs and lies open, with no snow and no plants', async () => {
    const { points, land, sea } = await worldAt(94, 'ocean.liquid=methane');
    expect(mean(points, (point) => point.rainfall)).toBeGreaterThan(0.5);
    expect(mean(land, (point) => point.biome.water)).toBeGreaterThan(0);
    expect(mean(sea, (point) => point.seaIce)).toBeLessThan(0.01);
    expect(mean(land, (point) => point.snow)).toBeLessThan(0.08);
    expect(most(land, (point) => point.vegetation)).toBe(0);
    expect(mean(sea, (point) => point.temperatureC + 273.15)).toBeCloseTo(94, 0);
  });

  it('water at 40 K is frozen over, and the highest summit is above absolute zero', async () => {
    const { points, land, sea } = await worldAt(40, 'peakHeightKm=100');
    expect(mean(sea, (point) => point.seaIce)).toBeGreaterThan(0.99);
    expect(mean(land, (point) => point.snow)).toBeGreaterThan(0.8);
    expect(-most(points, (point) => -point.temperatureC)).toBeGreaterThan(-270);
  });

  it('land at 750 K is bare and dry, and the map of its temperature holds every value', async () => {
    const { settings, points, land } = await worldAt(750, 'ocean=null');
    expect(most(land, (point) => point.rainfall + point.snow + point.vegetation + (point.biome.water ?? 0))).toBe(0);
    const { temperatureC } = (await makeField(await loadPreset('pelagia', settings), 31, { detail: 'coarse' })).causes;
    expect(most(points, (point) => point.temperatureC)).toBeLessThan(temperatureC.max);
    expect(most(points, (point) => -point.temperatureC)).toBeLessThan(-temperatureC.min);
    expect(temperatureC.max - temperatureC.min).toBeLessThan(100);
  });
});
