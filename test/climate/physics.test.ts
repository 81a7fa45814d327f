import { describe, expect, it } from 'vitest';
import { Globe } from '../../src/simulation/climate/globe.js';
import { Transport } from '../../src/simulation/climate/transport.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { CubeGrid } from '../../src/sphere/grid.js';
import { climateOf, continent, ocean, ridged } from './made-up-world.js';

const plain = climateOf(continent);
const PLACES = [-62, -41, -23, -8, 5, 19, 34, 55].flatMap((north) =>
  [-150, -40, -12, 9, 38].map((east) => [north, east]),
);

describe.each(['coarse', 'full'] as const)('at %s detail', (detail) => {
  const { at } = climateOf(continent, { detail });

  it('gives a ridge across the wind a wet face and a dry lee', () => {
    const [west, east] = [-30, 30].map((longitude) => climateOf(ridged(longitude), { detail }));
    // Westerlies at 50°, and trades at 12°.
    expect(west.at('rainfall', 50, -34)).toBeGreaterThan(2 * west.at('rainfall', 50, -22));
    expect(west.at('rainfall', 50, -22)).toBeLessThan(0.6 * at('rainfall', 50, -22));
    expect(east.at('rainfall', 12, 34)).toBeGreaterThan(2 * east.at('rainfall', 12, 22));
    expect(east.at('rainfall', 12, 22)).toBeLessThan(0.8 * at('rainfall', 12, 22));
  });

  it('swings most in the interior and least at sea', () => {
    const swing = (longitude: number) => at('summerRise', 50, longitude) + at('winterFall', 50, longitude);
    expect(swing(0)).toBeGreaterThan(swing(-44) + 8);
    expect(swing(-44)).toBeGreaterThan(swing(-120));
  });

  it('has a wet equator, dry subtropics and rain again beyond them', () => {
    expect(at('rainfall', 0, 20)).toBeGreaterThan(1.5);
    expect(at('rainfall', 25, -25)).toBeLessThan(0.25);
    expect(at('rainfall', 52, -40)).toBeGreaterThan(0.6);
    expect(at('runoff', 25, -25)).toBeLessThan(0.08);
    expect(at('runoff', 0, 20)).toBeGreaterThan(1.5);
  });

  it('shows no pinch at a pole', () => {
    const around = [0, 60, 120, 180, 240, 300].map((longitude) => at('temperature', 89.5, longitude));
    expect(Math.max(...around) - Math.min(...around)).toBeLessThan(0.4);
  });
});

describe('a plain continent', () => {
  const { at } = plain;

  it('has trades from the east and westerlies beyond them', () => {
    // At longitude 180, east is -x.
    for (const sign of [1, -1]) {
      expect(at('windX', sign * 15, 180)).toBeGreaterThan(2);
      expect(at('windX', sign * 50, 180)).toBeLessThan(-2);
    }
  });

  it('has a warm poleward current off its eastern coast and a cold one off its western', () => {
    expect(at('currentY', 30, 51)).toBeGreaterThan(0.05);
    expect(at('currentY', -30, 51)).toBeLessThan(-0.05);
    expect(at('currentY', 30, -60)).toBeLessThan(0);
    expect(at('temperature', 27, 54)).toBeGreaterThan(at('temperature', 27, -54) + 2);
    expect(at('rainfall', 27, 41)).toBeGreaterThan(3 * at('rainfall', 27, -41));
  });

  it('has calms on the equator', () => {
    expect(at('windX', 0, 180)).toBeLessThan(0.6 * at('windX', 15, 180));
  });

  it('is hotter in its desert than where it rains at that latitude', () => {
    expect(at('temperature', 20, -15)).toBeGreaterThan(at('temperature', 20, 28) + 1);
  });

  it('has summer rain in the tropics and winter rain on its subtropical western coast', () => {
    expect(at('juneRain', 13, 0)).toBeGreaterThan(4 * at('decemberRain', 13, 0));
    expect(at('decemberRain', 38, -43)).toBeGreaterThan(1.5 * at('juneRain', 38, -43));
  });
});

it('a range in the subtropics brings rain to the plains far to its east', () => {
  expect(climateOf(ridged(-10)).at('rainfall', 25, 8)).toBeGreaterThan(1.5 * plain.at('rainfall', 25, 8));
});

it('is the same climate when the terrain is flipped or turned', () => {
  const lopsided = (latitude: number, longitude: number) => (latitude > -15 ? ridged(-20)(latitude, longitude) : -0.4);
  const upright = climateOf(lopsided);
  const flipped = climateOf((latitude, longitude) => lopsided(-latitude, longitude));
  const turned = climateOf((latitude, longitude) => lopsided(latitude, longitude - 90));
  for (const [north, east] of PLACES) {
    for (const [name, within] of [['temperature', 0.3] as const, ['rainfall', 0.06] as const]) {
      expect(Math.abs(flipped.at(name, -north, east) - upright.at(name, north, east))).toBeLessThan(within);
      expect(Math.abs(turned.at(name, north, east + 90) - upright.at(name, north, east))).toBeLessThan(within);
    }
  }
});

it('is much the same climate at either detail', () => {
  const full = climateOf(continent, { detail: 'full' });
  for (const [north, east] of PLACES) {
    expect(Math.abs(full.at('temperature', north, east) - plain.at('temperature', north, east))).toBeLessThan(2);
    expect(Math.abs(Math.log(full.at('rainfall', north, east) / plain.at('rainfall', north, east)))).toBeLessThan(0.5);
  }
});

describe('the knobs', () => {
  it.each([-10, 15, 32])('meanTemperatureC of %d is the mean', (meanTemperatureC) => {
    const { cells, valueByNode } = climateOf(continent, { meanTemperatureC }).fields.temperature;
    const [grid, directions] = [new CubeGrid(cells), evenDirections(5000)];
    let total = 0;
    for (let at = 0; at < directions.length; at += 3) {
      total += grid.sample(valueByNode, directions[at], directions[at + 1], directions[at + 2]);
    }
    expect(total / 5000).toBeCloseTo(meanTemperatureC, 0);
  });

  it('rainfall scales the rain', () => {
    expect(climateOf(continent, { rainfall: 2 }).at('rainfall', 45, 0)).toBeCloseTo(2 * plain.at('rainfall', 45, 0));
  });

  it('tiltDeg makes the seasons, and at 90 warms the poles more than the equator', () => {
    const [upright, leaning, toppled] = [0, 40, 90].map((tiltDeg) => climateOf(continent, { tiltDeg }));
    expect(upright.at('summerRise', 50, 0)).toBeCloseTo(0);
    expect(leaning.at('summerRise', 50, 0)).toBeGreaterThan(1.3 * plain.at('summerRise', 50, 0));
    expect(toppled.at('temperature', 85, 180)).toBeGreaterThan(toppled.at('temperature', 0, 180));
  });

  it('a world with no ocean has no rain', () => {
    expect(climateOf(continent, { hasOcean: false }).at('rainfall', 0, 0)).toBeLessThan(0.05);
  });
});

it.each([
  ['all ocean', ocean, {}],
  ['all land', () => 0.5, {}],
  ['no tilt', continent, { tiltDeg: 0 }],
  ['a toppled, scorched world', continent, { tiltDeg: 90, meanTemperatureC: 60, rainfall: 10 }],
  ['a frozen world', continent, { meanTemperatureC: -60 }],
  ['no rain', continent, { rainfall: 0 }],
  ['the highest peaks', ridged(0), { peakHeightKm: 100 }],
])('stays finite with %s', (_, shape, changes) => {
  const { fields } = climateOf(shape, changes);
  for (const { valueByNode } of Object.values(fields)) expect(valueByNode.every(Number.isFinite)).toBe(true);
  expect(fields.runoff.valueByNode.every((runoff) => runoff > 0 && runoff < 4.1)).toBe(true);
  expect(fields.windX.valueByNode.every((speed) => Math.abs(speed) < 40)).toBe(true);
});

it('carries a source downwind as the exact solution does', () => {
  const globe = new Globe(48);
  const transport = new Transport(globe);
  const [speed, mixing, loss] = [4, 0.2, 6];
  transport.setFlow({ east: globe.field().fill(speed), north: globe.field() }, globe.field().fill(mixing));
  const supply = globe.field().map((_, cell) => Number(cell % globe.columns === 0));
  const equator = transport.solve(globe.field().fill(loss), supply, globe.field()).subarray(24 * globe.columns);
  const decay = (Math.sqrt(speed * speed + 4 * mixing * loss) - speed) / (2 * mixing);
  expect(equator[12] / equator[2]).toBeCloseTo(Math.exp(-decay * 10 * globe.step), 1);
});
