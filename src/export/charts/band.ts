/** Evaluates a band of a chart's rows from a world's stored field, once for all its layers. */

import { cachedKernel, type KeyedKernel } from '../../bake/kernel-cache.js';
import { BATCH, type Kernel } from '../../graph/kernel.js';
import { type HeightRow, relateToMesh, rowNormals, rowSlopes } from '../../sampling/chart-normals.js';
import { type Chart, rowTracer } from '../../sampling/charts.js';
import { PRECISE_BELOW } from '../../sampling/sampler.js';
import { type BandBuffer, writeBlock } from './band-buffer.js';
import { type ImageLayer, paintNormals, paintRow } from './layer.js';

export interface BandTask {
  field: KeyedKernel;
  /** Displacement at elevation 1, as a share of the radius. */
  amplitude: number;
  chart: Chart;
  top: number;
  rows: number;
  /** The texel of every band buffer where the chart's top left lands. */
  corner: [left: number, top: number];
  targets: { layer: ImageLayer; bandBuffer: BandBuffer }[];
}

const HEIGHT_OUTPUTS = ['elevation', 'surface', 'biome.water'];

function evaluateRow(
  kernel: Kernel,
  directions: Float64Array,
  footprint: number,
  planes: Map<string, Float64Array>,
): void {
  const [x, y, z] = kernel.places;
  const total = directions.length / 3;
  for (let first = 0; first < total; first += BATCH) {
    const count = Math.min(BATCH, total - first);
    for (let i = 0, at = 3 * first; i < count; i++) {
      x[i] = directions[at++];
      y[i] = directions[at++];
      z[i] = directions[at++];
    }
    kernel.evaluatePlaces(count, footprint, 0, [...planes.keys()], PRECISE_BELOW);
    for (const [name, plane] of planes) plane.set(kernel.preciseOutput(name).subarray(0, count), first);
  }
}

function readHeights(planes: Map<string, Float64Array>, amplitude: number, { heights, isWater }: HeightRow): void {
  const [elevation, surface, water] = HEIGHT_OUTPUTS.map((name) => planes.get(name));
  if (!elevation || !surface) return;
  for (let i = 0; i < heights.length; i++) {
    heights[i] = amplitude * surface[i];
    isWater[i] = elevation[i] < surface[i] || (water && water[i] >= 0.5) ? 1 : 0;
  }
}

export function evaluateBand({ field, amplitude, chart, top, rows, corner, targets }: BandTask): void {
  const { width } = chart;
  const kernel = cachedKernel(field);
  // The precise form leaves the slope out, so a patch measures it between its own samples.
  const isMeasured = ({ outputs }: ImageLayer): boolean => chart.kind === 'patch' && outputs[0] === 'cause.slope';
  const apron = targets.some(({ layer }) => layer.kind === 'normal' || isMeasured(layer)) ? 1 : 0;
  const planes = new Map<string, Float64Array>();
  const planeOf = (name: string): Float64Array => {
    const plane = planes.get(name) ?? new Float64Array(width + 2);
    planes.set(name, plane);
    return plane.subarray(1, -1);
  };
  if (apron) for (const name of HEIGHT_OUTPUTS) if (kernel.outputNames.includes(name)) planeOf(name);
  const blocks = targets.map(({ layer, bandBuffer }) => {
    const rowBytes = width * bandBuffer.channels * bandBuffer.bytes;
    const texels = new Uint8Array(rows * rowBytes);
    const rowOf = (row: number) => texels.subarray((row - top) * rowBytes, (row - top + 1) * rowBytes);
    return {
      layer,
      bandBuffer,
      texels,
      rowOf,
      sources: isMeasured(layer) ? [new Float64Array(width)] : layer.outputs.map(planeOf),
    };
  });
  const recent = Array.from({ length: 3 }, () => ({
    directions: new Float64Array(3 * (width + 2)),
    heights: new Float64Array(width + 2),
    isWater: new Uint8Array(width + 2),
  }));
  const normals = new Float32Array(3 * width);
  const trace = rowTracer(chart);

  for (let row = top - apron; row < top + rows + apron; row++) {
    recent.push(...recent.splice(0, 1));
    trace(row, recent[2].directions);
    evaluateRow(kernel, recent[2].directions, chart.footprint, planes);
    readHeights(planes, amplitude, recent[2]);
    for (const { layer, rowOf, sources } of blocks) {
      if (chart.kind === 'patch' && layer.kind === 'bytes' && isMeasured(layer)) {
        if (row <= top) continue;
        rowSlopes(chart.spacing, recent, sources[0]);
        paintRow(layer, sources, rowOf(row - 1));
      } else if (layer.kind !== 'normal') {
        if (row >= top && row < top + rows) paintRow(layer, sources, rowOf(row));
      } else if (row > top) {
        rowNormals(chart, row - 1, recent, layer.space === 'planet', normals);
        if (layer.mesh) relateToMesh(chart, row - 1, layer.mesh, normals);
        paintNormals(normals, layer.space === 'directx', rowOf(row - 1));
      }
    }
  }
  for (const { bandBuffer, texels } of blocks) writeBlock(bandBuffer, corner[0], corner[1] + top, rows, texels);
}
