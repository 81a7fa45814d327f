/**
 * A seam is a step between faces that is larger than the steps beside it within them. The bound is relative, so
 * one check serves smooth and rough maps, and it is taken along each of the 12 edges and at each of the 8 corners.
 */
import { directionOf, FACES, mean, texelAt } from './baked-world.js';

const step = (map, a, b) => {
  const other = map.at(b);
  return mean(map.at(a).map((value, channel) => Math.abs(value - other[channel])));
};

/** A side of a face as texels `along` it and `depth` in from it; depth -1 is on the next face. */
const sidesOf = (face, last) => [
  (along, depth) => [face, depth, along],
  (along, depth) => [face, last - depth, along],
  (along, depth) => [face, along, depth],
  (along, depth) => [face, along, last - depth],
];

function push(groups, key, value) {
  groups.set(key, [...(groups.get(key) ?? []), value]);
}

export function findSeams(map) {
  const { size } = map;
  const edges = new Map();
  const corners = new Map();
  for (const face of FACES) {
    for (const side of sidesOf(face, size - 1)) {
      const across = (along) => texelAt(directionOf(side(along, -0.51), size), size);
      const steps = Array.from({ length: size }, (_, along) => ({
        across: step(map, side(along, 0), across(along)),
        within: [0, 1, 2].map((depth) => step(map, side(along, depth), side(along, depth + 1))),
      }));
      push(edges, `edge ${[face, across(size / 2)[0]].sort()}`, steps);
      for (const end of [0, size - 1]) {
        const corner = `corner ${directionOf(side(end, 0), size).map(Math.sign)}`;
        push(corners, corner, end === 0 ? steps.slice(0, 4) : steps.slice(-4));
      }
    }
  }

  const seams = [];
  // Slack in stored steps: one in 255 along an edge, and more at a corner, where there are few texels.
  const level = (2 ** map.images[0].depth - 1) / 255;
  for (const [name, sides] of edges) {
    const steps = sides.flat();
    // A coast may follow an edge for a few texels. Capped, its few large steps cannot pass for a seam's many.
    const cap = 4 * mean(steps.map(({ within }) => mean(within.slice(1)))) + 8 * level;
    const typical = (pick) => mean(steps.map((each) => Math.min(cap, pick(each))));
    const within = mean([1, 2].map((depth) => typical(({ within }) => within[depth])));
    const near = Math.max(
      typical(({ across }) => across),
      typical(({ within }) => within[0]),
    );
    if (near > 2 * within + level) seams.push(name);
  }
  for (const [name, sides] of corners) {
    const steps = sides.flat();
    const within = Math.max(...steps.flatMap(({ within }) => within));
    if (mean(steps.map(({ across }) => across)) > within + 2 * level) seams.push(name);
  }
  return { seams, edges: edges.size, corners: corners.size };
}
