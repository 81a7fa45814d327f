import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Beams } from '../../src/sampling/pictures/beams.js';
import { aimRay, cameraAt } from '../../src/sampling/pictures/camera.js';
import { placesFor } from '../../src/sampling/pictures/ground-source.js';
import { levelsOf, mapGround } from '../../src/sampling/pictures/map-ground.js';
import { Painter } from '../../src/sampling/pictures/painter.js';
import { Relief } from '../../src/sampling/pictures/relief.js';
import { faceDirection, texelCentre } from '../../src/sphere/cube.js';
import { GroundProbe } from '../../src/viewer/ground-probe.js';
import { frameAt, placeCamera } from '../../src/viewer/pose.js';

const AMPLITUDE = 0.015;

/** Ranges that hide one another, on the scale that a view needs. */
function ranges(frequency: number) {
  const elevationAt = (x, y, z) => {
    const scale = frequency / Math.hypot(x, y, z);
    return Math.sin(scale * x + Math.sin(scale * y)) * Math.cos(scale * (0.7 * y + 0.5 * z));
  };
  const source = {
    amplitude: AMPLITUDE,
    outputs: ['surface'],
    sample({ x, y, z }, indices, { surface }) {
      for (const index of indices) surface[index] = elevationAt(x[index], y[index], z[index]);
    },
  };
  const gapAt = (point: Vector3, exaggeration = 1) =>
    point.length() - 1 - exaggeration * AMPLITUDE * elevationAt(...point.toArray());
  return { source, gapAt };
}

const rayOf = (camera, x, y) => {
  const ray = { origin: [0, 0, 0], direction: [0, 0, 0] };
  aimRay(camera, x, y, ray);
  return ray;
};

/** Draws one of the ground's vectors as a colour. */
function showing(name: string) {
  const planes = {};
  const plane = (key) => (planes[key] ??= new Float32Array(1024));
  const run = (count) => {
    for (let ray = 0; ray < count; ray++) {
      const hit = plane('hit')[ray];
      for (const axis of 'xyz') plane(`color.${axis}`)[ray] = hit && 0.5 + 0.5 * plane(`${name}.${axis}`)[ray];
      plane('alpha')[ray] = hit;
    }
  };
  // Every ray toward the sun ends at once.
  const sunRay = { outputNames: [], input: (key) => plane(`to ${key}`), output: plane, run() {} };
  return { sunRay, groundInputs: [], reach: 0, input: plane, output: plane, run };
}

function paint(source, camera, cuts = [[0, 0, camera.width, camera.height]]) {
  const rowBytes = 4 * camera.width;
  const pixels = new Uint8Array(rowBytes * camera.height);
  const painter = new Painter(source, showing('normal'));
  for (const [left, top, width, height] of cuts) {
    const bytes = pixels.subarray(top * rowBytes + 4 * left);
    painter.paint(camera, { left, top, width, height }, { bytes, rowBytes, hasAlpha: true, stars: camera });
  }
  return pixels;
}

test.each([
  { lat: 20, lon: 140, heading: 0, tilt: 0 },
  { lat: -90, lon: -30, heading: 75, tilt: 60 },
  { lat: 5, lon: 200, heading: -130, tilt: 120 },
])("rays are those of the viewer's camera at %o", (stance) => {
  const viewer = new PerspectiveCamera(35, 300 / 200);
  placeCamera(viewer, { frame: frameAt(stance), altitude: 0.5, tilt: stance.tilt }, new GroundProbe(), { body: 1 });
  const { origin, direction } = rayOf(cameraAt({ ...stance, radius: 1.5 }, 300, 200), 270, 50);
  const sight = new Vector3(0.8, 0.5, 0.5).unproject(viewer).sub(viewer.position).normalize();
  expect(viewer.position.distanceTo(new Vector3(...origin))).toBeLessThan(1e-9);
  expect(sight.distanceTo(new Vector3(...direction))).toBeLessThan(1e-9);
});

test.each([
  ['the limb from afar', { lat: 10, lon: 20, tilt: 14, radius: 4 }, 12, 1],
  ['exaggerated ground', { lat: 10, lon: 20, tilt: 16, radius: 4 }, 8, 6],
  ["the horizon over a cube's corner", { lat: 30, lon: 45, tilt: 75, radius: 1.035 }, 40, 1],
  ['the horizon over a pole', { lat: 84, lon: 0, tilt: 80, radius: 1.02 }, 40, 1],
])('each ray stops at the first ground that it meets: %s', (_, stance, frequency, exaggeration) => {
  const { source, gapAt } = ranges(frequency);
  const camera = cameraAt({ heading: 0, ...stance }, 64, 400);
  const beams = new Beams(new Relief(source, exaggeration), 400);
  beams.cover(camera, 0, 0, 64, 400);
  const counts = { hits: 0, misses: 0 };
  for (let y = 100.5; y < 300; y++) {
    for (let x = 1.5 + (y % 7); x < 64; x += 21) {
      const ray = rayOf(camera, x, y);
      const distance = beams.follow(ray, camera.pixel, x, y);
      const pixelsAbove = (along) =>
        gapAt(new Vector3(...ray.direction).multiplyScalar(along).add(new Vector3(...ray.origin)), exaggeration) /
        (along * camera.pixel[0]);
      let deepest = 0;
      const step = (stance.radius - 1) / 200;
      for (let along = step; along < Math.min(distance, 2 * Math.sqrt(stance.radius ** 2 - 1)); along += step) {
        deepest = Math.max(deepest, -pixelsAbove(along));
      }
      expect(deepest, `through the ground at ${x}, ${y}`).toBeLessThan(1);
      if (distance < Infinity) expect(Math.abs(pixelsAbove(distance)), `${x}, ${y}`).toBeLessThan(1);
      counts[distance < Infinity ? 'hits' : 'misses']++;
    }
  }
  expect(Math.min(counts.hits, counts.misses)).toBeGreaterThan(100);
});

test('a range beyond the horizon is met where it stands, by rays that are already rising', () => {
  const camera = cameraAt({ lat: 0, lon: 0, heading: 0, tilt: 82, radius: 1.03 }, 8, 200);
  const source = {
    amplitude: 0.15,
    outputs: ['surface'],
    sample({ x, y, z }, indices, { surface }) {
      for (const at of indices) {
        surface[at] = Math.min(1, Math.max(0, 6 * (y[at] / Math.hypot(x[at], y[at], z[at]) - 0.35)));
      }
    },
  };
  const relief = new Relief(source);
  const beams = new Beams(relief, 200);
  beams.cover(camera, 0, 0, 8, 200);
  let rising = 0;
  for (let y = 0.5; y < 200; y++) {
    const ray = rayOf(camera, 4.5, y);
    const distance = relief.cast(ray, camera.pixel);
    if (distance === Infinity) continue;
    if (distance > -new Vector3(...ray.origin).dot(new Vector3(...ray.direction))) rising++;
    expect(beams.follow(ray, camera.pixel, 4.5, y) / distance, `row ${y}`).toBeCloseTo(1, 1);
  }
  expect(rising).toBeGreaterThan(30);
});

test('normals are the slopes of the ground, whether it faces the eye or lies at a low angle', () => {
  const { source, gapAt } = ranges(40);
  const camera = cameraAt({ lat: 30, lon: 45, heading: 0, tilt: 62, radius: 1.04 }, 32, 400);
  const [pixels, relief, errors] = [paint(source, camera), new Relief(source), []];
  for (let y = 0; y < 400; y++) {
    const ray = rayOf(camera, 16.5, y + 0.5);
    const point = new Vector3(...ray.direction).multiplyScalar(relief.cast(ray, camera.pixel));
    if (pixels[4 * (32 * y + 16) + 3] < 255) continue;
    point.add(new Vector3(...ray.origin));
    const rises = [0, 1, 2].map((axis) => gapAt(new Vector3().setComponent(axis, 1e-6).add(point)) - gapAt(point));
    const drawn = new Vector3().fromArray(pixels, 4 * (32 * y + 16)).subScalar(127.5);
    errors.push(drawn.angleTo(new Vector3(...rises)));
  }
  // Pixels on a ridge blend two slopes.
  expect(errors.toSorted((a, b) => a - b)[Math.floor(0.95 * errors.length)]).toBeLessThan(0.02);
});

test("an outline's alpha is the share of each pixel that the body covers", () => {
  const camera = cameraAt({ lat: 0, lon: 0, heading: 0, tilt: 0, radius: 4 }, 60, 60);
  const pixels = paint({ amplitude: 0, outputs: [], sample() {} }, camera);
  const radius = 1 / Math.sqrt(15) / camera.pixel[0];
  const errors = [];
  for (let pixel = 0; pixel < 3600; pixel++) {
    const inside = radius - Math.hypot((pixel % 60) - 29.5, Math.floor(pixel / 60) - 29.5);
    if (Math.abs(inside) < 0.5) errors.push(Math.abs(pixels[4 * pixel + 3] / 255 - (inside + 0.5)));
  }
  expect(errors.length).toBeGreaterThan(100);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.05);
});

test('a picture is the same however it is cut up', () => {
  const { source } = ranges(40);
  const camera = cameraAt({ lat: 30, lon: 45, heading: 20, tilt: 75, radius: 1.03 }, 301, 61);
  const cuts = [
    [37, 23, 264, 38],
    [0, 0, 37, 61],
    [38, 0, 263, 23],
    [37, 0, 1, 23],
  ];
  expect(Buffer.compare(paint(source, camera, cuts), paint(source, camera))).toBe(0);
});

test("maps are smooth across a cube's edges and corners, at any footprint", () => {
  const size = 32;
  const valueAt = ([x, y, z]) => 0.5 + 0.25 * (x - y + z);
  const texels = Uint16Array.from({ length: 6 * size * size }, (_, at) => {
    const [s, t] = [at % size, Math.floor(at / size) % size].map((index) => texelCentre(index, size));
    return 65535 * valueAt(faceDirection(Math.floor(at / size / size), s, t));
  });
  const ground = mapGround(
    [{ outputs: ['surface'], size, levels: levelsOf(texels, size), offset: 0, scale: 1 / 65535 }],
    1,
  );
  const [places, surface] = [placesFor(1), new Float32Array(1)];
  for (const [footprint, tolerance] of [
    [0, 0.0035],
    [0.08, 0.012],
  ]) {
    for (let at = 0; at < 6 * 21; at++) {
      const direction = faceDirection(at % 6, at & 1 ? 0.999 : -0.999, Math.floor(at / 6) / 10 - 1);
      [places.x[0], places.y[0], places.z[0], places.footprint[0]] = [...direction, footprint];
      ground.sample(places, Int32Array.of(0), { surface });
      expect(Math.abs(surface[0] - valueAt(direction))).toBeLessThan(tolerance);
    }
  }
});
