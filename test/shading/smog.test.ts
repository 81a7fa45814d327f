/** Smog and detached haze, ray by ray, in the CPU's host. */
import { expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileShader, PictureShader } from '../../src/shading/cpu/shader.js';
import type { Triple } from '../../src/sphere/cube.js';

const RADIUS_KM = 2575;
const AIR = { heightKm: 420, density: 0.8, haze: 0, smog: 5, smogKm: 250, visibilityKm: 40 };
const FAR: Triple = [0, 0, 10];
const ON_GROUND: Triple = [0, 0, 1.0002];
const NOON: Triple = [0, 0, 1];

async function airOf(changes: object = {}) {
  const atmosphere = JSON.stringify({ ...AIR, ...changes });
  const preset = await loadPreset('moon', [`atmosphere=${atmosphere}`, 'terrainAmplitude=0.001']);
  const manifest = { radiusKm: RADIUS_KM, preset, channels: { surface: {} }, maps: {} };
  const shader = new PictureShader(compileShader({ manifest, textures: {} }));
  /** The linear light from the way to a point, which is level ground if it has an albedo. */
  return (eye: Triple, sun: Triple, point: Triple, albedo?: number): number[] => {
    shader.aim({ eye, sun, pixel: [1e-4, 0], time: 0 });
    shader.input('hit').fill(albedo === undefined ? 0 : 1);
    const distance = Math.hypot(...point.map((part, axis) => part - eye[axis]));
    for (const [axis, name] of [...'xyz'].entries()) {
      shader.input(`ray.${name}`).fill((point[axis] - eye[axis]) / distance);
      shader.input(`albedo.${name}`).fill(albedo ?? 0);
      for (const input of ['point', 'normal']) shader.input(`${input}.${name}`).fill(point[axis]);
    }
    shader.run(4);
    return [...'xyz'].map((axis) => shader.output(`light.${axis}`)[0]);
  };
}

const groundAt = (km: number): Triple => [Math.sin(km / RADIUS_KM), 0, Math.cos(km / RADIUS_KM)];
const limbAt = (km: number): Triple => [1 + km / RADIUS_KM, 0, 0];

test('thick smog hides the ground from orbit, and thin smog lets it just show', async () => {
  const contrast = async (smog: number): Promise<number> => {
    const see = await airOf({ smog });
    return 1 - see(FAR, NOON, NOON, 0.2)[0] / see(FAR, NOON, NOON, 0.6)[0];
  };
  expect(await contrast(5)).toBeLessThan(0.01);
  expect(await contrast(1)).toSatisfy((share: number) => share > 0.08 && share < 0.4);
});

test.each([5, 50])('under smog of %i the ground is lit in its colour, and fades into a glowing sky', async (smog) => {
  const see = await airOf({ smog });
  const shown = (km: number, sun = NOON): number =>
    see(ON_GROUND, sun, groundAt(km), 0.6)[0] - see(ON_GROUND, sun, groundAt(km), 0)[0];
  expect(shown(1)).toBeGreaterThan(0.15);
  expect(shown(40) / shown(1)).toSatisfy((share: number) => share > 0.02 && share < 0.1);
  expect(shown(1, [0, 0, -1])).toBeLessThan(0.3 * shown(1));
  for (const [red, , blue] of [see(ON_GROUND, NOON, groundAt(1), 0.6), see(ON_GROUND, NOON, [1, 0, 2])]) {
    expect(red).toBeGreaterThan(Math.max(0.15, 3 * blue));
  }
});

test('from behind, smog is a bright ring round a dark disc, and the air over it is blue', async () => {
  const see = await airOf({ smog: 1.5 });
  const behind: Triple = [0, 0, -1];
  const ring = Math.max(...[200, 230, 260, 290].map((km) => see(FAR, behind, limbAt(km))[0]));
  expect(ring).toBeGreaterThan(Math.max(0.2, 10 * see(FAR, behind, NOON, 0.4)[0]));
  const [red, , blue] = see(FAR, [1, 0, 0], limbAt(350));
  expect(blue).toBeGreaterThan(1.5 * red);
});

test.each([0, 1, 3])('%i haze layers show at the limb, each with a gap under it', async (hazeLayers) => {
  const see = await airOf({ smog: 1, smogKm: 180, hazeLayers });
  const green = Array.from({ length: 80 }, (_, step) => see(FAR, [1, 0, 0], limbAt(200 + 3 * step))[1]);
  const peaks = green.filter((own, at) => own > green[at - 1] && own >= green[at + 1]);
  expect(peaks).toHaveLength(hazeLayers);
});
