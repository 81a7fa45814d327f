/** A stone with flat faces and worn edges, 1 high. Shading turns it about its middle, so that no two look alike. */
import { vec3 } from 'gl-matrix';
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import { evenDirections } from '../../sphere/directions.js';
import { BARK_WIDTH, PlantTexture, tinted } from './paint.js';
import { across, along, grey, PlantMesh, unit, type Vertex } from './plant-mesh.js';
import type { Plant } from './trees.js';

/** As in plant.glsl. */
const MIDDLE: Triple = [0, 0.3, 0];
const CORNERS = 24;
/** Over its height. */
const [COBBLE_LENGTH, COBBLE_WIDTH] = [1.3, 1.1];
const COLOR: Triple = [128, 126, 124];

/** The faces of the convex hull of a few points, each anticlockwise from outside. */
function hullOf(points: Triple[]): Triple[][] {
  const triples = points.flatMap((a, i) =>
    points.slice(i + 1).flatMap((b, j) => points.slice(i + j + 2).map((c) => [a, b, c])),
  );
  return triples
    .flatMap(([a, b, c]) => [
      [a, b, c],
      [a, c, b],
    ])
    .filter((face) => points.every((point) => vec3.dot(along(point, face[0], -1), normalOf(face)) < 1e-9));
}

const normalOf = ([a, b, c]: Triple[]): Triple => across(along(b, a, -1), along(c, a, -1));

const paintOf = (random: Random): PlantTexture =>
  new PlantTexture(COLOR, (across, up) => {
    const [x, y] = [9 * across, 40 * up];
    const mottle = Math.sin(x + 2 * Math.sin(1.3 * y)) * Math.sin(y + 2 * Math.sin(1.7 * x));
    return tinted(COLOR, 0.9 + 0.06 * mottle + 0.2 * random.next());
  });

export function stone(random: Random): Plant {
  const paint = paintOf(random);
  // Corners in knots about those of a box, which gives it broad faces between chipped edges.
  const offsets = Array.from({ length: CORNERS }, (_, corner): Triple => {
    const box: Triple = [(corner & 1) - 0.5, ((corner >> 1) & 1) - 0.5, ((corner >> 2) & 1) - 0.5];
    const jostled = along(box, random.direction(), 0.42);
    return along(jostled, unit(jostled), 0.65 * (0.85 - vec3.length(jostled)));
  });
  return { mesh: meshOf(offsets, 0.35), paint };
}

/** A stone that a stream has rolled smooth. It has as many faces as any other, and is shaded as if it had none. */
export function cobble(random: Random): Plant {
  const paint = paintOf(random);
  const even = evenDirections(CORNERS);
  const offsets = Array.from({ length: CORNERS }, (_, corner): Triple => {
    const [x, y, z] = even.subarray(3 * corner);
    return [x, y / COBBLE_LENGTH, (z * COBBLE_WIDTH) / COBBLE_LENGTH];
  });
  return { mesh: meshOf(offsets, 100), paint };
}

/** `rounding` is how far normals lean from their face's toward the way out from the middle. */
function meshOf(offsets: Triple[], rounding: number): PlantMesh {
  const scale = (1 - MIDDLE[1]) / Math.max(...offsets.map(([, y]) => y));
  const mesh = new PlantMesh();
  for (const face of hullOf(offsets)) {
    const flat = normalOf(face);
    const right = unit(along(face[1], face[0], -1));
    const down = across(flat, right);
    const vertexOf = (offset: Triple): Vertex => ({
      position: along(MIDDLE, offset, scale),
      normal: unit(along(flat, unit(offset), rounding)),
      uv: [BARK_WIDTH * (0.5 + 0.42 * vec3.dot(offset, right)), 0.5 + 0.105 * vec3.dot(offset, down)],
      color: grey(1),
    });
    mesh.indices.push(...face.map((_, corner) => mesh.vertices.length + corner));
    mesh.vertices.push(...face.map(vertexOf));
  }
  return mesh;
}
