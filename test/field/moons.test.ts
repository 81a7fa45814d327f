/** What makes a sulfur moon and a dwarf planet what they are. */
import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { float } from '../../src/graph/scalar.js';
import { placeBlocks } from '../../src/modules/landforms/block-mountains/blocks.js';
import { inlandOf, outlineOf } from '../../src/modules/landforms/ice-sheet/outline.js';
import { placePits } from '../../src/modules/landforms/paterae/vents.js';
import { placePlumes } from '../../src/modules/landforms/plumes.js';
import { makeField } from '../../src/modules/make-field.js';
import { distanceBetween, stepFrom, visitSites } from '../../src/modules/patterns/sites.js';
import { BUILT_IN } from '../../src/modules/recipe.js';
import { inputPlace } from '../../src/noise/place.js';
import { Random } from '../../src/noise/random.js';
import { blankWorld } from '../../src/simulation/world.js';
import { footprintOf } from '../../src/sphere/cube.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { bodyIn, mean, most } from './sample.js';

const triples = (flat) => Array.from({ length: flat.length / 3 }, (_, i) => [...flat.slice(3 * i, 3 * i + 3)]);
const EVERYWHERE = triples(evenDirections(8000));
const ringAbout = (centre, angle, count = 24) =>
  Array.from({ length: count }, (_, i) => stepFrom(centre, (2 * Math.PI * i) / count, angle));

async function open(name, seed, causes, set = []) {
  const preset = await loadPreset(name, set, { seed });
  const field = await makeField(preset, seed, { detail: 'coarse' });
  const { x: red, y: green, z: blue } = field.albedo;
  const outputs = {
    km: field.ground.elevation.mul(preset.terrainAmplitude * preset.radiusKm),
    brightness: red.add(green).add(blue).div(3),
    redness: red.sub(green),
    glow: field.emission?.light.x ?? float(0),
    ...Object.fromEntries(causes.map((cause) => [cause, field.causes[cause].value])),
  };
  const kernel = new Kernel(compileKernel(outputs));
  const sample = (places, footprint = footprintOf(2048)) => {
    const planes = Object.entries(evaluateAt(kernel, Float32Array.from(places.flat()), footprint));
    return places.map((place, i) => ({ place, ...Object.fromEntries(planes.map(([key, plane]) => [key, plane[i]])) }));
  };
  return { preset, sample, all: sample(EVERYWHERE), body: bodyIn({ ...blankWorld(preset), seed }) };
}

const once = (make) => {
  let made: unknown;
  return () => (made ??= make());
};

test('a sample meets just the sites that reach it', () => {
  const random = new Random(3);
  const sites = Array.from({ length: 150 }, () => ({ centre: random.direction(), reach: random.between(0.01, 0.4) }));
  const { count } = visitSites(inputPlace(), sites, { count: float(0) }, (met) => ({ count: met.count.add(1) }));
  const places = [...triples(evenDirections(1500)), [0, 1, 0], [-1, 0, 0]];
  const counts = evaluateAt(new Kernel(compileKernel({ count })), Float32Array.from(places.flat()), 0).count;
  const reaching = (place) => sites.filter(({ centre, reach }) => distanceBetween(centre, place) < reach).length;
  expect(places.filter((place, i) => counts[i] !== reaching(place))).toEqual([]);
});

describe('the sulfur moon', () => {
  const moon = once(() => open('sulfur-moon', 101, ['paterae', 'plumes', 'blockMountains']));

  test('has hundreds of pits that are low and dark, and some glow', async () => {
    const { preset, body, sample, all } = await moon();
    const pits = placePits(body, preset.paterae);
    expect(pits.length).toBeGreaterThan(400);
    const seen = pits.slice(0, 100).map(({ centre, radius }) => ({
      floor: sample(ringAbout(centre, 0.45 * radius)).filter(({ paterae }) => paterae > 0.9),
      plain: sample(ringAbout(centre, 1.6 * radius)),
    }));
    const against = (of) => seen.map(({ floor, plain }) => mean(floor, of) - mean(plain, of));
    expect(
      mean(
        against(({ km }) => km),
        (km) => km < -0.4,
      ),
    ).toBeGreaterThan(0.8);
    expect(
      mean(
        against(({ brightness }) => brightness),
        (paler) => paler < -0.1,
      ),
    ).toBeGreaterThan(0.65);
    const glowing = mean(seen, ({ floor }) => most(floor, ({ glow }) => glow) > 0.01);
    expect(glowing).toBeGreaterThan(0.08);
    expect(glowing).toBeLessThan(0.5);
    expect(all.filter(({ glow, paterae }) => glow > 0 && paterae === 0)).toEqual([]);
  });

  test('has a red ring about a vent', async () => {
    const { preset, body, sample } = await moon();
    const [{ centre, radius }] = placePlumes(body, preset.plumes);
    const [inside, ring, outside] = [0.3, 1, 1.9].map((out) => sample(ringAbout(centre, out * radius)));
    const redness = (points) => mean(points, (point) => point.redness);
    expect(sample([centre])[0].paterae).toBeGreaterThan(0.9);
    expect(mean(ring, ({ plumes }) => plumes > 0.3)).toBeGreaterThan(0.9);
    expect(redness(ring) - Math.max(redness(inside), redness(outside))).toBeGreaterThan(0.08);
  });

  test('has block mountains about 6 km high that stand alone', async () => {
    const { preset, body, sample, all } = await moon();
    const blocks = placeBlocks(body, preset.blockMountains).map(({ centre, long, short }) => ({
      summit: most(sample([centre, ...ringAbout(centre, 0.4 * short, 8)]), ({ km }) => km),
      plain: sample(ringAbout(centre, 1.7 * long, 12)),
    }));
    const heightKm = mean(blocks, ({ summit, plain }) => summit - mean(plain, ({ km }) => km));
    expect(heightKm).toBeGreaterThan(4.5);
    expect(heightKm).toBeLessThan(7.5);
    expect(mean(blocks, ({ plain }) => plain.every((point) => point.blockMountains < 0.5))).toBeGreaterThan(0.85);
    expect(mean(all, (point) => point.blockMountains)).toBeLessThan(0.06);
  });
});

describe('the dwarf planet', () => {
  const dwarf = once(() =>
    open('dwarf-planet', 102, ['iceSheet', 'iceTroughs', 'darkBelt', 'blockMountains', 'craters']),
  );

  test('has an ice sheet that is low, level and bright, with no craters', async () => {
    const { all } = await dwarf();
    const [ice, land] = [all.filter(({ iceSheet }) => iceSheet === 1), all.filter(({ iceSheet }) => iceSheet === 0)];
    const level = mean(ice, ({ km }) => km);
    expect(ice.length / all.length).toBeGreaterThan(0.025);
    expect(mean(land, ({ km }) => km) - level).toBeGreaterThan(2);
    expect(most(ice, ({ km }) => Math.abs(km - level))).toBeLessThan(0.45);
    expect(mean(ice, ({ brightness }) => brightness) - mean(land, ({ brightness }) => brightness)).toBeGreaterThan(
      0.15,
    );
    expect(mean(land, ({ craters }) => craters < -0.05)).toBeGreaterThan(0.03);
    expect(most(ice, ({ craters }) => Math.abs(craters))).toBe(0);
  });

  test('divides that sheet into cells about 33 km wide, with troughs between', async () => {
    const { preset, body, sample } = await dwarf();
    const { centre, radius } = outlineOf(body, preset.iceSheet).lobes[0];
    const line = sample(ringAbout(centre, 0.4 * radius, 1500));
    const crossings = line.filter(({ iceTroughs }, i) => iceTroughs > 0.15 && line.at(i - 1).iceTroughs <= 0.15).length;
    const spacingKm = (2 * Math.PI * 0.4 * radius * preset.radiusKm) / crossings;
    expect(spacingKm).toBeGreaterThan(20);
    expect(spacingKm).toBeLessThan(45);
    const ice = line.filter(({ iceSheet }) => iceSheet === 1);
    const [troughs, swells] = [
      ice.filter(({ iceTroughs }) => iceTroughs > 0.4),
      ice.filter(({ iceTroughs }) => iceTroughs === 0),
    ];
    expect(mean(swells, ({ km }) => km) - mean(troughs, ({ km }) => km)).toBeGreaterThan(0.08);
  });

  test('has a dark red belt along the equator', async () => {
    const { all } = await dwarf();
    const belt = all.filter(({ darkBelt, iceSheet }) => darkBelt > 0.9 && iceSheet === 0);
    expect(belt.length / all.length).toBeGreaterThan(0.08);
    expect(mean(belt, ({ place }) => Math.abs(place[1]) < 0.5)).toBeGreaterThan(0.93);
    expect(mean(belt, ({ brightness }) => brightness)).toBeLessThan(0.5 * mean(all, ({ brightness }) => brightness));
    expect(mean(belt, ({ redness }) => redness)).toBeGreaterThan(0.07);
  });

  test('has peaks that crowd the shore', async () => {
    const { preset, body, all } = await dwarf();
    const outline = outlineOf(body, preset.iceSheet);
    const isAshore = ({ place }) => Math.abs(inlandOf(outline, place)) < 0.12;
    const peaks = (points) => mean(points, (point) => point.blockMountains);
    expect(peaks(all.filter(isAshore))).toBeGreaterThan(0.06);
    expect(peaks(all.filter((point) => !isAshore(point)))).toBeLessThan(0.006);
  });
});

test.each(['minimum', 'maximum'])('every key at its %s gives numbers, near and far', async (end) => {
  const names = ['veneer', 'paterae', 'plumes', 'layeredPlains', 'blockMountains', 'iceSheet', 'darkBelt'];
  const layers = names.map((name) => {
    const keys = Object.entries(BUILT_IN.find((part) => part.name === name).keys);
    const ends = keys.map(([key, kind]) => [key, kind.unwrap()[end === 'minimum' ? 'minValue' : 'maxValue']]);
    // With none placed, no other key would be put to use.
    const numbers = ends.filter(([key, value]) => typeof value === 'number' && key !== 'count');
    return [name, Object.fromEntries(numbers)];
  });
  const preset = { terrainAmplitude: end === 'minimum' ? 0 : 0.25, ...Object.fromEntries(layers) };
  const { sample } = await open(preset, 103, []);
  for (const footprint of [0, 0.05]) {
    const points = sample(triples(evenDirections(1500)), footprint);
    expect(points.filter(({ km, brightness, glow }) => !Number.isFinite(km + brightness + glow))).toEqual([]);
  }
});
