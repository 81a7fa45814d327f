/** A layer is one image's worth of the field's outputs. Values are rounded as in the baked maps. */
import type { MeshSlopes } from '../../sampling/chart-normals.js';
import { srgbFromLinear } from '../../shading/srgb.js';

export type ImageLayer =
  /** One byte for each output, from `min` at 0 to `max` at 255. */
  | { kind: 'bytes'; outputs: string[]; min: number; max: number }
  /** A roughness, and the share of liquid that raises it. The runtime's shader adds waves, and a glb's has none. */
  | { kind: 'choppy'; outputs: [string, string] }
  /** Linear light over `intensity`, as sRGB bytes. */
  | { kind: 'light'; outputs: string[]; intensity: number }
  /** Shares as bytes, which sum to 255 over all the outputs if it `sumsToOne`. `channels` picks those kept, by index. */
  | { kind: 'parts'; outputs: string[]; channels: number[]; sumsToOne: boolean }
  /** An elevation as a float, in metres. */
  | { kind: 'metres'; outputs: [string]; peakM: number }
  | { kind: 'normal'; outputs: []; space: 'opengl' | 'directx' | 'planet'; mesh?: MeshSlopes };

export interface TexelFormat {
  channels: number;
  /** For each channel: 1 or 2 for whole numbers, 4 for floats. */
  bytes: number;
}

export function formatOf(layer: ImageLayer): TexelFormat {
  if (layer.kind === 'metres') return { channels: 1, bytes: 4 };
  if (layer.kind === 'choppy') return { channels: 1, bytes: 1 };
  if (layer.kind === 'normal') return { channels: 3, bytes: 1 };
  return { channels: layer.kind === 'parts' ? layer.channels.length : layer.outputs.length, bytes: 1 };
}

/** The roughness of a sea whose waves slope by 0.25 in each direction, as in a strong breeze (Cox and Munk 1954). */
const CHOPPY = 0.6;

const toByte = (share: number): number => Math.min(1, Math.max(0, share)) * 255 + 0.5;

/** `planes` holds the layer's outputs along one row. */
export function paintRow(
  layer: Exclude<ImageLayer, { kind: 'normal' }>,
  planes: Float64Array[],
  texels: Uint8Array,
): void {
  const width = planes[0].length;
  if (layer.kind === 'metres') {
    const metres = new Float32Array(texels.buffer, texels.byteOffset, width);
    for (let i = 0; i < width; i++) metres[i] = layer.peakM * Math.min(1, Math.max(-1, planes[0][i]));
  } else if (layer.kind === 'bytes') {
    const { min, max } = layer;
    for (const [channel, plane] of planes.entries()) {
      for (let i = 0; i < width; i++) texels[i * planes.length + channel] = toByte((plane[i] - min) / (max - min));
    }
  } else if (layer.kind === 'choppy') {
    for (let i = 0; i < width; i++)
      texels[i] = toByte(planes[0][i] + planes[1][i] * Math.max(0, CHOPPY - planes[0][i]));
  } else if (layer.kind === 'light') {
    for (const [channel, plane] of planes.entries()) {
      for (let i = 0; i < width; i++) texels[3 * i + channel] = toByte(srgbFromLinear(plane[i] / layer.intensity));
    }
  } else paintParts(planes, layer.channels, layer.sumsToOne, texels);
}

/** The running total is rounded, not each weight. */
function paintParts(planes: Float64Array[], channels: number[], sumsToOne: boolean, texels: Uint8Array): void {
  const totals = new Float64Array(planes.length + 1);
  for (let i = 0; i < planes[0].length; i++) {
    for (let k = 0; k < planes.length; k++) totals[k + 1] = totals[k] + Math.max(0, planes[k][i]);
    const scale = 255 / Math.max(sumsToOne ? 0 : 1, totals[planes.length]);
    for (let channel = 0; channel < channels.length; channel++) {
      const k = channels[channel];
      texels[i * channels.length + channel] =
        k < planes.length ? Math.floor(totals[k + 1] * scale + 0.5) - Math.floor(totals[k] * scale + 0.5) : 0;
    }
  }
}

export function paintNormals(normals: Float32Array, flipsGreen: boolean, texels: Uint8Array): void {
  for (let at = 0; at < normals.length; at++) texels[at] = toByte(0.5 + 0.5 * normals[at]);
  if (flipsGreen) for (let at = 1; at < normals.length; at += 3) texels[at] = 255 - texels[at];
}
