/** The cloud tops of a body with no ground, carried along their flow as the runtime carries them. */
import type { PictureShader } from '../../shading/cpu/shader.js';
import { type GroundSource, placesFor } from './ground-source.js';

/** Each place fills a square of the shader's rays, so that it has no neighbours to depend on. */
const PLACES = 256;
const AXES = ['x', 'y', 'z'] as const;

/** It is the source itself whenever the shader is aimed at a time when nothing has moved. */
export function driftingGround(source: GroundSource, shader: PictureShader): GroundSource {
  const copies = placesFor(2 * PLACES);
  const inOrder = Int32Array.from(copies.x.keys());
  return {
    ...source,
    sample(places, indices, planes) {
      const { drift } = shader;
      if (!drift) return source.sample(places, indices, planes);
      const sampled = Object.fromEntries(Object.keys(planes).map((name) => [name, new Float32Array(2 * PLACES)]));
      for (let start = 0; start < indices.length; start += PLACES) {
        const batch = indices.subarray(start, start + PLACES);
        const count = batch.length;
        for (const axis of AXES) {
          const input = drift.input(`place.${axis}`);
          for (let lane = 0; lane < 4 * count; lane++) input[lane] = places[axis][batch[lane >> 2]];
        }
        drift.run(4 * count);
        for (const [copy, name] of ['first', 'second'].entries()) {
          for (const axis of AXES) {
            const output = drift.output(`${name}.${axis}`);
            for (let at = 0; at < count; at++) copies[axis][copy * count + at] = output[4 * at];
          }
          for (let at = 0; at < count; at++) copies.footprint[copy * count + at] = places.footprint[batch[at]];
        }
        source.sample(copies, inOrder.subarray(0, 2 * count), sampled);
        const share = drift.output('share');
        for (const [name, values] of Object.entries(sampled)) {
          const plane = planes[name];
          for (let at = 0; at < count; at++)
            plane[batch[at]] = values[at] + (values[count + at] - values[at]) * share[4 * at];
        }
      }
    },
  };
}
