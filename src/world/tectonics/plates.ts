/**
 * Plates, each turning about its own pole, and what their edges make. This is one moment of their motion, not its
 * history. Plates are Voronoi cells of a warped sphere, and every pair's edge fades out past the junctions that end
 * it, so each result is smooth everywhere.
 */
import { vec3 } from 'gl-matrix';
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import type { VectorByNode } from '../../sphere/filters.js';
import type { Lattice } from '../../sphere/lattice.js';

export const EDGE_FORMS = ['chain', 'plateau', 'arc', 'trench', 'ridge', 'rift', 'crust', 'folds'] as const;

/**
 * Each form is from 0 to about 1, but for `crust`, which is added to the continent field, and `folds`, which is the
 * distance in radians from the nearest edge.
 */
export type PlateForms = Record<(typeof EDGE_FORMS)[number] | 'plate', Float32Array>;

interface Plate {
  centre: Triple;
  /** Its axis of rotation, as long as its speed. */
  spin: Triple;
  /** The mean of the continent field over it. The more buoyant plate rides over the other. */
  buoyancy: number;
}

/** Only this many of the nearest plates can have an edge that reaches a point. */
const NEAREST = 4;
const REACH = 0.36;

const clamp01 = (x: number): number => Math.min(1, Math.max(0, x));
function ease(from: number, to: number, x: number): number {
  const t = clamp01((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}
function hump(x: number, centre: number, halfWidth: number): number {
  const t = (x - centre) / halfWidth;
  return t * t < 1 ? (1 - t * t) * (1 - t * t) : 0;
}

/** The further of two candidates each time: plates differ in size, yet none is a sliver. */
function scatterPlates(random: Random, count: number): Plate[] {
  const plates: Plate[] = [];
  const crowding = (point: Triple): number => Math.max(...plates.map(({ centre }) => vec3.dot(centre, point)));
  while (plates.length < count) {
    const [a, b] = [random.direction(), random.direction()];
    const spin = random.direction();
    vec3.scale(spin, spin, random.between(0.6, 1.2));
    plates.push({ centre: crowding(a) < crowding(b) ? a : b, spin, buoyancy: 0 });
  }
  return plates;
}

/** Vectors whose dot products with a point give the distance onto the upper plate and the speed of closing. */
function edgeBetween(upper: Plate, lower: Plate): { across: Triple; closing: Triple; collision: number } {
  const [across, closing]: Triple[] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  vec3.normalize(across, vec3.sub(across, upper.centre, lower.centre));
  vec3.cross(closing, across, vec3.sub(closing, lower.spin, upper.spin));
  return { across, closing, collision: ease(-0.14, -0.02, lower.buoyancy) };
}

/** `warped` is where each node lies on the warped sphere, and `shore` the continent field, 0 at the coast. */
export function movePlates(
  grid: Lattice,
  [xs, ys, zs]: VectorByNode,
  shore: Float32Array,
  random: Random,
  count: number,
): PlateForms {
  const plates = scatterPlates(random, count);
  const { nodeCount } = grid;
  const forms = Object.fromEntries(
    [...EDGE_FORMS, 'plate'].map((name) => [name, new Float32Array(nodeCount)]),
  ) as PlateForms;
  const ranked = rankPlates(plates, [xs, ys, zs]);
  const sizes = new Float64Array(count);
  for (let node = 0; node < nodeCount; node++) sizes[ranked[NEAREST * node]]++;
  for (let node = 0; node < nodeCount; node++) {
    const own = ranked[NEAREST * node];
    forms.plate[node] = own;
    plates[own].buoyancy += shore[node] / sizes[own];
  }
  const edges = plates.map((a) => plates.map((b) => (a.buoyancy > b.buoyancy ? edgeBetween(a, b) : edgeBetween(b, a))));

  const point: Triple = [0, 0, 0];
  const nearness = new Float64Array(NEAREST);
  forms.folds.fill(REACH);
  for (let node = 0; node < nodeCount; node++) {
    vec3.set(point, xs[node], ys[node], zs[node]);
    for (let k = 0; k < NEAREST; k++) nearness[k] = vec3.dot(point, plates[ranked[NEAREST * node + k]].centre);
    for (let i = 0; i < NEAREST; i++) {
      for (let j = i + 1; j < NEAREST; j++) {
        const { across, closing, collision } = edges[ranked[NEAREST * node + i]][ranked[NEAREST * node + j]];
        const onto = vec3.dot(point, across);
        const rival = nearness[i > 0 ? 0 : j > 1 ? 1 : 2];
        const weight = ease(-0.03, 0.02, (nearness[i] + nearness[j]) / 2 - rival);
        if (weight === 0 || Math.abs(onto) > REACH) continue;
        if (i === 0) forms.folds[node] = Math.min(forms.folds[node], Math.abs(onto));
        addEdge(forms, node, onto, vec3.dot(point, closing), collision, shore[node], weight);
      }
    }
  }
  return forms;
}

/** For each node, the nearest plates in order. */
function rankPlates(plates: Plate[], [xs, ys, zs]: VectorByNode): Uint8Array {
  const ranked = new Uint8Array(NEAREST * xs.length);
  const best = new Float64Array(NEAREST);
  for (let node = 0, first = 0; node < xs.length; node++, first += NEAREST) {
    best.fill(-2);
    for (let plate = 0; plate < plates.length; plate++) {
      const { centre } = plates[plate];
      const nearness = centre[0] * xs[node] + centre[1] * ys[node] + centre[2] * zs[node];
      let rank = NEAREST - 1;
      if (nearness <= best[rank]) continue;
      for (; rank > 0 && nearness > best[rank - 1]; rank--) {
        best[rank] = best[rank - 1];
        ranked[first + rank] = ranked[first + rank - 1];
      }
      best[rank] = nearness;
      ranked[first + rank] = plate;
    }
  }
  return ranked;
}

/** The section across one edge. `onto` is the distance in radians onto the upper plate. */
function addEdge(
  forms: PlateForms,
  node: number,
  onto: number,
  closing: number,
  collision: number,
  shore: number,
  weight: number,
): void {
  const converging = weight * ease(0.05, 0.7, closing);
  const spreading = weight * ease(0, -0.5, closing);
  const continental = ease(-0.2, -0.04, shore);
  const colliding = converging * collision * continental;
  const subducting = converging - colliding;
  forms.chain[node] += continental * converging * (0.66 * hump(onto, 0.06, 0.07) + 0.48 * hump(onto, 0.14, 0.21));
  forms.plateau[node] +=
    colliding * ease(0.02, 0.08, onto) * ease(0.12 + 0.16 * converging, 0.08 + 0.1 * converging, onto);
  forms.arc[node] += (1 - continental) * Math.sqrt(converging) * weight * hump(onto, 0.045, 0.05);
  forms.trench[node] += subducting * hump(onto, -0.012, 0.03);
  const flank = 1 - Math.abs(onto) / REACH;
  forms.ridge[node] += spreading * flank * flank * flank;
  forms.rift[node] += spreading * (hump(onto, 0, 0.028) - 0.3 * hump(onto, 0, 0.1));
  const overriding = 0.17 * continental * hump(onto, 0.1, 0.13) - 0.17 * hump(onto, -0.1, 0.14);
  forms.crust[node] +=
    subducting * overriding +
    0.15 * colliding * hump(onto, 0.06, 0.3) -
    0.16 * spreading * hump(onto, 0, 0.25) * ease(0.3, 0.05, shore);
}
