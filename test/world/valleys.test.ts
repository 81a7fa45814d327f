import { expect, test } from 'vitest';
import { Random } from '../../src/noise/random.js';
import { fillLakes } from '../../src/simulation/erosion/lakes.js';
import { cutValleys } from '../../src/simulation/erosion/stream-power.js';
import { buildDeltas } from '../../src/simulation/valleys/deltas.js';
import { COLUMNS, simulateHillside } from '../../src/simulation/valleys/hillside.js';
import { BYTES, storeNetwork, WORDS } from '../../src/simulation/valleys/network.js';
import { traceStreams } from '../../src/simulation/valleys/streams.js';
import { CORNER, cone, everywhere, grid, nodes } from './terrains.js';

/** A worn island on a corner of the cube, in a shallow sea. */
function island() {
  const uplift = cone(CORNER, 0.7, 0.02).map((height) => (height > 0 ? 0.3 * height : -0.005));
  const heights = uplift.slice();
  cutValleys(grid, heights, 4, { uplift, runoff: everywhere(1), strength: 1.3, creep: 0.3 });
  return { heights, streams: traceStreams(grid, heights, fillLakes(grid, heights, everywhere(1)), everywhere(1)) };
}

test("every reach of the library's hillside falls, and ends where another begins", () => {
  const reaches = simulateHillside().slice(COLUMNS);
  const key = (x, y) => `${((x + COLUMNS) % COLUMNS).toFixed(4)} ${y.toFixed(4)}`;
  const heads = new Map(reaches.map((reach) => [key(reach.headX, reach.headY), reach]));
  expect(reaches.filter(({ headBed, footBed }) => !(headBed > footBed))).toEqual([]);
  expect(
    reaches.filter(({ footX, footY, footBed }) => footY > 0 && heads.get(key(footX, footY))?.headBed !== footBed),
  ).toEqual([]);
});

test('a great river builds land, and shares its water among channels that all reach the sea', () => {
  const { heights, streams } = island();
  const [before, discharge] = [heights.slice(), streams.discharge.slice()];
  buildDeltas(grid, heights, streams, everywhere(0));
  const channels = nodes.filter((node) => streams.heads[node] !== node);
  expect(nodes.filter((node) => heights[node] > 0 && before[node] <= 0).length).toBeGreaterThan(3);
  expect(channels.filter((node) => heights[node] >= heights[streams.heads[node]])).toEqual([]);
  const apexes = new Set(channels.map((node) => streams.heads[node]).filter((node) => before[node] > 0));
  const flows = [
    [...apexes].map((node) => discharge[node]),
    channels.filter((node) => heights[node] <= 0).map((node) => streams.discharge[node]),
  ];
  const [entering, leaving] = flows.map((each) => each.reduce((sum, flow) => sum + flow));
  expect(flows[1].filter(Boolean).length).toBeGreaterThan(2 * apexes.size);
  expect(leaving / entering).toBeCloseTo(1, 3);
});

test("ice digs a range's valleys under the sea, and widens their floors", () => {
  const stored = (glacial) => {
    const { heights, streams } = island();
    const country = {
      steepness: everywhere(3),
      relief: everywhere(5),
      structure: everywhere(0),
      glacial: everywhere(glacial),
    };
    const { words, bytes } = storeNetwork(grid, streams, {
      heights,
      ...country,
      hasFjords: true,
      steepest: 47,
      random: new Random(1),
    }).network;
    const slots = Array.from({ length: words.values.length / WORDS }, (_, slot) => slot);
    return {
      ashore: slots.filter((slot) => words.values[WORDS * slot] + words.values[WORDS * slot + 1] > 0).length,
      floors: slots.reduce((sum, slot) => sum + bytes.values[BYTES * (slot + 1) - 2] ** 4, 0),
    };
  };
  const [rivers, glaciers] = [stored(0), stored(1)];
  expect(glaciers.ashore).toBeLessThan(0.97 * rivers.ashore);
  expect(glaciers.ashore).toBeGreaterThan(0.6 * rivers.ashore);
  expect(glaciers.floors).toBeGreaterThan(3 * rivers.floors);
});
