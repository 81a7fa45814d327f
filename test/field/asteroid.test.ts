import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PerspectiveCamera, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { compileKernel } from '../../src/graph/compile.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { loadSampler, type Sampler } from '../../src/index.js';
import { makeField } from '../../src/modules/make-field.js';
import { renderSilhouette } from '../../src/render/silhouette.js';
import { renderGlobe } from '../../src/sampling/pictures/globe.js';
import { fieldGround } from '../../src/sampling/pictures/ground-source.js';
import { bestSide, scoutLand } from '../../src/sampling/pictures/scout.js';
import { frameAt } from '../../src/sampling/pictures/views.js';
import { evenDirections, fromFrame } from '../../src/sphere/directions.js';
import { GroundProbe } from '../../src/viewer/ground-probe.js';
import { AHEAD, zoom } from '../../src/viewer/moves.js';
import { confine, placeCamera, frameAt as poseFrame } from '../../src/viewer/pose.js';
import { loadMesh } from '../mesh/load-mesh.js';
import { sharedWorld } from '../worlds.js';
import { mean, most } from './sample.js';

const BARE = ['craters', 'detail', 'grooves', 'slides', 'ponds', 'boulders'].map((layer) => `${layer}=null`);
const TWO_LOBES = ['figure.elongation=2.2', 'figure.waist=1', 'figure.bendDeg=30'];
const vectorsOf = (triples) =>
  Array.from({ length: triples.length / 3 }, (_, index) => new Vector3().fromArray(triples, 3 * index));
const [SPREAD, AXES] = [2000, 150].map((count) => vectorsOf(evenDirections(count)));

/** Returns a function from directions to the points of the ground. */
async function surfaceOf(seed: number, set: string[]) {
  const preset = await loadPreset('asteroid', set, { seed });
  const { ground } = await makeField(preset, seed, { detail: 'coarse' });
  const kernel = new Kernel(compileKernel({ elevation: ground.elevation }));
  return (directions: Vector3[]) => {
    const { elevation } = evaluateAt(
      kernel,
      directions.flatMap((direction) => direction.toArray()),
      1e-3,
    );
    return directions.map((direction, i) => direction.clone().setLength(1 + preset.terrainAmplitude * elevation[i]));
  };
}

const spanOf = (points: Vector3[], axis: Vector3): number =>
  most(points, (point) => point.dot(axis)) + most(points, (point) => -point.dot(axis));

describe('twenty figures', () => {
  const shapes: { elongation: number; neck: number; reach: number }[] = [];
  beforeAll(async () => {
    for (let seed = 201; seed <= 220; seed++) {
      const points = (await surfaceOf(seed, BARE))(SPREAD);
      const spans = AXES.map((axis) => spanOf(points, axis));
      // The axis of least inertia, by power iteration.
      let long = AXES[spans.indexOf(Math.max(...spans))];
      for (let round = 0; round < 6; round++) {
        const pull = (sum: Vector3, point: Vector3) => sum.addScaledVector(point, point.dot(long) * point.lengthSq());
        long = points.reduce(pull, new Vector3()).normalize();
      }
      const girthAt = (along: number): number =>
        mean(
          points.filter((point) => Math.abs(point.dot(long) - along) < 0.04),
          (point) => point.clone().cross(long).length(),
        );
      const ends = [1, -1].map((side) => most([0.4, 0.6, 0.8], (along) => girthAt(side * along) || 0));
      shapes.push({
        elongation: Math.max(...spans) / Math.min(...spans),
        neck: Math.min(...[-0.15, 0, 0.15].map(girthAt)) / Math.min(...ends),
        reach: most(points, (point) => point.length()),
      });
    }
  });

  test('most are at least 1.4 times as long as they are thick, and they differ', () => {
    const ratios = shapes.map(({ elongation }) => elongation);
    expect(ratios.filter((ratio) => ratio >= 1.4).length).toBeGreaterThanOrEqual(18);
    expect(Math.max(...ratios) / Math.min(...ratios)).toBeGreaterThan(1.3);
  });

  test('some have a waist, and some have none', () => {
    expect(shapes.filter(({ neck }) => neck < 0.95).length).toBeGreaterThanOrEqual(3);
    expect(shapes.filter(({ neck }) => neck > 1).length).toBeGreaterThanOrEqual(3);
  });

  test('each reaches nearly as far as the amplitude allows, so that a picture frames it', () => {
    for (const { reach } of shapes) expect(Math.abs(reach - 1.51)).toBeLessThan(0.06);
  });
});

test('craters are as wide along a steep flank as across it', async () => {
  const step = 0.004;
  const [smooth, cratered] = [await surfaceOf(131, BARE), await surfaceOf(131, BARE.slice(1))];
  const places = vectorsOf(evenDirections(12_000));
  const easts = places.map((up) => new Vector3(0, 1, 0).cross(up).setLength(step));
  const norths = places.map((up, i) => up.clone().cross(easts[i]));
  const moved = (ways: Vector3[]) => places.map((up, i) => up.clone().add(ways[i]));
  const [here, east, north] = [places, moved(easts), moved(norths)].map(smooth);
  const normals = here.map((point, i) => east[i].sub(point).cross(north[i].sub(point)).normalize());
  const sideways = normals.map((normal, i) => normal.clone().cross(places[i]).setLength(step));
  const uphill = normals.map((normal, i) => normal.clone().cross(sideways[i]));
  const flanks = [...places.keys()].filter((i) => Math.abs(normals[i].dot(places[i]) - 0.7) < 0.08);
  const heightsAt = (points: Vector3[]): number[] => {
    const under = smooth(points);
    return cratered(points).map((point, i) => point.length() - under[i].length());
  };
  const start = heightsAt(flanks.map((i) => here[i]));
  const [across, along] = [sideways, uphill].map((ways) => {
    const rises = heightsAt(flanks.map((i) => ways[i].add(here[i]))).map((height, i) => height - start[i]);
    return mean(rises, Math.abs);
  });
  // Craters laid out by direction would give 0.7.
  expect(flanks.length).toBeGreaterThan(500);
  expect(Math.abs(along / across - 1)).toBeLessThan(0.12);
});

describe('a baked body of two lobes', () => {
  const [SIZE, PIXEL] = [64, 0.05];
  let [folder, sampler, frame]: [string?, Sampler?, ReturnType<typeof frameAt>?] = [];
  const coarse = () => ({ footprintKm: PIXEL * sampler.manifest.radiusKm });
  const ground = () => fieldGround(sampler.field, sampler.manifest.preset.terrainAmplitude);
  /** Every other pixel of every other row, and what a query finds there. */
  const pixels: { at: number; hit: ReturnType<Sampler['raycast']> }[] = [];
  beforeAll(async () => {
    ({ folder } = await sharedWorld({
      preset: 'asteroid',
      seed: 132,
      size: 16,
      set: [...BARE, ...TWO_LOBES],
      without: ['preview'],
    }));
    sampler = await loadSampler(folder);
    frame = frameAt(bestSide(scoutLand(ground())));
    for (let y = 0; y < SIZE; y += 2) {
      for (let x = 0; x < SIZE; x += 2) {
        const origin = fromFrame(frame, (x + 0.5 - SIZE / 2) * PIXEL, (SIZE / 2 - y - 0.5) * PIXEL, 3);
        pixels.push({ at: 3 * (y * SIZE + x), hit: sampler.raycast(origin, fromFrame(frame, 0, 0, -1), coarse()) });
      }
    }
  });

  test('has its vertices where queries find the ground', async () => {
    const { lods, radiusKm } = sampler.manifest;
    const { positions } = await loadMesh(await readFile(join(folder, lods[0].file)));
    const vertices = positions.filter((_, index) => index % 200 === 0);
    const gaps = vertices.map((vertex) => Math.abs(vertex.length() - 1 - sampler.heightKm(vertex) / radiusKm));
    expect(mean(gaps, Number)).toBeLessThan(0.004);
    expect(most(gaps, Number)).toBeLessThan(0.04);
  });

  test('has the outline that queries give, in the silhouette and in a lit picture', () => {
    const world = { manifest: { ...sampler.manifest, maps: {} }, isGuessed: false, textures: {} };
    const silhouette = renderSilhouette(ground(), frame, SIZE, PIXEL).pixels;
    const lit = renderGlobe(ground(), world, frame, SIZE, { footprint: PIXEL, sun: [0, 0, 1] }).pixels;
    const inside = pixels.filter(({ hit }) => hit).length;
    expect(inside).toBeGreaterThan(200);
    expect(pixels.filter(({ at, hit }) => silhouette[at] < 128 !== Boolean(hit)).length).toBeLessThan(0.02 * inside);
    expect(pixels.filter(({ at, hit }) => lit[at] > 90 !== Boolean(hit)).length).toBeLessThan(0.04 * inside);
  });

  test('is lit where it faces the sun, even past the terminator of a sphere, unless it shades itself', () => {
    const world = { manifest: { ...sampler.manifest, maps: {} }, isGuessed: false, textures: {} };
    const [beyond, shaded]: number[][] = [[], []];
    for (const sun of [
      [1, 0, 0],
      [-1, 0, 0],
    ]) {
      const toSun = new Vector3(...fromFrame(frame, ...sun));
      const picture = renderGlobe(ground(), world, frame, SIZE, { footprint: PIXEL, sun }).pixels;
      for (const { at, hit } of pixels) {
        if (!hit || toSun.dot(new Vector3(...hit.normal)) < 0.15) continue;
        const start = new Vector3(...hit.point).addScaledVector(new Vector3(...hit.normal), 0.01);
        if (sampler.raycast(start, toSun, coarse())) shaded.push(picture[at]);
        else if (toSun.dot(new Vector3(...hit.direction)) < -0.12) beyond.push(picture[at]);
      }
    }
    expect(Math.min(beyond.length, shaded.length)).toBeGreaterThan(3);
    expect(mean(beyond, (red) => red > 30)).toBeGreaterThan(0.75);
    expect(mean(shaded, (red) => red < 30)).toBeGreaterThan(0.75);
  });

  test('lets the viewer zoom down to a steep flank, and stand level on it', () => {
    const { radiusKm, preset } = sampler.manifest;
    const probe = Object.assign(new GroundProbe(radiusKm, preset.terrainAmplitude, true), { sampler });
    const flank = pixels.find(({ hit }) => hit && Math.abs(hit.slopeDeg - 45) < 3).hit;
    const place = new Vector3(...flank.direction);
    const camera = new PerspectiveCamera();
    let pose = { frame: poseFrame({ lat: flank.latitudeDeg, lon: flank.longitudeDeg, heading: 0 }), altitude: 4 };
    for (let step = 0; step < 24; step++) {
      pose = confine(zoom(pose, 0.7, { place, sight: AHEAD }, probe), probe.lowest);
      placeCamera(camera, pose, probe, { body: probe.summit });
      const toPlace = probe.pointAt(place, pose.altitude).sub(camera.position);
      expect(camera.position.length()).toBeGreaterThan(1 + sampler.heightKm(camera.position) / radiusKm);
      // The picture reaches 0.3 radians from its middle.
      expect(toPlace.angleTo(camera.getWorldDirection(new Vector3()))).toBeLessThan(0.25);
    }
    expect(pose.altitude * radiusKm).toBeLessThan(0.02);
    const right = new Vector3(1, 0, 0).applyQuaternion(camera.quaternion);
    expect(Math.abs(right.dot(new Vector3(...flank.normal)))).toBeLessThan(0.2);
  });
});
