/** Meshes of made-up surfaces, whose shape is known exactly. */
import { Color, SRGBColorSpace, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { bakeMesh } from '../../src/bake/mesh/bake-mesh.js';
import { lodLevels } from '../../src/bake/mesh/levels.js';
import { compileMeshKernel } from '../../src/bake/stages.js';
import { float, input } from '../../src/graph/scalar.js';
import { vec3 } from '../../src/graph/vector.js';
import { loadPreset } from '../../src/index.js';
import { loadMesh, quantile } from './load-mesh.js';

describe('a mesh', () => {
  const albedo = vec3(float(0.5), float(0.04), float(1));
  const meshOf = async (surface, segments, amplitude = 0.1) => {
    const ground = surface && { elevation: surface, surface, biomes: {} };
    const kernel = compileMeshKernel({ ground, albedo, roughness: float(1), causes: {} });
    return loadMesh((await bakeMesh({ kernel, segments, amplitude })).glb);
  };

  test('of a body with no ground is an evenly spaced unit sphere with radial normals and a matt colour', async () => {
    const { positions, normals, colors, indices, material } = await meshOf(null, 148);
    expect(
      quantile(
        positions.map((position, i) => position.distanceTo(normals[i])),
        1,
      ),
    ).toBeLessThan(1e-5);
    const areas = Array.from({ length: indices.length / 3 }, (_, i) =>
      new Triangle().setFromPointsAndIndices(positions, ...indices.subarray(3 * i, 3 * i + 3)).getArea(),
    );
    expect(quantile(areas, 1) / quantile(areas, 0)).toBeLessThan(1.45);
    expect(colors[0].distanceTo(new Vector3(...new Color().setRGB(0.5, 0.04, 1, SRGBColorSpace)))).toBeLessThan(1e-4);
    expect(material.metalness).toBe(0);
  });

  test('has the normals of its displaced surface', async () => {
    const { normals, directions } = await meshOf(input('y'), 148);
    // For r = 1 + 0.1 y, the normal is r times the direction, less 0.1 of the part of +Y that lies along the sphere.
    const errors = directions.map((d, i) =>
      d
        .clone()
        .multiplyScalar(1 + 0.2 * d.y)
        .sub(new Vector3(0, 0.1, 0))
        .angleTo(normals[i]),
    );
    expect(quantile(errors, 1)).toBeLessThan(0.001);
  });

  test('samples the same surface at every level', async () => {
    const radii = [];
    for (const segments of [380, 172])
      radii.push((await meshOf(input('footprint'), segments, 1)).positions[0].length());
    expect(radii[0]).toBeGreaterThan(1.01);
    expect(radii[1]).toBeCloseTo(radii[0], 6);
  });

  test('is the same bytes each time', async () => {
    const [first, second] = [await meshOf(input('x'), 40), await meshOf(input('x'), 40)];
    expect(Buffer.from(first.glb).equals(second.glb)).toBe(true);
  });
});

test.each([
  ['terrestrial', 12000, 12000, [0, 2400, 5600, 7600]],
  ['terrestrial', 6, 12000, [0, 1.2, 2.8, 3.8]],
  ['rocky', 5600, 5600, [0, 2200, 5000, 5800]],
  ['generic', 3000, 6000, [0, 900, 2000, 2600]],
])(
  '%s levels at a radius of %d km, against %d km, switch at %j',
  async (name, radiusKm, referenceRadiusKm, altitudes) => {
    const preset = await loadPreset({ extends: 'pelagia', radiusKm, lod: { class: name, referenceRadiusKm } });
    expect(lodLevels(preset).map(({ fromAltitudeKm }) => fromAltitudeKm)).toEqual(altitudes);
  },
);
