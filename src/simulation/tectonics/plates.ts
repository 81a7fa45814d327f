/**
 * Plates, each turning about its own pole, and what their edges make. This is one moment of their motion, not its
 * history. Plates are Voronoi cells of a warped sphere, and every pair's edge fades out past the junctions that end
 * it, so each result is smooth everywhere.
 */

import { vec3 } from 'gl-matrix';
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import { ease } from '../../sphere/easing.js';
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
interface Edge {
  across: Triple;
  closing: Triple;
  collision: number;
}

function edgeBetween(upper: Plate, lower: Plate): Edge {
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
  weighPlates(plates, ranked, shore, forms.plate);
  const edges = plates.map((a) => plates.map((b) => (a.buoyancy > b.buoyancy ? edgeBetween(a, b) : edgeBetween(b, a))));
  forms.folds.fill(REACH);
  addEdges(forms, edges, ranked, [xs, ys, zs], shore);
  return forms;
}

/** For each node, the nearest plates in order, and the cosine of the angle to each one's centre. */
interface Ranking {
  plates: Uint8Array;
  nearness: Float32Array;
}

function rankPlates(plates: Plate[], [xs, ys, zs]: VectorByNode): Ranking {
  const ranking = {
    plates: new Uint8Array(NEAREST * xs.length),
    nearness: new Float32Array(NEAREST * xs.length).fill(-2),
  };
  plates.forEach(({ centre }, plate) => {
    rankPlate(ranking, plate, centre, xs, ys, zs);
  });
  return ranking;
}

function rankPlate(
  { plates, nearness }: Ranking,
  plate: number,
  [x, y, z]: Triple,
  xs: Float32Array,
  ys: Float32Array,
  zs: Float32Array,
): void {
  for (let node = 0, first = 0; node < xs.length; node++, first += NEAREST) {
    const cosine = x * xs[node] + y * ys[node] + z * zs[node];
    let at = first + NEAREST - 1;
    if (cosine <= nearness[at]) continue;
    for (; at > first && cosine > nearness[at - 1]; at--) {
      nearness[at] = nearness[at - 1];
      plates[at] = plates[at - 1];
    }
    nearness[at] = cosine;
    plates[at] = plate;
  }
}

/** Sets each plate's buoyancy, and each node's plate in `owners`. */
function weighPlates(plates: Plate[], ranked: Ranking, shore: Float32Array, owners: Float32Array): void {
  const [sizes, sums] = [new Float64Array(plates.length), new Float64Array(plates.length)];
  for (let node = 0; node < shore.length; node++) {
    const own = ranked.plates[NEAREST * node];
    owners[node] = own;
    sizes[own]++;
    sums[own] += shore[node];
  }
  for (const [index, plate] of plates.entries()) plate.buoyancy = sums[index] / (sizes[index] || 1);
}

function addEdges(
  forms: PlateForms,
  edges: Edge[][],
  { plates, nearness }: Ranking,
  [xs, ys, zs]: VectorByNode,
  shore: Float32Array,
): void {
  for (let node = 0, first = 0; node < shore.length; node++, first += NEAREST) {
    for (let i = first; i < first + NEAREST; i++) {
      for (let j = i + 1; j < first + NEAREST; j++) {
        const rival = nearness[i > first ? first : j > first + 1 ? first + 1 : first + 2];
        const lead = (nearness[i] + nearness[j]) / 2 - rival;
        // Further plates lead by less still.
        if (lead <= -0.03) break;
        const { across, closing, collision } = edges[plates[i]][plates[j]];
        const onto = xs[node] * across[0] + ys[node] * across[1] + zs[node] * across[2];
        if (Math.abs(onto) > REACH) continue;
        if (i === first) forms.folds[node] = Math.min(forms.folds[node], Math.abs(onto));
        const speed = xs[node] * closing[0] + ys[node] * closing[1] + zs[node] * closing[2];
        addEdge(forms, node, onto, speed, collision, shore[node], ease(-0.03, 0.02, lead));
      }
    }
  }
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
  forms.chain[node] += continental * converging * (0.62 * hump(onto, 0.06, 0.06) + 0.4 * hump(onto, 0.115, 0.135));
  forms.plateau[node] +=
    colliding * ease(0.02, 0.08, onto) * ease(0.11 + 0.14 * converging, 0.08 + 0.1 * converging, onto);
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
