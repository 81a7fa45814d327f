import { beforeAll, describe, expect, test } from 'vitest';
import { landOf, mean, most, samplePlanet } from './sample.js';

describe('Pelagia', () => {
  let points = [];
  beforeAll(async () => {
    points = await samplePlanet();
  });

  test('has nine biomes and water, which all occur and sum to 1', () => {
    const names = ['tropical', 'temperate', 'boreal', 'desert', 'tundra', 'ice', 'rock', 'snow', 'beach', 'water'];
    expect(Object.keys(points[0].biome)).toEqual(names);
    // A beach is a small part of a texel. cover.test.ts walks up some.
    for (const name of names.filter((name) => name !== 'beach'))
      expect(
        most(points, ({ biome }) => biome[name]),
        name,
      ).toBeGreaterThan(0.15);
    expect(most(points, ({ biome }) => Math.abs(mean(Object.values(biome), (w) => w) * 10 - 1))).toBeLessThan(1e-5);
    expect(most(points, ({ biome }) => -Math.min(...Object.values(biome)))).toBeLessThan(1e-6);
  });

  test('keeps its summits under the top of the air, its plains flat and its slopes believable', () => {
    const land = landOf(points);
    expect(most(land, ({ elevation }) => elevation * 216)).toBeLessThan(200);
    expect(most(land, ({ elevation }) => elevation)).toBeGreaterThan(0.35);
    expect(mean(land, ({ slope }) => slope < 0.05)).toBeGreaterThan(0.5);
    expect(mean(land, ({ slope }) => slope > 0.84)).toBeLessThan(0.005);
  });

  test('has a sea that darkens with depth, and wet ground smoother than dry', () => {
    const open = points.filter(({ biome }) => biome.water > 0.999);
    const between = (low, high) => open.filter(({ depth }) => depth > low && depth <= high);
    const [shallow, middle, deep] = [between(0, 0.03), between(0.03, 0.2), between(0.2, 1)].map((some) =>
      mean(some, ({ green }) => green),
    );
    expect(shallow).toBeGreaterThan(middle);
    expect(middle).toBeGreaterThan(deep);
    const roughnessWhere = (keep) => mean(landOf(points).filter(keep), ({ roughness }) => roughness);
    expect(roughnessWhere((p) => p.wetness > 0.5)).toBeLessThan(roughnessWhere((p) => p.wetness === 0) - 0.05);
  });

  test('has snow on the crests of its high ranges, with bare ground between them', () => {
    const high = landOf(points).filter(({ altitude, latitude }) => altitude > 0.5 && Math.abs(latitude) < 50);
    const snowWhere = (keep) => mean(high.filter(keep), ({ biome }) => biome.snow);
    expect(snowWhere(() => true)).toBeGreaterThan(0.05);
    expect(snowWhere(() => true)).toBeLessThan(0.6);
    expect(snowWhere(({ exposure }) => exposure > 0.3)).toBeGreaterThan(2 * snowWhere(({ exposure }) => exposure < 0));
    expect(mean(high, ({ vegetation }) => vegetation)).toBeLessThan(0.25);
  });

  test('keeps desert sand to dry climates and beach sand to the shore', () => {
    expect(most(landOf(points), (p) => (p.desertSand > 0.5 ? p.humidity : -1))).toBeLessThan(0.5);
    expect(most(landOf(points), (p) => p.desertSand)).toBeGreaterThan(0.5);
    expect(most(points, (p) => (p.biome.beach > 0 ? Math.abs(p.elevation) : 0))).toBeLessThan(0.005);
  });
});

test.each([0.3, 0.68, 0.9])('the sea covers a share of %d when asked to', async (share) => {
  const points = await samplePlanet([`ocean.share=${share}`], { seed: 11 });
  expect(Math.abs(mean(points, ({ elevation }) => elevation <= 0) - share)).toBeLessThan(0.01);
});

test('the polar cap is snow down to the water, with no beach or sand, whatever the climate says', async () => {
  const set = ['climate.model=noise', 'climate.latitudeWeight=0', 'climate.polarLatitude=40', 'climate.polarBlend=4'];
  const points = await samplePlanet([...set, 'radiusKm=20', 'atmosphere=null'], { size: 8192 });
  const inside = points.filter(({ latitude }) => Math.abs(latitude) >= 40);
  expect(most(inside, (p) => p.biome.beach + p.beachSand + p.desertSand + p.biome.desert)).toBeLessThan(1e-6);
  expect(most(landOf(inside), ({ snow }) => 1 - snow)).toBeLessThan(1e-6);
  expect(most(points, ({ biome }) => biome.beach)).toBeGreaterThan(0.5);
  expect(most(points, (p) => (Math.abs(p.latitude) < 25 ? p.polarCap : 0))).toBe(0);
});

test('latitudeWeight 1 gives clean bands, less 0.32 at the peak', async () => {
  const points = await samplePlanet(['climate.model=noise', 'climate.latitudeWeight=1']);
  const expected = ({ latitude, altitude }) => Math.max(0, 1 - (Math.abs(latitude) / 90) ** 1.35 - 0.32 * altitude);
  expect(most(points, (p) => Math.abs(p.temperature - expected(p)))).toBeLessThan(1e-3);
});

test('a small biomeBlend gives purer biomes than a large one', async () => {
  const purity = async (blend) => {
    const land = landOf(await samplePlanet(['climate.model=noise', `climate.biomeBlend=${blend}`]));
    return mean(land, ({ biome }) => Math.max(...Object.values(biome)));
  };
  expect(await purity(0.12)).toBeGreaterThan((await purity(0.5)) + 0.1);
});

test('with the climate off, only height and slope choose between beach, grass, rock and snow', async () => {
  const land = landOf(await samplePlanet(['climate.model=off']));
  expect(most(land, ({ biome }) => biome.desert + biome.tundra + biome.boreal + biome.ice)).toBeLessThan(1e-6);
  expect(most(land, (p) => (p.altitude < 0.3 ? p.snow : 0))).toBe(0);
  expect(most(land, ({ biome }) => biome.rock)).toBeGreaterThan(0.5);
});

test('one seed gives one map at any radius, but for its streams, whose springs and banks have true sizes', async () => {
  const [small, large] = await Promise.all(
    [6, 60].map((radius) => samplePlanet([`radiusKm=${radius}`, 'atmosphere=null', 'rivers=null'])),
  );
  expect(small.map(({ elevation, red }) => elevation + red)).toEqual(
    large.map(({ elevation, red }) => elevation + red),
  );
});
