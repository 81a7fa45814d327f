/** Samples the ground at every pixel of a view, once, for any number of unlit pictures of its channels. */
import { CHANNEL_NAMES, CHANNELS, type ChannelName, type ChannelValue, readChannel } from '../../format/channels.js';
import type { Triple } from '../../sphere/cube.js';
import { dot } from '../../sphere/directions.js';
import { findNormal, flatStencil } from '../normals.js';
import { SOFT_GRID } from './edges.js';
import { type GroundSource, type Planes, placesFor } from './ground-source.js';
import type { View } from './views.js';

/** The mean step in sRGB between neighbours that counts as an edge. */
const EDGE_CONTRAST = 0.12;

/**
 * Channels at some directions, with an array of values in place of each value. A body or a bake may lack any of them.
 * `surface` is in radii above sea level, and `normal` is in planet space and of about unit length.
 */
export type Samples = { [Name in ChannelName]?: ChannelValue<Name, Float32Array> };

export interface Survey extends Samples {
  view: View;
  /** Where each pixel's values are in the arrays, or -1 off the planet. */
  sampleByPixel: Int32Array;
  /** Unit x, y, z triples. */
  directions: Float32Array;
}

/** `directions` are unit x, y, z triples, and `footprint` is their spacing in radians. */
export function sampleChannels(
  ground: GroundSource,
  directions: Float32Array,
  footprint: number,
  wanted: readonly ChannelName[] = CHANNEL_NAMES,
): Samples {
  const count = directions.length / 3;
  const places = placesFor(count);
  const indices = new Int32Array(count);
  for (let i = 0; i < count; i++) {
    indices[i] = i;
    places.x[i] = directions[3 * i];
    places.y[i] = directions[3 * i + 1];
    places.z[i] = directions[3 * i + 2];
  }
  places.footprint.fill(footprint);
  const planes: Planes = {};
  const planeFor = (output: string): Float32Array => {
    planes[output] = new Float32Array(count);
    return planes[output];
  };
  const samples: Samples = Object.fromEntries(
    wanted.map((name) => [name, readChannel(name, ground.outputs, planeFor)]),
  );
  ground.sample(places, indices, planes);
  return { ...samples, surface: samples.surface?.map((elevation) => elevation * ground.amplitude) };
}

export function surveyView(ground: GroundSource, view: View, wanted: readonly ChannelName[]): Survey {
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
  const survey: Survey = {
    ...sampleChannels(ground, directions, view.footprint, wanted),
    view,
    sampleByPixel,
    directions,
  };
  if (survey.surface) survey.normal ??= normalsFromHeights(survey, survey.surface);
  smoothEdges(ground, survey, wanted);
  return survey;
}

/** The sample `dx` and `dy` pixels away, or the pixel's own where that is off the picture or the planet. */
function neighbour({ view, sampleByPixel }: Survey, x: number, y: number, dx: number, dy: number): number {
  const inside = x + dx >= 0 && x + dx < view.width && y + dy >= 0 && y + dy < view.height;
  const sample = inside ? sampleByPixel[(y + dy) * view.width + x + dx] : -1;
  return sample >= 0 ? sample : sampleByPixel[y * view.width + x];
}

/** Slopes from neighbouring pixels cost no further samples, and show exactly the relief that the picture resolves. */
function normalsFromHeights(survey: Survey, height: Float32Array): Survey['normal'] {
  const { view, sampleByPixel, directions } = survey;
  const planes: Survey['normal'] = [height.slice(), height.slice(), height.slice()];
  const stencil = flatStencil(1);
  const { point, across, down, rise } = stencil;
  const normal: Triple = [0, 0, 0];

  for (let y = 0; y < view.height; y++) {
    for (let x = 0; x < view.width; x++) {
      const sample = sampleByPixel[y * view.width + x];
      if (sample < 0) continue;
      const west = neighbour(survey, x, y, -1, 0);
      const east = neighbour(survey, x, y, 1, 0);
      const south = neighbour(survey, x, y, 0, 1);
      const north = neighbour(survey, x, y, 0, -1);
      for (let axis = 0; axis < 3; axis++) {
        point[axis] = directions[3 * sample + axis];
        across[axis] = directions[3 * east + axis] - directions[3 * west + axis];
        down[axis] = directions[3 * south + axis] - directions[3 * north + axis];
      }
      // The sea is exactly level, whatever cliff stands in the next pixel.
      let isLevel = height[sample] === 0;
      if (!isLevel) {
        rise[0] = (height[east] - height[west]) / (1 + height[sample]);
        rise[1] = (height[south] - height[north]) / (1 + height[sample]);
        findNormal(stencil, normal);
        const scale = 1 / Math.sqrt(dot(normal, normal));
        for (let axis = 0; axis < 3; axis++) normal[axis] *= scale;
        // Neighbours fall in a line at the limb, where their slope means nothing.
        isLevel = !(dot(normal, point) > 0.1);
      }
      for (let axis = 0; axis < 3; axis++) planes[axis][sample] = isLevel ? point[axis] : normal[axis];
    }
  }
  return planes;
}

/** Every array of the channels that say what the ground is made of, and not its shape. Classes have no mean. */
const materialPlanes = (samples: Samples): Float32Array[] =>
  CHANNEL_NAMES.filter((name) => !['elevation', 'normal', 'class'].includes(CHANNELS[name].kind)).flatMap((name) => {
    const planes = samples[name] ?? [];
    return planes instanceof Float32Array ? [planes] : Object.values(planes);
  });

/** The pixels where any of some colours jumps to or from a neighbour's. */
function edgePixels({ view, sampleByPixel }: Survey, colors: Float32Array[][]): number[] {
  const onEdge = new Uint8Array(sampleByPixel.length);
  for (const [red, green, blue] of colors) {
    const compare = (pixel: number, other: number): void => {
      const a = sampleByPixel[pixel];
      const b = sampleByPixel[other];
      if (a < 0 || b < 0) return;
      const jump = Math.abs(red[a] - red[b]) + Math.abs(green[a] - green[b]) + Math.abs(blue[a] - blue[b]);
      if (jump > 3 * EDGE_CONTRAST) onEdge[pixel] = onEdge[other] = 1;
    };
    for (let pixel = 0; pixel < onEdge.length; pixel++) {
      if ((pixel + 1) % view.width > 0) compare(pixel, pixel + 1);
      if (pixel + view.width < onEdge.length) compare(pixel, pixel + view.width);
    }
  }
  const edges: number[] = [];
  for (let pixel = 0; pixel < onEdge.length; pixel++) if (onEdge[pixel]) edges.push(pixel);
  return edges;
}

/** The footprint filters noise but not a coast or a snow line, so pixels on such edges get four more samples. */
function smoothEdges(ground: GroundSource, survey: Survey, wanted: readonly ChannelName[]): void {
  const { view, sampleByPixel, albedo, emission } = survey;
  if (!albedo) return;
  const edges = edgePixels(survey, emission ? [albedo, emission] : [albedo]);
  const count = SOFT_GRID.length;
  const directions = new Float32Array(3 * count * edges.length);
  const direction: Triple = [0, 0, 0];
  for (let i = 0; i < count * edges.length; i++) {
    const pixel = edges[Math.floor(i / count)];
    const offset = SOFT_GRID[i % count];
    view.directionAt((pixel % view.width) + offset[0], Math.floor(pixel / view.width) + offset[1], direction);
    for (let axis = 0; axis < 3; axis++) directions[3 * i + axis] = direction[axis];
  }
  const further = materialPlanes(sampleChannels(ground, directions, view.footprint, wanted));
  for (const [channel, values] of materialPlanes(survey).entries()) {
    for (let edge = 0; edge < edges.length; edge++) {
      const sample = sampleByPixel[edges[edge]];
      let sum = values[sample];
      for (let i = 0; i < count; i++) sum += further[channel][edge * count + i];
      values[sample] = sum / (count + 1);
    }
  }
}
