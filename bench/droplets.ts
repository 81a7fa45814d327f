import { Random } from '../src/noise/random.js';
import { rainDroplets } from '../src/simulation/erosion/droplets.js';
import { latticeOf } from '../src/sphere/lattice.js';
import type { Section } from './section.js';

const [CELLS, COUNT] = [256, 50_000];

export const droplets: Section = {
  name: 'droplets',
  title: 'Droplet erosion',
  measure({ noiseCallSeconds }) {
    const grid = latticeOf(CELLS);
    const random = new Random(1);
    // Rough hills with no sea, so that no droplet ends early. The rain falls on one face.
    const heights = Float32Array.from({ length: grid.nodeCount }, (_, node) => {
      const [x, y, z] = grid.directions.subarray(3 * node, 3 * node + 3);
      return 0.5 + 0.1 * (Math.sin(9 * x) + Math.sin(11 * y) + Math.sin(13 * z)) + 0.002 * random.next();
    });
    const sources = grid.nodeAt.slice(0, (CELLS + 1) * (CELLS + 1));
    const before = process.cpuUsage();
    rainDroplets(grid, heights, sources, COUNT, random);
    const { user, system } = process.cpuUsage(before);
    const value = (user + system) / 1e6 / noiseCallSeconds / 1e6;
    return [{ label: `50,000 on ${CELLS} x ${CELLS} cells`, value, unit: 'million noise calls', atMost: 10 }];
  },
};
