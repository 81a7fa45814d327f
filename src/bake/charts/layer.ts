/** A layer is one image's worth of the field's outputs. Values are rounded as in the baked maps. */
import type { MeshSlopes } from './normals.js';

export type Layer =
  /** One byte for each output, from `min` at 0 to `max` at 255. */
  | { kind: 'bytes'; outputs: string[]; min: number; max: number }
  /** Bytes that sum to 255 over all the outputs; `channels` picks those kept, by index. */
  | { kind: 'weights'; outputs: string[]; channels: number[] }
  /** An elevation as a float, in metres. */
  | { kind: 'metres'; outputs: [string]; peakM: number }
  | { kind: 'normal'; outputs: []; space: 'opengl' | 'directx' | 'planet'; mesh?: MeshSlopes };

export interface TexelFormat {
  channels: number;
  /** For each channel: 1 or 2 for whole numbers, 4 for floats. */
  bytes: number;
}

export function formatOf(layer: Layer): TexelFormat {
  if (layer.kind === 'metres') return { channels: 1, bytes: 4 };
  if (layer.kind === 'normal') return { channels: 3, bytes: 1 };
  return { channels: layer.kind === 'bytes' ? layer.outputs.length : layer.channels.length, bytes: 1 };
}

const toByte = (share: number): number => Math.min(1, Math.max(0, share)) * 255 + 0.5;

/** `planes` holds the layer's outputs along one row. */
export function paintRow(layer: Exclude<Layer, { kind: 'normal' }>, planes: Float32Array[], texels: Uint8Array): void {
  const width = planes[0].length;
  if (layer.kind === 'metres') {
    const metres = new Float32Array(texels.buffer, texels.byteOffset, width);
    for (let i = 0; i < width; i++) metres[i] = layer.peakM * Math.min(1, Math.max(-1, planes[0][i]));
  } else if (layer.kind === 'bytes') {
    const { min, max } = layer;
    for (const [channel, plane] of planes.entries()) {
      for (let i = 0; i < width; i++) texels[i * planes.length + channel] = toByte((plane[i] - min) / (max - min));
    }
  } else paintWeights(planes, layer.channels, texels);
}

/** The running total is rounded, not each weight. */
function paintWeights(planes: Float32Array[], channels: number[], texels: Uint8Array): void {
  const totals = new Float64Array(planes.length + 1);
  for (let i = 0; i < planes[0].length; i++) {
    for (let k = 0; k < planes.length; k++) totals[k + 1] = totals[k] + Math.max(0, planes[k][i]);
    const scale = 255 / totals[planes.length];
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
