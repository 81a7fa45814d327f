/**
 * The WebAssembly field at the nodes of a cube. Faces share their edge nodes, so there is no seam. With a power of two
 * cells, a node's direction is exact in float32, so a shader can sample the GLSL field at the very same point.
 */
import { DataArrayTexture, FloatType, RedFormat, RGBAFormat } from 'three';
import type { Kernel } from '../../graph/kernel.js';
import { VIEW_FOOTPRINT } from '../../sampling/chunks/address.js';

/** What to keep of the field: one output, the three of a vector, or which of several is the largest. */
export interface SurveyPlan {
  outputs: string[];
  largest?: boolean;
}

/** Yields to the page this often. */
const SLICE_MS = 24;

/** Nothing, if `signal` aborts first. */
export async function survey(
  field: Kernel,
  cells: number,
  { outputs, largest }: SurveyPlan,
  signal: AbortSignal,
): Promise<DataArrayTexture | undefined> {
  const side = cells + 1;
  const stride = largest || outputs.length === 1 ? 1 : 4;
  const values = new Float32Array(6 * side * side * stride);
  const axes = ['x', 'y', 'z'].map((name) => field.plane(name));
  const planes = outputs.map((name) => field.plane(name));
  let sliceStart = performance.now();
  for (let face = 0, at = 0; face < 6; face++) {
    const [outward, across, up] = [0, 1, 2].map((step) => axes[((face >> 1) + step) % 3]);
    for (let row = 0; row < side; row++) {
      if (performance.now() - sliceStart > SLICE_MS) {
        await new Promise((resume) => setTimeout(resume));
        sliceStart = performance.now();
      }
      if (signal.aborted) return undefined;
      outward.fill(face & 1 ? -1 : 1);
      up.fill((2 * row) / cells - 1);
      for (let node = 0; node < side; node++) across[node] = (2 * node) / cells - 1;
      field.evaluate(side, VIEW_FOOTPRINT, 0, outputs);
      for (let node = 0; node < side; node++, at += stride) {
        for (let index = 0; index < planes.length; index++) {
          if (!largest) values[at + index] = planes[index][node];
          else if (planes[index][node] > planes[values[at]][node]) values[at] = index;
        }
      }
    }
  }
  const texture = new DataArrayTexture(values, side, side, 6);
  return Object.assign(texture, { type: FloatType, format: stride === 1 ? RedFormat : RGBAFormat, needsUpdate: true });
}
