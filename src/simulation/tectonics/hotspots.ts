/** Chains of volcanoes left by plates that pass over plumes: the youngest is the highest, and the older have sunk. */
import { vec3 } from 'gl-matrix';
import type { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';
import type { Lattice } from '../../sphere/lattice.js';

export interface Volcano {
  centre: Triple;
  /** In radians. */
  radius: number;
  /** 1 just reaches the surface from the deep floor. */
  height: number;
}

export function traceHotspots(random: Random, count: number): Volcano[] {
  return Array.from({ length: count }).flatMap(() => {
    const [place, heading] = random.frame();
    const length = Math.floor(random.between(5, 14));
    return Array.from({ length }, (_, age): Volcano => {
      vec3.normalize(heading, vec3.scaleAndAdd(heading, heading, random.direction(), 0.22));
      vec3.normalize(place, vec3.scaleAndAdd(place, place, heading, random.between(0.014, 0.036)));
      const height = random.between(0.85, 1.3) * (1.1 - (0.5 * age) / length);
      return { centre: [...place], radius: random.between(0.018, 0.032), height };
    });
  });
}

/** The height of the volcanoes at each node, spreading outward from the node under each summit. */
export function raiseVolcanoes(grid: Lattice, volcanoes: Volcano[]): Float32Array {
  const heights = new Float32Array(grid.nodeCount);
  const [around, weights] = [new Int32Array(4), new Float64Array(4)];
  for (const { centre, radius, height } of volcanoes) {
    grid.surround(...centre, around, weights);
    const reached = new Set(around);
    for (const node of reached) {
      const inward = 1 - vec3.distance(centre, grid.directions.subarray(3 * node, 3 * node + 3)) / radius;
      if (inward <= 0) continue;
      heights[node] = Math.max(heights[node], height * inward * inward * (3 - 2 * inward));
      for (let k = 0; k < 4; k++) reached.add(grid.neighbours[8 * node + k]);
    }
  }
  return heights;
}
