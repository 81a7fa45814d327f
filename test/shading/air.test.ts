/** What the air and the clouds must look like, ray by ray, in the CPU's host. */
import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { along } from '../../src/sampling/place.js';
import { compileShader, PictureShader, type ShadedWorld, type Viewpoint } from '../../src/shading/cpu/shader.js';
import { cubeTexture } from '../../src/shading/cpu/textures.js';
import { faceDirection, type Triple, texelCentre } from '../../src/sphere/cube.js';
import { dot } from '../../src/sphere/directions.js';

type View = Pick<Viewpoint, 'eye' | 'sun' | 'without'>;

const PIXEL = 1e-3;
const GREY = [0.5, 0.5, 0.5];
const FOREST = [0.2, 0.33, 0.14];
const unit = (vector: Triple): Triple => along([0, 0, 0], vector, 1 / Math.sqrt(dot(vector, vector)));
/** Over +Z. */
const aloft = (altitude: number, x = 0, y = 0): Triple => along([0, 0, 0], unit([x, y, 1]), 1 + altitude);
/** Seen from there, toward +X and that many degrees over the horizontal. */
const raised = (degrees: number): Triple => [Math.cos(degrees / 57.29578), 0, Math.sin(degrees / 57.29578)];
const HIGH_SUN = unit([0, 1, 1.2]);
const range = (count: number): number[] => [...Array(count).keys()];
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
const stepsOf = (values: number[]): number[] => values.slice(1).map((value, i) => value - values[i]);

/** 0 if the ray misses. */
function reachToDatum(eye: Triple, ray: Triple): number {
  const nearest = -dot(eye, ray);
  const chord = 1 - dot(eye, eye) + nearest * nearest;
  return nearest > 0 && chord > 0 ? nearest - Math.sqrt(chord) : 0;
}

/** A preset's air over plain ground. `coverAt` paints its clouds. */
async function worldOf(name: string, coverAt?: (direction: Triple) => number) {
  const preset = await loadPreset(name);
  const size = 512;
  const world: ShadedWorld = {
    manifest: {
      radiusKm: preset.radiusKm,
      preset,
      channels: { surface: {} },
      maps: coverAt ? { clouds: { size } } : {},
    },
    textures: {},
  };
  if (coverAt) {
    // Only the face of +Z is seen.
    const texels = new Uint8Array(6 * size * size);
    for (let at = 0; at < size * size; at++) {
      const direction = faceDirection(4, texelCentre(at % size, size), texelCentre(Math.floor(at / size), size));
      texels[4 * size * size + at] = 255 * coverAt(direction);
    }
    world.textures.cloudsCube = cubeTexture(size, texels);
  }
  const shader = new PictureShader(compileShader(world));

  /** A ray ends on ground of that albedo at that distance, or else at the datum, or else in the sky. */
  function see(view: View, ray: Triple, distance = reachToDatum(view.eye, ray), albedo = GREY) {
    shader.aim({ ...view, pixel: [PIXEL, 0], time: 0 });
    shader.input('hit').fill(distance ? 1 : 0);
    for (const corner of range(4)) {
      const own = unit(along(ray, [0, PIXEL, 0], corner & 1));
      const point = along(view.eye, own, distance);
      for (const [axis, name] of [...'xyz'].entries()) {
        shader.input(`ray.${name}`)[corner] = own[axis];
        shader.input(`point.${name}`)[corner] = point[axis];
        shader.input(`normal.${name}`)[corner] = unit(point)[axis];
        shader.input(`albedo.${name}`)[corner] = albedo[axis];
      }
    }
    shader.run(4);
    const read = (output: string, scale: number) =>
      [...'xyz'].map((axis) => scale * shader.output(`${output}.${axis}`)[0]);
    return { light: read('light', 1), levels: read('color', 255), alpha: shader.output('alpha')[0] };
  }
  return { see, relief: preset.terrainAmplitude, cloudAltitude: (preset.clouds?.altitudeKm ?? 0) / preset.radiusKm };
}

describe('air', () => {
  test.each(['pelagia', 'island', 'garden', 'archipelago'])(
    'is blue over the highest possible peak of %s',
    async (name) => {
      const { see, relief } = await worldOf(name);
      const [peak, shore] = [relief, 1e-5].map(
        (height) => see({ eye: aloft(height), sun: raised(40) }, raised(90)).levels,
      );
      const [red, green, blue] = peak;
      expect(blue).toBeGreaterThan(80);
      expect(red < green && green < 0.7 * blue).toBe(true);
      expect(mean(peak)).toBeLessThan(mean(shore) - 10);
    },
  );

  test('has the colour of its dust over the highest possible peak of a hazy world', async () => {
    const { see, relief } = await worldOf('verdance');
    const [red, , blue] = see({ eye: aloft(relief), sun: raised(40) }, raised(90)).levels;
    expect(red).toBeGreaterThan(Math.max(50, blue));
  });

  test('leaves the sky black where there is next to none', async () => {
    const { see } = await worldOf('astra');
    expect(Math.max(...see({ eye: aloft(1e-5), sun: raised(40) }, raised(90)).levels)).toBeLessThan(20);
  });

  test('is brighter and paler at the horizon than overhead', async () => {
    const { see } = await worldOf('pelagia');
    const [zenith, horizon] = [90, 1].map(
      (degrees) => see({ eye: aloft(1e-4), sun: HIGH_SUN }, raised(degrees)).levels,
    );
    expect(mean(horizon)).toBeGreaterThan(mean(zenith) + 50);
    expect(horizon[0] / horizon[2]).toBeGreaterThan(Math.max(0.7, zenith[0] / zenith[2] + 0.15));
  });

  test('hides less of a ridge the higher both stand, and more of a further one', async () => {
    const { see, relief } = await worldOf('pelagia');
    /** The contrast of white and black ground, as a share of what it is from close by. */
    const transmittance = (height: number, distance: number): number => {
      const ridge = aloft(height, distance);
      const [far, near] = [distance, 1e-5].map((away) => {
        const view = { eye: along(ridge, raised(0), -away), sun: HIGH_SUN };
        return see(view, raised(0), away, [1, 1, 1]).light[1] - see(view, raised(0), away, [0, 0, 0]).light[1];
      });
      return far / near;
    };
    const byHeight = [0.05, 0.25, 0.5, 1].map((share) => transmittance(share * relief, 2 * relief));
    expect(Math.min(...stepsOf(byHeight))).toBeGreaterThan(0.01);
    // Haze lies low, so most of it is left behind in the first half of the climb.
    expect(Math.log(byHeight[2]) / Math.log(byHeight[0])).toBeLessThan(0.5);
    const byDistance = [1, 2, 4].map((reliefs) => transmittance(0.2 * relief, reliefs * relief));
    expect(Math.max(...stepsOf(byDistance))).toBeLessThan(-0.05);
  });

  test.each([0.02, 0.06, 0.3])('leaves a lowland forest greener than it is blue from %s radii', async (altitude) => {
    const { see } = await worldOf('pelagia');
    const [, green, blue] = see({ eye: aloft(altitude), sun: HIGH_SUN }, raised(-90), altitude, FOREST).levels;
    expect(green).toBeGreaterThan(blue);
  });

  test('is a thin rim from orbit', async () => {
    const { see } = await worldOf('pelagia');
    const passing = (height: number): number =>
      see({ eye: aloft(1), sun: raised(45) }, raised(-57.29578 * Math.acos((1 + height) / 2))).levels[2];
    expect(passing(0.002)).toBeGreaterThan(120);
    expect(passing(0.016)).toBeLessThan(5);
  });

  test.each(['pelagia', 'island', 'verdance'])('makes no jump in a descent to %s', async (name) => {
    const { see } = await worldOf(name);
    const views = range(600).map((step) => ({ eye: aloft(3 * Math.exp(-step / 75)), sun: HIGH_SUN }));
    const lookingAt = [
      (view: View) => see(view, raised(90)),
      (view: View) => see(view, raised(-90)),
      (view: View) => see(view, raised(1 - 57.29578 * Math.acos(1 / view.eye[2]))),
    ];
    for (const look of lookingAt) {
      expect(Math.max(...stepsOf(views.map((view) => look(view).levels[2])).map(Math.abs))).toBeLessThan(4);
    }
  });
});

describe('near clouds', async () => {
  // Overcast to the east of a line through +Z, and a clear sky to the west.
  const bank = await worldOf('pelagia', ([x]) => Number(x > 0));
  const { cloudAltitude: altitude } = bank;
  const without = ['atmosphere'] as const;

  test('have bright tops and darker bases, and hide what is behind them', () => {
    const [top, base] = [
      [3, -90],
      [0.2, 90],
    ].map(([height, degrees]) =>
      range(20).map((i) =>
        bank.see({ eye: aloft(height * altitude, 0.05, 0.003 * i), sun: HIGH_SUN, without }, raised(degrees)),
      ),
    );
    const [topLevel, baseLevel] = [top, base].map((side) => mean(side.map(({ levels }) => levels[1])));
    expect(topLevel).toBeGreaterThan(200);
    expect(baseLevel).toSatisfy((level) => level > 70 && level < 0.7 * topLevel);
    expect(Math.min(...base.map(({ alpha }) => alpha))).toBeGreaterThan(0.99);
  });

  test('shade a lower neighbour', async () => {
    // Both skies have the same low cloud at +Z, and one has a tall bank between it and the sun.
    const skies = await Promise.all([0.5, 1].map((east) => worldOf('pelagia', ([x]) => (x > 0.003 ? east : 0.5))));
    const lit = (sun: Triple): number[] =>
      skies.map(({ see }) =>
        mean(
          range(200).map((i) => see({ eye: aloft(3 * altitude, 0, 0.001 * i), sun, without }, raised(-90)).light[1]),
        ),
      );
    const [[open, shaded], [openBehind, shadedBehind]] = [lit(raised(8)), lit(raised(172))];
    expect(shaded / open).toBeLessThan(0.8);
    expect(shadedBehind / openBehind).toBeGreaterThan(0.95);
  });

  test('cast their shadows where they hide the sun', async () => {
    const { see } = await worldOf('pelagia', () => 0.4);
    const places = range(400).map((i) => {
      const view = { eye: aloft(1e-4, 0.002 * (i % 20), 0.002 * Math.floor(i / 20)), sun: HIGH_SUN, without };
      const down = along([0, 0, 0], unit(view.eye), -1);
      return { hidden: see(view, HIGH_SUN).alpha, ground: see(view, down).light[1] };
    });
    const [covered, open] = [places.filter(({ hidden }) => hidden > 0.99), places.filter(({ hidden }) => hidden < 0.5)];
    expect(mean(covered.map(({ ground }) => ground))).toBeLessThan(0.55 * mean(open.map(({ ground }) => ground)));
  });

  test('show no steps as the eye backs away along a ray', () => {
    // The same cloud stays in the middle of the picture, while every slice sweeps through it.
    const changes = range(40).flatMap((i) => {
      const start = aloft(2.5 * altitude, 0.05, 0.002 * i);
      const levels = range(60).map(
        (step) =>
          bank.see({ eye: along(start, raised(-30), -2e-5 * step), sun: HIGH_SUN, without }, raised(-30)).levels[1],
      );
      return stepsOf(levels).map(Math.abs);
    });
    expect(mean(changes)).toBeLessThan(1);
    expect(Math.max(...changes)).toBeLessThan(8);
  });

  test('are as bright with volume as they are as a sheet', () => {
    const levels = [5, 15, 25, 35, 45, 60].map((height) =>
      mean(
        range(100).map((i) => {
          const eye = aloft(height * altitude, 0.05, 0.002 * i);
          return bank.see({ eye, sun: HIGH_SUN, without }, along([0, 0, 0], unit(eye), -1)).levels[1];
        }),
      ),
    );
    expect(Math.min(...levels)).toBeGreaterThan(200);
    expect(Math.max(...levels) - Math.min(...levels)).toBeLessThan(12);
  });
});
