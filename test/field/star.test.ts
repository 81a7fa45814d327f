import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { type RenderOptions, render } from '../../src/index.js';
import { makeField } from '../../src/modules/make-field.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { scratch } from '../scratch.js';
import { sharedWorld } from '../worlds.js';
import { mean } from './sample.js';

async function sampleStar(seed: number, set: string[], at = evenDirections(30_000), footprint = 0.002) {
  const preset = await loadPreset('star', set, { seed });
  const { causes, emission } = await makeField(preset, seed, { detail: 'coarse' });
  const { x: red, z: blue } = emission.light;
  const outputs = { red, blue, kelvin: causes.gasTemperatureK.value, spot: causes.starspots.value };
  const values = evaluateAt(new Kernel(compileKernel(outputs)), at, footprint);
  return Array.from(values.red, (red, index) => ({
    red,
    blue: values.blue[index],
    kelvin: values.kelvin[index],
    spot: values.spot[index],
    latitudeDeg: (Math.asin(at[3 * index + 1]) * 180) / Math.PI,
  }));
}

test.each([311, 312])('spots are cooler and darker, and lie in two belts (seed %i)', async (seed) => {
  const points = await sampleStar(seed, ['star.temperatureK=5800', 'star.spotLatitudeDeg=25', 'star.spotKm=60000']);
  const [spots, quiet] = [points.filter(({ spot }) => spot > 0.9), points.filter(({ spot }) => spot === 0)];
  expect(mean(quiet, ({ kelvin }) => kelvin / 5800)).toBeCloseTo(1, 1);
  expect(mean(spots, ({ kelvin }) => kelvin)).toBeLessThan(5100);
  expect(Math.min(...spots.map(({ kelvin }) => kelvin))).toBeLessThan(4000);
  expect(mean(spots, ({ red }) => red)).toBeLessThan(0.6 * mean(quiet, ({ red }) => red));
  expect(spots.filter(({ latitudeDeg }) => Math.abs(Math.abs(latitudeDeg) - 25) > 17)).toEqual([]);
  expect(Math.abs(mean(spots, ({ latitudeDeg }) => Math.sign(latitudeDeg)))).toBeLessThan(0.6);
});

test('a hotter star is bluer', async () => {
  const blueness: number[] = [];
  for (const kelvin of [2500, 5800, 9000, 40_000]) {
    const points = await sampleStar(313, [`star.temperatureK=${kelvin}`], evenDirections(200));
    blueness.push(mean(points, ({ red, blue }) => blue / red));
  }
  expect(blueness).toEqual(blueness.toSorted((a, b) => a - b));
  expect(blueness[0]).toBeLessThan(0.1);
  expect(blueness[3]).toBeGreaterThan(1.5);
});

test('granules are about as wide as asked, and fade out of a sample that is wider', async () => {
  const [count, stepKm] = [4000, 50];
  const line = Float32Array.from(
    { length: 3 * count },
    (_, at) => [(Math.floor(at / 3) * stepKm) / 696_000, 1, 0][at % 3],
  );
  const laneGapKm = async (footprint: number): Promise<number> => {
    const heat = (await sampleStar(314, ['star.granuleKm=900'], line, footprint)).map(({ kelvin }) => kelvin);
    // A lane is the coolest place within 300 km, and well under the hottest.
    const lanes = heat.filter((own, at) => {
      const around = heat.slice(Math.max(0, at - 6), at + 7);
      return own === Math.min(...around) && own < 0.95 * Math.max(...around);
    });
    return (count * stepKm) / lanes.length;
  };
  const resolved = await laneGapKm(1e-4);
  expect(resolved).toBeGreaterThan(600);
  expect(resolved).toBeLessThan(1300);
  expect(await laneGapKm(2e-3)).toBeGreaterThan(20 * resolved);
});

const SIZE = 96;

/** Each pixel has its distance from the middle, in radii of the disc. */
async function draw(options: Partial<RenderOptions>) {
  const { folder } = await sharedWorld({ preset: 'star', seed: 315, size: 16, set: ['star.temperatureK=5800'] });
  const out = join(scratch(), 'star.png');
  const { view } = await render({ world: folder, out, size: SIZE, threads: 1, transparent: true, ...options });
  const bytes = await sharp(out).raw().toBuffer();
  const disc = ((SIZE / 2) * Math.tan(Math.asin(1 / (1 + view.altitudeKm / 696_000)))) / Math.tan(0.3054);
  return Array.from({ length: SIZE * SIZE }, (_, at) => {
    const [red, green, blue, alpha] = bytes.subarray(4 * at);
    const radius = Math.hypot((at % SIZE) - SIZE / 2 + 0.5, Math.floor(at / SIZE) - SIZE / 2 + 0.5) / disc;
    return { red, green, blue, alpha, radius };
  });
}

test('the limb is darker and redder than the middle wherever the sun is, and the corona shows beyond it', async () => {
  const pixels = await draw({ sun: [0, 0] });
  expect((await draw({ sun: [0, 180] })).every(({ green }, at) => green === pixels[at].green)).toBe(true);
  const ring = (from: number, to: number) => pixels.filter(({ radius }) => radius >= from && radius < to);
  const [middle, limb] = [ring(0, 0.4), ring(0.93, 0.98)];
  expect(mean(limb, ({ red }) => red)).toBeLessThan(mean(middle, ({ red }) => red) - 15);
  expect(mean(limb, ({ red, green }) => green / red)).toBeLessThan(
    mean(middle, ({ red, green }) => green / red) - 0.05,
  );
  const corona = ring(1.2, 1.3).map(({ alpha, red }) => (alpha * red) / 255);
  expect(mean(corona, (red) => red)).toBeGreaterThan(15);
  // Streamers.
  expect(Math.max(...corona)).toBeGreaterThan(2 * Math.min(...corona));
  expect(ring(1.85, 9).filter(({ alpha }) => alpha > 0)).toEqual([]);
});

test('granules change with time', async () => {
  const close = { at: [70, 0], altitudeKm: 20_000, tilt: 0 } as const;
  const [before, after] = [await draw(close), await draw({ ...close, time: 3 })];
  expect(before.filter(({ green }, at) => Math.abs(green - after[at].green) > 8).length).toBeGreaterThan(SIZE * 20);
});
