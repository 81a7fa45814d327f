/** Samples a source at every pixel of a view, once, for any number of pictures to shade. */

import type { Samples, SurfaceSource } from '../../render/source.js';
import type { Triple } from '../../sphere/cube.js';
import type { View } from './views.js';

export interface Survey extends Samples {
  view: View;
  /** Where each pixel's values are in the arrays, or -1 off the planet. */
  sampleByPixel: Int32Array;
  directions: Float32Array;
}

/** The mean step in sRGB between neighbours that counts as an edge. */
const EDGE_CONTRAST = 0.12;
/** A rotated grid, in pixels from the centre: four distinct steps both across and down. */
const SUBSAMPLES = [
  [-0.125, -0.375],
  [0.375, -0.125],
  [0.125, 0.375],
  [-0.375, 0.125],
];

export async function surveyView(source: SurfaceSource, view: View): Promise<Survey> {
  const sampleByPixel = new Int32Array(view.width * view.height).fill(-1);
  const room = new Float32Array(3 * sampleByPixel.length);
  const direction: Triple = [0, 0, 0];
  let count = 0;
  for (let y = 0; y < view.height; y++) {
    for (let x = 0; x < view.width; x++) {
      if (!view.directionAt(x + 0.5, y + 0.5, direction)) continue;
      for (let axis = 0; axis < 3; axis++) room[3 * count + axis] = direction[axis];
      sampleByPixel[y * view.width + x] = count++;
    }
  }
  const directions = room.subarray(0, 3 * count);
  const survey: Survey = { ...(await source.sample(directions, view.footprint)), view, sampleByPixel, directions };
  if (survey.height) survey.normal ??= normalsFromHeights(survey, survey.height);
  if (view.footprint > source.finestFootprint) await smoothEdges(source, survey);
  return survey;
}

/** The sample `dx` and `dy` pixels away, or the pixel's own where that is off the picture or the planet. */
function neighbour({ view, sampleByPixel }: Survey, x: number, y: number, dx: number, dy: number): number {
  const inside = x + dx >= 0 && x + dx < view.width && y + dy >= 0 && y + dy < view.height;
  const sample = inside ? sampleByPixel[(y + dy) * view.width + x + dx] : -1;
  return sample >= 0 ? sample : sampleByPixel[y * view.width + x];
}

/** Slopes from neighbouring pixels cost no further samples, and show exactly the relief that the picture resolves. */
function normalsFromHeights(survey: Survey, height: Float32Array): Float32Array[] {
  const { view, sampleByPixel, directions } = survey;
  const normal = [0, 1, 2].map(() => new Float32Array(height.length));
  const step = (from: number, to: number, axis: number): number =>
    directions[3 * to + axis] * (1 + height[to]) - directions[3 * from + axis] * (1 + height[from]);

  for (let y = 0; y < view.height; y++) {
    for (let x = 0; x < view.width; x++) {
      const sample = sampleByPixel[y * view.width + x];
      if (sample < 0) continue;
      const west = neighbour(survey, x, y, -1, 0);
      const east = neighbour(survey, x, y, 1, 0);
      const south = neighbour(survey, x, y, 0, 1);
      const north = neighbour(survey, x, y, 0, -1);
      let nx = directions[3 * sample];
      let ny = directions[3 * sample + 1];
      let nz = directions[3 * sample + 2];
      // The sea is exactly level, whatever cliff stands in the next pixel.
      if (height[sample] !== 0) {
        const cx = step(west, east, 1) * step(south, north, 2) - step(west, east, 2) * step(south, north, 1);
        const cy = step(west, east, 2) * step(south, north, 0) - step(west, east, 0) * step(south, north, 2);
        const cz = step(west, east, 0) * step(south, north, 1) - step(west, east, 1) * step(south, north, 0);
        const length = Math.sqrt(cx * cx + cy * cy + cz * cz);
        // Neighbours fall in a line at the limb, where their cross product means nothing.
        if (cx * nx + cy * ny + cz * nz > 0.1 * length) {
          nx = cx / length;
          ny = cy / length;
          nz = cz / length;
        }
      }
      normal[0][sample] = nx;
      normal[1][sample] = ny;
      normal[2][sample] = nz;
    }
  }
  return normal;
}

const materialChannels = ({ albedo = [], roughness, biomes }: Samples): Float32Array[] => [
  ...albedo,
  ...(roughness ? [roughness] : []),
  ...biomes.values(),
];

/** The pixels whose colour jumps to or from a neighbour's. */
function edgePixels({ view, sampleByPixel }: Survey, [red, green, blue]: Float32Array[]): number[] {
  const onEdge = new Uint8Array(sampleByPixel.length);
  const compare = (pixel: number, other: number): void => {
    const a = sampleByPixel[pixel];
    const b = sampleByPixel[other];
    if (a < 0 || b < 0) return;
    const jump = Math.abs(red[a] - red[b]) + Math.abs(green[a] - green[b]) + Math.abs(blue[a] - blue[b]);
    if (jump > 3 * EDGE_CONTRAST) onEdge[pixel] = onEdge[other] = 1;
  };
  const edges: number[] = [];
  for (let pixel = 0; pixel < onEdge.length; pixel++) {
    if ((pixel + 1) % view.width > 0) compare(pixel, pixel + 1);
    if (pixel + view.width < onEdge.length) compare(pixel, pixel + view.width);
    if (onEdge[pixel]) edges.push(pixel);
  }
  return edges;
}

/** The footprint filters noise but not a coast or a snow line, so pixels on such edges get four more samples. */
async function smoothEdges(source: SurfaceSource, survey: Survey): Promise<void> {
  const { view, sampleByPixel, albedo } = survey;
  if (!albedo) return;
  const edges = edgePixels(survey, albedo);
  const count = SUBSAMPLES.length;
  const directions = new Float32Array(3 * count * edges.length);
  const direction: Triple = [0, 0, 0];
  for (let i = 0; i < count * edges.length; i++) {
    const pixel = edges[Math.floor(i / count)];
    const offset = SUBSAMPLES[i % count];
    view.directionAt(
      (pixel % view.width) + 0.5 + offset[0],
      Math.floor(pixel / view.width) + 0.5 + offset[1],
      direction,
    );
    for (let axis = 0; axis < 3; axis++) directions[3 * i + axis] = direction[axis];
  }
  const further = materialChannels(await source.sample(directions, view.footprint));
  for (const [channel, values] of materialChannels(survey).entries()) {
    for (let edge = 0; edge < edges.length; edge++) {
      const sample = sampleByPixel[edges[edge]];
      let sum = values[sample];
      for (let i = 0; i < count; i++) sum += further[channel][edge * count + i];
      values[sample] = sum / (count + 1);
    }
  }
}
