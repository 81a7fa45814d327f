/** What makes a greenhouse world: a whole deck of cloud, and the plains, domes, rings and plateaus under it. */
import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { idleLayerWarnings } from '../../src/modules/idle-layers.js';
import { coronae, placeCoronae } from '../../src/modules/landforms/rifts/coronae.js';
import { makeField } from '../../src/modules/make-field.js';
import { stepFrom } from '../../src/modules/patterns/sites.js';
import { compileScene, groundOf, shadedWorldOf } from '../../src/sampling/pictures/field-scene.js';
import { renderGlobe } from '../../src/sampling/pictures/globe.js';
import { frameAt } from '../../src/sampling/pictures/views.js';
import { blankWorld } from '../../src/simulation/world.js';
import type { Triple } from '../../src/sphere/cube.js';
import { directionAt, evenDirections } from '../../src/sphere/directions.js';
import { bodyIn, mean } from './sample.js';

const EVEN = evenDirections(6000);
const PLACES = Array.from({ length: EVEN.length / 3 }, (_, i) => [...EVEN.subarray(3 * i, 3 * i + 3)] as Triple);
const BEARINGS = Array.from({ length: 24 }, (_, i) => (i * Math.PI) / 12);

/** Gives a function from places to one record for each: its height in radii, and the named causes. */
async function probe(source: string | object, seed: number, causes: string[]) {
  const preset = await loadPreset(source, [], { seed });
  const field = await makeField(preset, seed, { detail: 'coarse' });
  const outputs = {
    height: field.ground.elevation.mul(preset.terrainAmplitude),
    ...(field.ground.biomes.plains && { plains: field.ground.biomes.plains }),
    ...Object.fromEntries(causes.map((name) => [name, field.causes[name].value])),
  };
  const kernel = new Kernel(compileKernel(outputs));
  return (places: Triple[], footprint: number): Record<string, number>[] => {
    const planes = Object.entries(evaluateAt(kernel, Float32Array.from(places.flat()), footprint));
    return places.map((_, i) => Object.fromEntries(planes.map(([name, plane]) => [name, plane[i]])));
  };
}

test('the deck hides all ground, with no air to help it', async () => {
  const frame = frameAt({ latitudeDeg: 20, longitudeDeg: 0 });
  const pictures = [];
  for (const color of ['#000000', '#ffffff']) {
    const preset = await loadPreset({ clouds: {}, cloudDeck: { contrast: 1 }, colors: { soil: color, rock: color } });
    const scene = compileScene(await makeField(preset, 105, { detail: 'coarse' }), preset, null);
    const world = shadedWorldOf(scene, 48, frame.up);
    const draw = (without: 'clouds'[]) => renderGlobe(groundOf(scene), world, frame, 48, { without }).pixels;
    pictures.push({ clouded: draw([]), bare: draw(['clouds']) });
  }
  const changed = (view: 'clouded' | 'bare'): number =>
    pictures[0][view].filter((byte, i) => Math.abs(byte - pictures[1][view][i]) > 1).length;
  expect(changed('bare')).toBeGreaterThan(2000);
  expect(changed('clouded')).toBe(0);
});

test('a deck with no clouds is warned of', async () => {
  const warnings = idleLayerWarnings(await loadPreset({ cloudDeck: {} }));
  expect(warnings).toEqual([expect.stringContaining('cloudDeck does nothing without clouds')]);
});

test.each([
  ['west', 101, 1],
  ['east', 102, -1],
])('chevrons that point %s trail their arms the other way in both hemispheres', async (points, seed, trailing) => {
  const sample = await probe({ clouds: {}, cloudDeck: { points } }, seed, ['clouds']);
  for (const side of [1, -1]) {
    const ring = (latitude: number, east: number) =>
      sample(
        Array.from({ length: 400 }, (_, i) => directionAt(side * latitude, (i * Math.PI) / 200 + east)),
        0.005,
      );
    const start = ring(0.45, 0);
    const change = (east: number): number =>
      mean([...ring(0.5, east).entries()], ([i, { clouds }]) => Math.abs(clouds - start[i].clouds));
    expect(change(0.1 * trailing)).toBeLessThan(0.7 * change(-0.1 * trailing));
  }
});

test('a dome is flat on top and steep at its side', async () => {
  const diameter = 0.02;
  const sample = await probe({ pancakeDomes: { coverage: 0.1, diameter } }, 103, ['pancakeDomes']);
  // The step is longer than a crack is wide.
  const [step, footprint] = [diameter / 20, diameter / 100];
  const found = sample(PLACES, footprint);
  const onDomes = PLACES.filter((_, i) => found[i].pancakeDomes > 0.99);
  expect(onDomes.length).toBeGreaterThan(50);
  const slopes = onDomes.map((place) => {
    const [here, east, north] = sample(
      [place, stepFrom(place, 0, step), stepFrom(place, Math.PI / 2, step)],
      footprint,
    );
    return Math.hypot(east.height - here.height, north.height - here.height) / step;
  });
  // A cone or a smooth hump of this height would be nearly all between the two.
  expect(mean(slopes, (slope) => slope < 0.08)).toBeGreaterThan(0.45);
  expect(mean(slopes, (slope) => slope > 0.25)).toBeGreaterThan(0.15);
});

describe.each([104, 105])('on seed %d', async (seed) => {
  const sample = await probe('greenhouse-world', seed, ['tesserae', 'coronae']);
  const points = sample(PLACES, 0.001);

  test('most ground is plain', () => {
    expect(mean(points, ({ plains }) => plains)).toBeGreaterThan(0.65);
    expect(mean(points, ({ plains }) => plains)).toBeLessThan(0.88);
  });

  test('tesserae are high, and rougher than the plains', () => {
    const beside = sample(
      PLACES.map((place) => stepFrom(place, 1, 0.002)),
      0.001,
    );
    const all = points.map((point, i) => ({ ...point, slope: Math.abs(point.height - beside[i].height) / 0.002 }));
    const [high, low] = ['tesserae', 'plains'].map((unit) => all.filter((point) => point[unit] > 0.99));
    expect(high.length / all.length).toBeGreaterThan(0.04);
    expect(6052 * (mean(high, ({ height }) => height) - mean(low, ({ height }) => height))).toBeGreaterThan(3);
    expect(mean(high, ({ slope }) => slope)).toBeGreaterThan(4 * mean(low, ({ slope }) => slope));
  });

  test('the largest ring rift is fractured all round, with a rim above its moat and its middle', async () => {
    const preset = await loadPreset('greenhouse-world', [], { seed });
    const body = bodyIn({ ...blankWorld(preset), seed });
    const [{ centre, radius }] = placeCoronae(body, body.settings(coronae));
    const alone = await probe({ coronae: preset.coronae, riftBelts: { ...preset.riftBelts, depth: 0 } }, seed, [
      'coronae',
    ]);
    const outward = Array.from({ length: 33 }, (_, i) => 0.05 * i);
    const profiles = BEARINGS.map((bearing) =>
      alone(
        outward.map((out) => stepFrom(centre, bearing, out * radius)),
        0.01,
      ),
    );
    for (const profile of profiles) {
      const broken = profile.findIndex(({ coronae }) => coronae > 0.2);
      expect(outward[broken]).toBeGreaterThan(0.5);
      expect(outward[broken]).toBeLessThan(1.2);
    }
    const heightAt = (index: number): number => mean(profiles, (profile) => profile[index].height);
    expect(heightAt(17)).toBeGreaterThan(Math.max(heightAt(0), heightAt(22)));
  });
});
