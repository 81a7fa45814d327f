/** A plant's far form: pictures of it from two sides and from above, on three crossed cards. */

import { linearFromSrgb, srgbFromLinear } from '../../shading/srgb.js';
import type { Triple } from '../../sphere/cube.js';
import type { PlantImage } from './paint.js';
import { grey, PlantMesh, unit, type Vertex } from './plant-mesh.js';
import type { Plant } from './trees.js';

const TILE = 128;
/** Each view's axes: across the picture, down it, and toward the eye. The pictures fill three tiles of four. */
const VIEWS = [
  [0, 1, 2],
  [2, 1, 0],
  [0, 2, 1],
];
const WIDTH = 4 * TILE;
const MARGIN = 0.04;
const LINEAR_BY_BYTE = Float64Array.from({ length: 256 }, (_, byte) => linearFromSrgb(byte / 255));

/** Draws the nearest opaque texel of each triangle, unlit. `project` gives texels of the picture, and nearness. */
function draw({ mesh, paint }: Plant, project: (position: Triple) => Triple, { rgba }: PlantImage): void {
  const nearest = new Float32Array(WIDTH * TILE).fill(-Infinity);
  for (let first = 0; first < mesh.indices.length; first += 3) {
    const [p, q, r] = mesh.indices.slice(first, first + 3).map((index) => mesh.vertices[index]);
    const [a, b, c] = [p, q, r].map(({ position }) => project(position));
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= Math.max(a[1], b[1], c[1]); y++) {
      for (let x = Math.ceil(Math.min(a[0], b[0], c[0])); x <= Math.max(a[0], b[0], c[0]); x++) {
        const wa = ((b[0] - x) * (c[1] - y) - (c[0] - x) * (b[1] - y)) / area;
        const wb = ((c[0] - x) * (a[1] - y) - (a[0] - x) * (c[1] - y)) / area;
        const wc = 1 - wa - wb;
        if (!(wa >= 0 && wb >= 0 && wc >= 0)) continue;
        const nearness = wa * a[2] + wb * b[2] + wc * c[2];
        const texel = y * WIDTH + x;
        if (nearness <= nearest[texel]) continue;
        const column = Math.round((wa * p.uv[0] + wb * q.uv[0] + wc * r.uv[0]) * (paint.width - 1));
        const row = Math.round((wa * p.uv[1] + wb * q.uv[1] + wc * r.uv[1]) * (paint.width - 1));
        const source = 4 * (row * paint.width + column);
        if (!paint.rgba[source + 3]) continue;
        nearest[texel] = nearness;
        for (let channel = 0; channel < 3; channel++) {
          const tint = wa * p.color[channel] + wb * q.color[channel] + wc * r.color[channel];
          rgba[4 * texel + channel] = 255 * srgbFromLinear(LINEAR_BY_BYTE[paint.rgba[source + channel]] * tint);
        }
        rgba[4 * texel + 3] = 255;
      }
    }
  }
}

/** Gives clear texels the mean colour of the rest, which is what filtering blends the outline with. Returns it, linear. */
function fillClear({ rgba }: PlantImage): number[] {
  const sums = [0, 0, 0, 0];
  for (let byte = 0; byte < rgba.length; byte++) sums[byte % 4] += LINEAR_BY_BYTE[rgba[byte]];
  const mean = sums.slice(0, 3).map((sum) => sum / sums[3]);
  const bytes = mean.map((value) => 255 * srgbFromLinear(value));
  for (let byte = 0; byte < rgba.length; byte += 4) if (!rgba[byte + 3]) rgba.set(bytes, byte);
  return mean;
}

export function farForm(plant: Plant): { mesh: PlantMesh; paint: PlantImage; meanColor: number[] } {
  const points = plant.mesh.vertices.map(({ position }) => position);
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => pick(...points.map((point) => point[axis]))),
  );
  const toShare = (value: number, axis: number): number =>
    MARGIN + ((1 - 2 * MARGIN) * (value - low[axis])) / (high[axis] - low[axis]);
  // The level card lies where the plant spreads most.
  const spread = points.map(([x, , z]) => x * x + z * z);
  const crown =
    points.reduce((sum, [, y], index) => sum + y * spread[index], 0) / spread.reduce((sum, one) => sum + one);

  const paint = { width: WIDTH, height: TILE, rgba: new Uint8ClampedArray(4 * WIDTH * TILE) };
  const mesh = new PlantMesh();
  for (const [tile, [right, down, toward]] of VIEWS.entries()) {
    const project = (point: Triple): Triple => [
      TILE * (tile + toShare(point[right], right)) - 0.5,
      TILE * toShare(point[down], down) - 0.5,
      point[toward],
    ];
    draw(plant, project, paint);
    const corner = (u: number, v: number): Vertex => {
      const position: Triple = [0, crown, 0];
      const normal: Triple = [0, 0.9, 0];
      [position[right], position[down]] = [[low, high][u][right], [low, high][v][down]];
      normal[right] = 2 * u - 1;
      if (down !== 1) normal[down] = 2 * v - 1;
      const [x, y] = project(position);
      return { position, normal: unit(normal), uv: [(x + 0.5) / WIDTH, (y + 0.5) / TILE], color: grey(1) };
    };
    mesh.grid([0, 1].map((v) => [corner(0, v), corner(1, v)]));
  }
  return { mesh, paint, meanColor: fillClear(paint) };
}
