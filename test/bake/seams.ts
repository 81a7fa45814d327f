/**
 * A seam is a step between faces that is larger than the steps beside it within them. The bound is relative, so
 * one check serves smooth and rough maps, and it is taken along each of the 12 edges and at each of the 8 corners.
 */
import { directionOf, FACES, mean, texelAt } from './baked-world.js';

function step({ images, channels }, a, b) {
  const [here, there] = [images[a.face].data, images[b.face].data];
  const compared = Math.min(3, channels);
  let sum = 0;
  for (let k = 0; k < compared; k++) sum += Math.abs(here[a.index * channels + k] - there[b.index * channels + k]);
  return sum / compared;
}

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

/** For each side of each face, and each place along it: the texel across the edge, then the four nearest within. */
function bordersOf(size) {
  const stored = ([face, x, y]) => ({ face, index: y * size + x });
  return FACES.flatMap((face) =>
    sidesOf(face, size - 1).map((side) => {
      const across = (along) => texelAt(directionOf(side(along, -0.51), size), size);
      return {
        edge: `edge ${[face, across(size / 2)[0]].sort()}`,
        ends: [0, size - 1].map((end) => `corner ${directionOf(side(end, 0), size).map(Math.sign)}`),
        lines: Array.from({ length: size }, (_, along) =>
          [across(along), ...[0, 1, 2, 3].map((depth) => side(along, depth))].map(stored),
        ),
      };
    }),
  );
}
const bordersBySize = {};

export function findSeams(map) {
  const edges = new Map();
  const corners = new Map();
  bordersBySize[map.size] ??= bordersOf(map.size);
  for (const { edge, ends, lines } of bordersBySize[map.size]) {
    const steps = lines.map((line) => ({
      across: step(map, line[0], line[1]),
      within: [1, 2, 3].map((depth) => step(map, line[depth], line[depth + 1])),
    }));
    push(edges, edge, steps);
    push(corners, ends[0], steps.slice(0, 4));
    push(corners, ends[1], steps.slice(-4));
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
