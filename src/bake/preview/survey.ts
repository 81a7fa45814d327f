/** Samples a source at every pixel of a view, once, for any number of pictures to shade. */
import type { Triple } from '../../sphere/cube.js';
import type { Samples, SurfaceSource } from './source.js';
import type { View } from './views.js';

export interface Survey extends Samples {
  view: View;
  /** Where each pixel's values are in the arrays, or -1 off the planet. */
  sampleByPixel: Int32Array;
  directions: Float32Array;
}

/** The step in sRGB between neighbours that counts as an edge. */
const EDGE_CONTRAST = 0.1;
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

/** The footprint filters noise but not a coast or a snow line, so pixels on such edges get four more samples. */
async function smoothEdges(source: SurfaceSource, survey: Survey): Promise<void> {
  const { view, sampleByPixel, albedo } = survey;
  if (!albedo) return;
  const [red, green, blue] = albedo;
  const differs = (a: number, b: number): boolean =>
    Math.max(Math.abs(red[a] - red[b]), Math.abs(green[a] - green[b]), Math.abs(blue[a] - blue[b])) > EDGE_CONTRAST;
  const edges: number[] = [];
  const directions: number[] = [];
  const direction: Triple = [0, 0, 0];
  for (let y = 0; y < view.height; y++) {
    for (let x = 0; x < view.width; x++) {
      const sample = sampleByPixel[y * view.width + x];
      if (sample < 0) continue;
      const onEdge =
        differs(sample, neighbour(survey, x, y, -1, 0)) ||
        differs(sample, neighbour(survey, x, y, 1, 0)) ||
        differs(sample, neighbour(survey, x, y, 0, -1)) ||
        differs(sample, neighbour(survey, x, y, 0, 1));
      if (!onEdge) continue;
      edges.push(sample);
      for (const [dx, dy] of SUBSAMPLES) {
        view.directionAt(x + 0.5 + dx, y + 0.5 + dy, direction);
        directions.push(...direction);
      }
    }
  }
  const further = materialChannels(await source.sample(new Float32Array(directions), view.footprint));
  for (const [channel, values] of materialChannels(survey).entries()) {
    for (const [edge, sample] of edges.entries()) {
      let sum = values[sample];
      for (let i = 0; i < SUBSAMPLES.length; i++) sum += further[channel][edge * SUBSAMPLES.length + i];
      values[sample] = sum / (SUBSAMPLES.length + 1);
    }
  }
}
