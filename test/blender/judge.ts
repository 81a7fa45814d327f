/** What is asked of Blender's renders. The truth is the baked height map, which shares no tangent with the export. */
import { cross, directionOf, FACES, mean, minus, texelAt, times, unit } from '../bake/baked-world.js';
import type { View } from './shoot.js';

const plus = (a, b) => minus(a, times(b, -1));
const brightness = (image, pixel) => image[4 * pixel] + image[4 * pixel + 1] + image[4 * pixel + 2];
const axesOf = ({ toward, right }) => [right, cross(toward, right)];

/** Each face head on, lit from its right, left, top and bottom. */
export const FACE_VIEWS: View[] = FACES.map((face) => {
  const toward = directionOf([face, 0, 0], 1);
  const right = unit(minus(directionOf([face, 1, 0], 1), directionOf([face, -1, 0], 1)));
  const suns = axesOf({ toward, right }).flatMap((axis) => [0.6, -0.6].map((lean) => plus(toward, times(axis, lean))));
  return { toward, right, span: 1, pixels: 64, suns };
});

/** The eight corners, which between them show all twelve edges, at about four pixels to a texel. */
export const CORNER_VIEWS: View[] = Array.from({ length: 8 }, (_, corner) => {
  const toward = unit([1, 2, 4].map((bit) => (corner & bit ? 1 : -1)));
  const right = unit(cross([0.2, 1, 0], toward));
  const sun = plus(toward, times(plus(...axesOf({ toward, right })), 0.4));
  return { toward, right, span: 1.2, pixels: 256, suns: [sun] };
});

function correlation(pairs) {
  const [a, b] = [0, 1].map((side) => {
    const average = mean(pairs.map((pair) => pair[side]));
    return pairs.map((pair) => pair[side] - average);
  });
  const product = (x, y) => mean(x.map((value, index) => value * y[index]));
  return product(a, b) / Math.sqrt(product(a, a) * product(b, b));
}

/**
 * For a face's two axes: how well the side that is brighter follows the side to which the ground falls, from -1 to 1.
 * Opposite suns cancel the albedo, and comparing pixels a little apart cancels the planet's curve.
 */
export function bumpAgreement(view, world) {
  const { size } = world.manifest.maps.height;
  return axesOf(view).map((axis, index) => {
    const [near, far] = view.images.slice(2 * index);
    const step = times(axis, 1.5 / size);
    const heightAt = (direction) => world.heightKm(texelAt(direction, size));
    const samples = view.directions.map((direction, pixel) => [
      (brightness(near, pixel) - brightness(far, pixel)) / (brightness(near, pixel) + brightness(far, pixel)),
      heightAt(minus(direction, step)) - heightAt(plus(direction, step)),
    ]);
    const inRow = samples.flatMap((sample, pixel) =>
      pixel % view.pixels < 4 ? [] : [sample.map((value, side) => value - samples[pixel - 4][side])],
    );
    return correlation(inRow);
  });
}

/** For each edge: the mean step in brightness across it, over the mean step one pixel to either side. 1 is no seam. */
export function seamRatios(views) {
  const stepsByEdge = new Map();
  for (const { directions, images, pixels } of views) {
    const faces = directions.map((direction) => texelAt(direction, 1)[0]);
    for (const stride of [1, pixels]) {
      const step = (pixel) => Math.abs(brightness(images[0], pixel + stride) - brightness(images[0], pixel));
      for (let row = 1; row < pixels - 2; row++) {
        for (let pixel = row * pixels + 1; pixel < (row + 1) * pixels - 2; pixel++) {
          if (faces[pixel] === faces[pixel + stride]) continue;
          const edge = [faces[pixel], faces[pixel + stride]].sort().join('');
          const [across, beside] = stepsByEdge.get(edge) ?? [0, 0];
          stepsByEdge.set(edge, [across + step(pixel), beside + (step(pixel - stride) + step(pixel + stride)) / 2]);
        }
      }
    }
  }
  return [...stepsByEdge.values()].map(([across, beside]) => across / beside);
}
