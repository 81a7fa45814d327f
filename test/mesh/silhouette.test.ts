import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { LOD_HYSTERESIS } from '../../src/runtime/planet-lod.js';
import { presetWorld } from '../worlds.js';

const PIXELS_PER_RADIAN = 540 / Math.tan((25 * Math.PI) / 180);
const BEARINGS = 1440;
const VIEWS = [
  [0, 1, 0],
  [1, 1, 1],
  [0.3, -0.2, -1],
  [-1, -0.6, 0.4],
];

/** For each bearing around the disc, the outline's angle from the centre: the farthest edge to cross that bearing. */
function outline({ positions, indices }, view, distance) {
  const turn = new Quaternion().setFromUnitVectors(new Vector3(...view).normalize(), new Vector3(0, 0, 1));
  const point = new Vector3();
  const points = Array.from({ length: positions.length / 3 }, (_, i) => {
    const { x, y, z } = point.fromArray(positions, 3 * i).applyQuaternion(turn);
    return { x: x / (distance - z), y: y / (distance - z), bearing: (Math.atan2(y, x) / 2 / Math.PI) * BEARINGS };
  });
  const nearLimb = 0.9 / Math.sqrt(distance * distance - 1);
  const radii = new Float64Array(BEARINGS);
  for (let i = 0; i < indices.length; i++) {
    const a = points[indices[i]];
    if (a.x * a.x + a.y * a.y < nearLimb * nearLimb) continue;
    const b = points[indices[i % 3 === 2 ? i - 2 : i + 1]];
    // Each edge comes up once in each direction, so the anticlockwise one is enough.
    const span = (b.bearing - a.bearing + BEARINGS) % BEARINGS;
    for (let bearing = Math.ceil(a.bearing); span < BEARINGS / 2 && bearing < a.bearing + span; bearing++) {
      const angle = (2 * Math.PI * bearing) / BEARINGS;
      const radius = (a.x * b.y - a.y * b.x) / (Math.cos(angle) * (b.y - a.y) - Math.sin(angle) * (b.x - a.x));
      const slot = (bearing + BEARINGS) % BEARINGS;
      if (radius > radii[slot]) radii[slot] = radius;
    }
  }
  return [...radii].map(Math.atan);
}

/** The most pixels, over the three switches, that 99% of the outline moves by. */
async function largestMove(preset) {
  const { folder } = await presetWorld(preset);
  const { lods, radiusKm } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
  const meshes = [];
  for (const { file } of lods) {
    const [mesh] = (await new NodeIO().read(join(folder, file))).getRoot().listMeshes()[0].listPrimitives();
    meshes.push({ positions: mesh.getAttribute('POSITION').getArray(), indices: mesh.getIndices().getArray() });
  }
  const moveInto = (level) => {
    // A descending camera switches nearest to the ground.
    const distance = 1 + ((1 - LOD_HYSTERESIS) * lods[level].fromAltitudeKm) / radiusKm;
    const moves = VIEWS.flatMap((view) => {
      const [fine, coarse] = [level - 1, level].map((index) => outline(meshes[index], view, distance));
      expect(Math.min(...fine, ...coarse)).toBeGreaterThan(0.95 * Math.asin(1 / distance));
      return fine.map((angle, bearing) => Math.abs(angle - coarse[bearing]) * PIXELS_PER_RADIAN);
    });
    return moves.sort((a, b) => a - b)[Math.floor(0.99 * moves.length)];
  };
  return Math.max(...[1, 2, 3].map(moveInto));
}

test.each(['pelagia', 'verdance', 'astra', 'moon', 'desert-world', 'ice-world', 'gas-giant'])(
  '%s: a switch of level moves the outline by under 2 pixels of 1080',
  async (preset) => expect(await largestMove(preset)).toBeLessThan(2),
);
