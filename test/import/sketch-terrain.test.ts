/** The planet that a sketch gives. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { importTerrain } from '../../src/import/import-terrain.js';
import { groundOf, mean, towards } from '../features/ground.js';
import { scratch } from '../scratch.js';
import { PARTS, paintSketch, STYLES, svgOf, truthOf } from './sketches.js';

const PLANET = { extends: 'pelagia', worldCells: 192, clouds: null };
const WIDTH = 300;

async function planetFrom(options, causes = [], values = PLANET) {
  const imported = await importTerrain(options, await loadPreset(values));
  return groundOf(values, { imported, causes, seed: 77 });
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

test.each([
  ['the globe', undefined],
  ['a region', [150, 10, -170, 30]],
])('a sketch of %s keeps its land, ranges, forest, desert and ice', async (_, bounds) => {
  const sketch = await paintSketch(join(scratch(), 'map.png'), 12, STYLES.plain, 1000);
  const { read } = await planetFrom({ sketch, bounds }, ['rainfall', 'humidity', 'temperatureC']);
  const [west, south, east, north] = bounds ?? [-180, -90, -180, 90];
  const places = Object.fromEntries(PARTS.map((part) => [part, []]));
  for (const [pixel, code] of (await truthOf(12, STYLES.plain, WIDTH)).entries()) {
    const [across, down] = [(pixel % WIDTH) + 0.5, 2 * Math.floor(pixel / WIDTH) + 1].map((along) => along / WIDTH);
    places[PARTS[code]].push(towards([north + (south - north) * down, west + (east + 360 - west) * across]));
  }
  const at = (part, name = 'elevation') => read(places[part], name, 2e-4);

  const land = ['lowland', 'mountains', 'forest', 'desert'].flatMap((part) => at(part));
  expect(mean(land.map((elevation) => elevation > 0))).toBeGreaterThan(0.95);
  expect(mean(at('sea').map((elevation) => elevation <= 0))).toBeGreaterThan(0.95);

  const [peaks, plains] = [at('mountains'), at('lowland')];
  const usual = median(peaks);
  expect(usual).toBeGreaterThan(6 * median(plains));
  // A range has no flat top, and the seed's own ranges are gone.
  expect(Math.max(...peaks)).toBeGreaterThan(1.5 * usual);
  expect(mean(plains.map((elevation) => elevation > usual))).toBeLessThan(0.01);

  expect(median(at('desert', 'humidity'))).toBeLessThan(0.3);
  expect(median(at('lowland', 'humidity'))).toBeGreaterThan(0.45);
  expect(median(at('forest', 'rainfall'))).toBeGreaterThan(1.25 * median(at('lowland', 'rainfall')));
  expect(median(at('ice', 'temperatureC'))).toBeLessThan(-5);
});

test('a drawn circle gets a ragged coast, and a drawn river a real one', async () => {
  const sketch = join(scratch(), 'disc.png');
  const shapes = '<rect width="2000" height="1000" fill="#39d"/><circle cx="1000" cy="500" r="200" fill="#4a4"/>';
  await svgOf(`${shapes}<path d="M900,500H1210" stroke="#39d" stroke-width="8"/>`, 1000).toFile(sketch);
  const { read } = await planetFrom({ sketch }, ['rivers'], { ...PLANET, climate: null });

  const drawnCoast = Array.from({ length: 2000 }, (_, step) =>
    towards([36 * Math.sin(step / 318.3), 36 * Math.cos(step / 318.3)]),
  );
  const isLand = read(drawnCoast).map((elevation) => elevation > 0);
  expect(isLand.filter((side, step) => side !== isLand[step - 1]).length).toBeGreaterThan(30);
  const offset = (degrees) =>
    Array.from({ length: 400 }, (_, step) =>
      towards([degrees * Math.sin(step / 63.7), degrees * Math.cos(step / 63.7)]),
    );
  expect(read(offset(37)).some((elevation) => elevation > 0)).toBe(true);
  expect(read(offset(35)).some((elevation) => elevation <= 0)).toBe(true);

  // Across the island, more water runs within three degrees of the line than in any other such band.
  const widths = [-15, -9, 0, 9, 15].map((latitude) =>
    mean(
      [10, 15, 20, 25].flatMap((longitude) =>
        read(
          Array.from({ length: 3000 }, (_, step) => towards([latitude - 3 + step / 500, longitude])),
          'rivers',
          1e-4,
        ),
      ),
    ),
  );
  expect(widths[2]).toBe(Math.max(...widths));
});
