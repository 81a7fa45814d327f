/** One level of detail: a cube sphere lifted to the field's visible surface, at radius 1. */

import { outputsOf } from '../../format/channels.js';
import { type CompiledKernel, Kernel } from '../../graph/kernel.js';
import { linearFromSrgb } from '../../shading/srgb.js';
import { cubeSphere } from './cube-sphere.js';
import { encodeGlb } from './glb.js';
import { MESH_FOOTPRINT } from './levels.js';

/**
 * The world's grids keep all their detail at any footprint, and each level would catch other peaks of it.
 * So a vertex takes the mean of its own height and those at the corners of a small cube around it.
 */
const TAPS = [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z])));
const TAP_RADIANS = 0.4 * MESH_FOOTPRINT;

/** The sea stays level, so only the land is tapped. */
function smoothLand(field: Kernel, directions: Float32Array, surface: Float32Array): void {
  const land: number[] = [];
  for (let vertex = 0; vertex < surface.length; vertex++) if (surface[vertex] !== 0) land.push(vertex);
  const offsets = Float64Array.from(TAPS.flat(), (step) => TAP_RADIANS * step);
  const points = new Float32Array(offsets.length * land.length);
  for (let index = 0, at = 0; index < land.length; index++) {
    for (let i = 0; i < offsets.length; i++) points[at++] = directions[3 * land[index] + (i % 3)] + offsets[i];
  }
  const [tapped] = field.sample(points, ['surface'], MESH_FOOTPRINT);
  for (let index = 0; index < land.length; index++) {
    const vertex = land[index];
    let sum = surface[vertex];
    for (let tap = 0; tap < TAPS.length; tap++) sum += tapped[TAPS.length * index + tap];
    surface[vertex] = sum / (1 + TAPS.length);
  }
}

export interface MeshTask {
  /** Whether the ground comes from one of the world's grids. */
  isGridded?: boolean;
  /** From `compileMeshKernel`, or a stored field. With no `surface`, the mesh is a sphere. */
  kernel: CompiledKernel;
  /** Quads around the equator, rounded to a multiple of four. */
  segments: number;
  /** Displacement at elevation 1, as a share of the radius. */
  amplitude: number;
  meshopt?: boolean;
}

export interface BakedMesh {
  glb: Uint8Array;
  triangles: number;
}

/** Several levels in one task. Each further thread would load the glTF library and warm up again. */
export async function bakeMeshes(task: Omit<MeshTask, 'segments'> & { levels: number[] }): Promise<BakedMesh[]> {
  const [field, meshes] = [new Kernel(task.kernel), [] as BakedMesh[]];
  for (const segments of task.levels) meshes.push(await bakeMesh({ ...task, segments }, field));
  return meshes;
}

export async function bakeMesh(
  { kernel, segments, amplitude, isGridded, meshopt }: MeshTask,
  field = new Kernel(kernel),
): Promise<BakedMesh> {
  const { directions, indices } = cubeSphere(Math.round(segments / 4));
  const outputs = (['albedo', 'surface'] as const).flatMap((name) => outputsOf(name, field.outputNames));
  const [red, green, blue, surface = new Float32Array(red.length)] = field.sample(directions, outputs, MESH_FOOTPRINT);
  if (isGridded && outputs.includes('surface')) smoothLand(field, directions, surface);
  const positions = new Float32Array(directions.length);
  const colors = new Uint16Array(directions.length);
  for (const [axis, channel] of [red, green, blue].entries()) {
    for (let vertex = 0, at = axis; vertex < surface.length; vertex++, at += 3) {
      positions[at] = directions[at] * (1 + amplitude * surface[vertex]);
      colors[at] = Math.round(65535 * linearFromSrgb(Math.min(1, Math.max(0, channel[vertex]))));
    }
  }
  const normals = vertexNormals(positions, indices);
  const glb = await encodeGlb({ positions, normals, colors, directions, indices }, meshopt);
  return { glb, triangles: indices.length / 3 };
}

/**
 * Max's weights (1999): each corner's cross product over its two squared edge lengths. They are exact on a sphere
 * however it is cut, so the sea's normals are radial and a glint shows no trace of the cube.
 */
function vertexNormals(positions: Float32Array, indices: Uint32Array): Float32Array<ArrayBuffer> {
  const sums = new Float64Array(positions.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const first = corner - (corner % 3);
    const at = 3 * indices[corner];
    const next = 3 * indices[first + ((corner + 1) % 3)];
    const last = 3 * indices[first + ((corner + 2) % 3)];
    const ux = positions[next] - positions[at];
    const uy = positions[next + 1] - positions[at + 1];
    const uz = positions[next + 2] - positions[at + 2];
    const vx = positions[last] - positions[at];
    const vy = positions[last + 1] - positions[at + 1];
    const vz = positions[last + 2] - positions[at + 2];
    const weight = 1 / ((ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz));
    sums[at] += (uy * vz - uz * vy) * weight;
    sums[at + 1] += (uz * vx - ux * vz) * weight;
    sums[at + 2] += (ux * vy - uy * vx) * weight;
  }
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < sums.length; at += 3) {
    const length = Math.sqrt(sums[at] * sums[at] + sums[at + 1] * sums[at + 1] + sums[at + 2] * sums[at + 2]);
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = sums[at + axis] / length;
  }
  return normals;
}
