/** The camera's moves over a real field, with no page. browser/controls.test.ts drives them with real events. */
import fc from 'fast-check';
import { PerspectiveCamera, Vector3 } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadSampler } from '../../src/index.js';
import { finestFootprintOf } from '../../src/sampling/chunks/address.js';
import { directionOf } from '../../src/sampling/place.js';
import { evenDirections } from '../../src/sphere/directions.js';
import { GroundProbe } from '../../src/viewer/ground-probe.js';
import { AHEAD, facing, pull, rayOf, travel, zoom } from '../../src/viewer/moves.js';
import { bearingsOf, between, frameAt, placeCamera, setFromLatLon, tiltOf, upOf } from '../../src/viewer/pose.js';
import { smallPelagia } from '../worlds.js';

const SEEDED = { seed: 7, numRuns: 150 };
const RADIUS_KM = 12000;
const camera = new PerspectiveCamera(35, 16 / 9);
const sphere = new GroundProbe(RADIUS_KM, 0, true);
let [sampler, land] = [];

beforeAll(async () => {
  sampler = await loadSampler((await smallPelagia()).folder);
  const spread = evenDirections(120);
  const places = Array.from({ length: 120 }, (_, i) => new Vector3().fromArray(spread, 3 * i).normalize());
  land = places.filter((place) => sampler.heightKm(place) > 0);
  expect(land.length).toBeGreaterThan(20);

  // Of a sample the camera reads only the surface, which by itself takes a fraction of the time.
  const whole = sampler;
  const sample = (place, options = {}) => ({
    surfaceKm: whole.displacementAt(directionOf(place), options, 'surface') * whole.manifest.radiusKm,
  });
  for (const options of [{}, { footprintKm: 0.01 }, { footprintKm: 100 }]) {
    for (const place of places) expect(whole.sample(place, options)).toMatchObject(sample(place, options));
  }
  sampler = Object.assign(Object.create(whole), { sample });
});

const unknownGround = () =>
  new GroundProbe(RADIUS_KM, sampler.manifest.preset.terrainAmplitude, true, finestFootprintOf(sampler.manifest));
const knownGround = (exaggeration = 1) => Object.assign(unknownGround(), { sampler, exaggeration });
const poseAt = (lat, lon, altitude, heading = 0, tilt = undefined) => ({
  frame: frameAt({ lat, lon, heading }),
  altitude,
  tilt,
});
const bearingsOver = ({ x, y, z }) => [(Math.asin(y) * 180) / Math.PI, (Math.atan2(x, z) * 180) / Math.PI];
const between01 = (min, max) => fc.integer({ min: 0, max: 1000 }).map((share) => min + ((max - min) * share) / 1000);
/** Through a point of the screen, from -1 to 1. */
const sightAt = (x, y) => new Vector3(x, y, 0.5).applyMatrix4(camera.projectionMatrixInverse).normalize();

/** In pixels of a picture 720 high. */
function missOf(pose, point, sight, ground) {
  placeCamera(camera, pose, ground, { body: 1.5 });
  return (camera.worldToLocal(point.clone()).angleTo(sight) * 720) / ((35 * Math.PI) / 180);
}

describe('a link', () => {
  test('puts the camera over its place, facing its heading', () => {
    placeCamera(camera, poseAt(30, 90, 2, 90), sphere, { body: 1.5 });
    expect(camera.position.toArray()).toEqual([1.5 * Math.sqrt(3), 1.5, 0].map((value) => expect.closeTo(value, 9)));
    // East of 90° east lies -Z.
    expect(new Vector3(0, 1, 0).applyQuaternion(camera.quaternion).z).toBeCloseTo(-1, 9);
  });

  test('brings any pose back, at the poles too', () => {
    const lat = fc.oneof(between01(-90, 90), fc.constantFrom(90, -90, 89.99999));
    fc.assert(
      fc.property(lat, between01(-180, 180), between01(-180, 180), (lat, lon, heading) => {
        const frame = frameAt({ lat, lon, heading });
        expect(frameAt(bearingsOf(frame)).angleTo(frame)).toBeLessThan(1e-7);
      }),
      SEEDED,
    );
  });
});

describe('keys', () => {
  test.each([1, -1])('go over a pole and down the other side (%i)', (side) => {
    let pose = poseAt(15 * side, 20, 2);
    for (let press = 0; press < 30; press++) {
      const next = travel(pose, 5 * side, 0);
      expect((next.frame.angleTo(pose.frame) * 180) / Math.PI).toBeCloseTo(5, 3);
      pose = next;
    }
    const { lat, lon, heading } = bearingsOf(pose.frame);
    expect([lat, lon, Math.abs(heading)]).toEqual([15 * side, -160, 180].map((value) => expect.closeTo(value, 3)));
  });

  test('follow a parallel with north up', () => {
    const { lat, lon, heading } = bearingsOf(travel(poseAt(45, 0, 2), 0, 45 * Math.SQRT1_2).frame);
    expect([lat, lon, heading]).toEqual([expect.closeTo(45, 0), expect.closeTo(45, 0), expect.closeTo(0, 5)]);
  });
});

describe('a drag', () => {
  test('keeps the ground under the pointer, at any place, heading and height', () => {
    const screen = fc.tuple(between01(-0.3, 0.3), between01(-0.5, 0.3));
    const bearings = fc.tuple(
      fc.oneof(between01(-90, 90), between01(80, 90)),
      between01(-180, 180),
      between01(-180, 180),
    );
    fc.assert(
      fc.property(bearings, between01(-4, 0.4), screen, screen, ([lat, lon, heading], power, from, to) => {
        const pose = poseAt(lat, lon, 10 ** power, heading);
        const point = sphere.pick(rayOf(pose, sightAt(...from), sphere));
        const pulled = pull(pose, point, sightAt(...to), sphere);
        expect(missOf(pulled, point, sightAt(...to), sphere)).toBeLessThan(0.01);
        expect([pulled.altitude, pulled.tilt]).toEqual([pose.altitude, undefined]);
      }),
      SEEDED,
    );
  });

  test.each([0.05, 3e-3, 3e-4, 3e-5, 1.5e-7])('does so over mountains, from %f radii', (altitude) => {
    const ground = knownGround();
    const misses = land.slice(0, 10).flatMap((place) => {
      let pose = poseAt(...bearingsOver(place), altitude, 40);
      const point = ground.pick(rayOf(pose, sightAt(0, -0.3), ground));
      for (let step = 1; step <= 10 && pose && point; step++) {
        pose = pull(pose, point, sightAt(0.03 * step, -0.3 - 0.04 * step), ground);
      }
      // Ground above the camera cannot be brought down by flying level.
      return pose && point ? [missOf(pose, point, sightAt(0.3, -0.7), ground)] : [];
    });
    expect(misses.length).toBeGreaterThan(6);
    expect(Math.max(...misses)).toBeLessThan(2);
  });

  test('leaves north up, away from the poles', () => {
    const pose = poseAt(50, 0, 2);
    const pulled = pull(pose, sphere.pick(rayOf(pose, sightAt(-0.3, 0), sphere)), sightAt(0.2, -0.1), sphere);
    expect(bearingsOf(pulled.frame).heading).toBeCloseTo(0, 5);
  });
});

describe('a zoom', () => {
  const notches = (pose, count, aim, ground) => {
    const poses = [pose];
    for (let notch = 0; notch < Math.abs(count); notch++) {
      poses.push(zoom(poses.at(-1), Math.exp(-0.24 * Math.sign(count)), aim, ground));
    }
    return poses;
  };

  test.each([
    [0, 0],
    [0.3, -0.4],
    [-0.2, 0.6],
  ])('keeps its place under the pointer at %f, %f all the way down, and ends over it', (x, y) => {
    const ground = knownGround();
    const sight = sightAt(x, y);
    for (const under of land.slice(0, 3)) {
      const start = poseAt(...bearingsOver(under), 1.5);
      const point = ground.pick(rayOf(start, sight, ground));
      const poses = notches(start, 85, { place: point.clone().normalize(), sight }, ground);
      expect(Math.max(...poses.map((pose) => missOf(pose, point, sight, ground)))).toBeLessThan(12);
      expect(poses.at(-1).altitude).toBe(ground.lowest);
      expect(ground.lowest * RADIUS_KM).toBeCloseTo(0.0017, 9);
      expect(upOf(poses.at(-1).frame).angleTo(point) * RADIUS_KM).toBeLessThan(0.012);
    }
  });

  test('ends over its place although the field has yet to come', () => {
    for (const place of land.slice(0, 8)) {
      const ground = unknownGround();
      const end = zoom(facing(poseAt(10, 10, 3), place, 0.5, ground), 1e-8, { place, sight: AHEAD }, ground);
      expect(upOf(end.frame).angleTo(place) * RADIUS_KM).toBeLessThan(2.5);
      expect(tiltOf(end)).toBeGreaterThan(72);
    }
  });

  test('comes back to orbit looking straight down, with north up', () => {
    const start = poseAt(20, 0, 1e-4, 120);
    const sight = sightAt(0.2, -0.2);
    const end = notches(start, -70, { place: sphere.pick(rayOf(start, sight, sphere)).normalize(), sight }, sphere).at(
      -1,
    );
    expect([end.altitude, end.tilt, bearingsOf(end.frame).heading]).toEqual([99, undefined, expect.closeTo(0, 0)]);
  });
});

describe('a flight', () => {
  test.each([1, 4])('sinks to a view of the horizon with no jump, and stays above ground (%i)', (exaggeration) => {
    const ground = knownGround(exaggeration);
    for (const place of land.slice(0, 4)) {
      const [lat, lon] = bearingsOver(place);
      const [from, to] = [poseAt(lat - 10, lon + 20, 2), poseAt(lat, lon, ground.lowest, 40)];
      let last: PerspectiveCamera | undefined;
      // Each step takes a twentieth off the altitude.
      const steps = Math.round(18 * Math.log(from.altitude / to.altitude));
      for (let step = 0; step <= steps; step++) {
        const pose = between(from, to, step / steps);
        placeCamera(camera, pose, ground, { body: 1.5 });
        const clearance = camera.position.length() - ground.pointAt(camera.position, 0).length();
        expect(clearance).toBeGreaterThan(4 * camera.near * Math.min(1, 0.1 / pose.altitude));
        if (last) expect(camera.position.distanceTo(last.position)).toBeLessThan(pose.altitude / 2);
        if (last) expect(camera.quaternion.angleTo(last.quaternion)).toBeLessThan(0.06);
        last = camera.clone();
      }
      expect([tiltOf(from), Math.round(tiltOf(to))]).toEqual([0, 80]);
    }
  });

  test.each([1, 0.2, 0.01, 1e-4])('ends at altitude %f with its point in the middle', (altitude) => {
    const ground = knownGround();
    for (const point of land.map((place) => ground.pointAt(place, altitude))) {
      expect(missOf(facing(poseAt(10, 10, 2, 70), point, altitude, ground), point, AHEAD, ground)).toBeLessThan(0.3);
    }
  });

  test.each([180, 150, -120])('does not spin on its way to longitude %i, beyond the pole', (lon) => {
    const start = poseAt(80, 0, 2);
    const place = setFromLatLon(new Vector3(), 70, lon);
    const turn = facing(start, place, 1, sphere).frame.angleTo(start.frame);
    expect(turn).toBeLessThan(1.1 * upOf(start.frame).angleTo(place));
  });
});

test.each([0.25, 0.01, 5])('the near plane stays short of rings seen from latitude %f', (lat) => {
  placeCamera(camera, poseAt(lat, 0, 0.95), sphere, { body: 1.5, rings: [1.2, 2.3] });
  const corner = new Vector3(1, 1, -1).unproject(camera).distanceTo(camera.position);
  expect(corner).toBeLessThan(camera.position.y);
});
