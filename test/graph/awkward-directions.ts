import { evenDirections } from '../../src/sphere/directions.js';

/** `count` unit directions as x, y, z triples: the cube's corners, edge middles and face centres (with the poles), then an even spread. */
export function awkwardDirections(count: number): Float32Array {
  const steps = [-1, 0, 1];
  const onCube = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => [x, y, z]))).filter((p) => p.some(Boolean));
  const units = onCube.flatMap((point) => point.map((value) => value / Math.hypot(...point)));
  return Float32Array.from([...units, ...evenDirections(count - onCube.length)]);
}
