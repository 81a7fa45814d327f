import { describe, expect, it } from 'vitest';
import { climateOf, continent, ocean, ridged } from './made-up-world.js';

/** At longitude 0, east is +x. */
const eastward = ({ at }, latitude: number): number => at('windX', latitude, 0);
const LATITUDES = Array.from({ length: 40 }, (_, step) => 2 * step + 1);

describe('a retrograde spin', () => {
  it('reverses the trades, the gyres and the rain shadows', () => {
    const { at } = climateOf(ridged(30), { spin: 'retrograde' });
    // At longitude 180, east is -x.
    expect(at('windX', 15, 180)).toBeLessThan(-2);
    expect(at('windX', 50, 180)).toBeGreaterThan(2);
    expect(at('currentY', 30, -51)).toBeGreaterThan(0.05);
    expect(at('rainfall', 50, 34)).toBeGreaterThan(2 * at('rainfall', 50, 22));
  });
});

describe('the length of the day', () => {
  const [fast, usual, slow] = [6, 24, 96].map((dayHours) => climateOf(ocean, { dayHours, tiltDeg: 0 }));

  it('moves the end of the trades and the dry belt', () => {
    const tradesEnd = (climate) => LATITUDES.find((latitude) => eastward(climate, latitude) > 0);
    expect(tradesEnd(fast)).toBeLessThan(tradesEnd(usual) - 12);
    expect(tradesEnd(slow)).toBeGreaterThan(tradesEnd(usual) + 20);
    expect(fast.at('rainfall', 13, 0)).toBeLessThan(0.6 * usual.at('rainfall', 13, 0));
    expect(slow.at('rainfall', 25, 0)).toBeGreaterThan(2 * usual.at('rainfall', 25, 0));
  });

  it('multiplies the belts when it is short, and weakens them when it is long', () => {
    const reversals = (climate) =>
      LATITUDES.filter((latitude) => eastward(climate, latitude) * eastward(climate, latitude - 2) < 0).length;
    expect(reversals(fast)).toBeGreaterThan(reversals(usual) + 1);
    const strongest = (climate) => Math.max(...LATITUDES.map((latitude) => Math.abs(eastward(climate, latitude))));
    expect(strongest(slow)).toBeLessThan(0.6 * strongest(usual));
  });
});

it('a locked ocean is warm and rainy at noon, draws its low winds there, and carries its heat east', () => {
  const { at } = climateOf(ocean, { spin: 'locked', meanTemperatureC: -30 });
  expect(at('temperature', 0, 0)).toBeGreaterThan(at('temperature', 0, 180) + 40);
  expect(at('rainfall', 0, 0)).toBeGreaterThan(10 * at('rainfall', 0, 120));
  expect(at('windY', 45, 0)).toBeLessThan(-1);
  expect(at('temperature', 0, 45)).toBeGreaterThan(at('temperature', 0, -45) + 8);
  expect(at('temperature', 0, 45)).toBeGreaterThan(at('temperature', 45, 0) + 8);
});

it.each([
  { spin: 'locked', dayHours: 2, meanTemperatureC: 476.85 },
  { spin: 'locked', dayHours: 1e4, meanTemperatureC: -233.15 },
  { spin: 'retrograde', dayHours: 2, tiltDeg: 90, meanTemperatureC: 476.85, freezingC: -182.5 },
  { dayHours: 1e4, tiltDeg: 90, meanTemperatureC: -233.15 },
] as const)('stays finite with %j', (changes) => {
  const { fields } = climateOf(continent, changes);
  for (const { valueByNode } of Object.values(fields)) expect(valueByNode.every(Number.isFinite)).toBe(true);
});
