import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { geoEqualEarth, geoEquirectangular, geoMercator, geoOrthographic } from 'd3-geo';
import { geoRobinson } from 'd3-geo-projection';
import { beforeAll, expect, test } from 'vitest';
import { unpackRivers } from '../../src/format/rivers.js';
import { exportWorld, loadSampler } from '../../src/index.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { WORLDS } from '../format-1/stored.js';
import { copyWorld, smallPelagia } from '../worlds.js';
import { imageOf, pixelOf, suiteFolder } from './read.js';

const out = suiteFolder();
const PROJECTIONS = {
  robinson: geoRobinson,
  'equal-earth': geoEqualEarth,
  mercator: geoMercator,
  orthographic: geoOrthographic,
  equirectangular: geoEquirectangular,
};
let [world, sampler, places] = [];

beforeAll(async () => {
  world = (await smallPelagia()).folder;
  sampler = await loadSampler(world);
  const directions = evenDirections(1500);
  places = Array.from({ length: 1500 }, (_, at) =>
    sampler.sample([...directions.subarray(3 * at, 3 * at + 3)], { footprintKm: 150 }),
  );
});

/** With a function that gives the colour at a place, by what `export.json` says. Nothing, for a place off the map. */
async function atlasOf(options) {
  const report = await exportWorld({ world, out, format: 'atlas', size: 512, threads: 1, ...options });
  const { file, projection, latitudeDeg, longitudeDeg, scale, translate } = report.atlas;
  const isGlobe = projection === 'orthographic';
  const project = PROJECTIONS[projection]()
    .rotate([-longitudeDeg, isGlobe ? -latitudeDeg : 0])
    .scale(scale)
    .translate(translate);
  const [image, centre] = [imageOf(report, file), sampler.sample(report.atlas).direction];
  const colorAt = (place) => {
    const facing = place.direction.reduce((sum, part, axis) => sum + part * centre[axis], 0);
    if (isGlobe ? facing < 0.3 : Math.abs(place.latitudeDeg) > 70) return undefined;
    return pixelOf(image, ...project([place.longitudeDeg, place.latitudeDeg]).map(Math.floor));
  };
  return { ...report, image, colorAt };
}

const shareThat = (list, holds) => list.filter(holds).length / list.length;
const bytesOf = (hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
const nearestKey = (legend, color) =>
  legend
    .map((key) => [Math.hypot(...bytesOf(key.color).map((level, axis) => level - color[axis])), key.label])
    .sort(([a], [b]) => a - b)[0][1];

test.each(Object.keys(PROJECTIONS))('%s has land and sea where d3 projects them', async (projection) => {
  const { image, colorAt } = await atlasOf({ projection, theme: 'relief', at: [25, 140] });
  const shown = places.filter(colorAt);
  const isBlue = ([red, green, blue]) => blue > green && green > red;
  expect([image.width, shown.length > 400]).toEqual([512, true]);
  expect(shareThat(shown, (place) => isBlue(colorAt(place)) === place.elevation < 0)).toBeGreaterThan(0.95);
  expect(pixelOf(image, 0, 0)).toEqual(pixelOf(image, 511, image.height - 1));
});

test('climates and plates have the colours that their legends give them', async () => {
  const land = places.filter(
    ({ elevation, latitudeDeg }) => elevation > 0.005 && elevation < 0.1 && Math.abs(latitudeDeg) < 70,
  );
  const [climate, plates] = [await atlasOf({ theme: 'climate', size: 800 }), await atlasOf({ theme: 'plates' })];
  const keyAt = ({ atlas, colorAt }, place) => nearestKey(atlas.legend, colorAt(place));
  expect(shareThat(land, (place) => keyAt(climate, place).startsWith(place.climate.koppen))).toBeGreaterThan(0.75);
  expect(shareThat(land, (place) => keyAt(plates, place).replace(' ', '') === place.causes.plates)).toBeGreaterThan(
    0.7,
  );
  expect(climate.atlas.legend.map(({ label }) => label)).toEqual(
    expect.arrayContaining(['BWh hot desert', 'coast', 'river']),
  );
});

test('biomes that look alike share a key of the natural legend', async () => {
  const { legend } = (await atlasOf({ size: 256 })).atlas;
  const areas = legend.filter(({ label }) => !['coast', 'river'].includes(label));
  const gaps = areas.flatMap((one, index) =>
    areas
      .slice(index + 1)
      .map(({ color }) => Math.hypot(...bytesOf(color).map((level, axis) => level - bytesOf(one.color)[axis]))),
  );
  expect(Math.min(...gaps)).toBeGreaterThan(20);
  expect(areas.flatMap(({ label }) => label.split(', '))).toEqual(
    expect.arrayContaining(['tropical', 'temperate', 'boreal', 'desert', 'water']),
  );
});

test('the greatest river is drawn where it runs', async () => {
  const courses = unpackRivers(Uint8Array.from(readFileSync(join(world, sampler.manifest.geography.rivers))).buffer);
  const [{ points }] = courses.sort((a, b) => b.points.at(-1) - a.points.at(-1));
  const line = Array.from({ length: points.length / 4 }, (_, at) =>
    sampler.sample([...points.subarray(4 * at, 4 * at + 3)]),
  );
  const lower = line.slice(line.length >> 1).filter(({ elevation, causes }) => elevation > 0.001 && causes.lakes === 0);
  const { colorAt } = await atlasOf({
    projection: 'orthographic',
    theme: 'relief',
    size: 860,
    at: [lower[0].latitudeDeg, lower[0].longitudeDeg],
  });
  expect(shareThat(lower.map(colorAt), ([red, , blue]) => blue > red + 60)).toBeGreaterThan(0.8);
});

test("markup in a preset's name and in a legend is set as text", async () => {
  const copy = await copyWorld(smallPelagia(), join(out, 'named'));
  const manifest = JSON.parse(readFileSync(join(copy, 'manifest.json'), 'utf8'));
  const markup = '<span background="#ff00ff">&x</span>';
  manifest.preset.name = markup;
  manifest.field.causes.koppen.classes = manifest.field.causes.koppen.classes.map((name) =>
    name === 'BWh' ? markup : name,
  );
  writeFileSync(join(copy, 'manifest.json'), JSON.stringify(manifest));
  const { image, atlas } = await atlasOf({ world: copy, theme: 'climate' });
  expect(atlas.legend.map(({ label }) => label)).toContain(markup);
  // The title's rows, under the map.
  const top = Math.ceil(2 * atlas.translate[1]);
  const title = Array.from({ length: 512 * 16 }, (_, at) => pixelOf(image, at % 512, top + (at >> 9)));
  expect(title.filter(([red, green]) => red > green + 100)).toEqual([]);
  expect(title.filter(([red], at) => red < 128 && at % 512 > 250).length).toBeGreaterThan(20);
});

test('worlds of the first release have an atlas, a giant too', async () => {
  const legendOf = async (name, theme) => (await atlasOf({ world: join(WORLDS, name), theme, size: 256 })).atlas.legend;
  expect(await legendOf('tiny', 'climate')).toContainEqual({ color: '#e8963a', label: 'desert' });
  expect(await legendOf('ringed', 'natural')).toEqual([]);
});

test.each([
  [{ projection: 'mercater' }, /--projection cannot be "mercater".*mercator/],
  [{ theme: 'plates', world: join(WORLDS, 'ringed') }, /has no plates for --theme plates/],
  [{ size: 16385 }, /--size is 16385.* 256 to 16384/],
  [{ format: 'equirect', theme: 'relief' }, /--theme does nothing for equirect/],
  [{ format: 'geojson' }, /--size does nothing for geojson/],
  [{ layers: ['clouds'] }, /--layers does nothing for atlas/],
])('%j is refused', async (options, message) => {
  await expect(atlasOf(options)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});
