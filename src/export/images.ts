/** The formats that are one image for each map: equirectangular, cross and strip, and a patch's images. */

import { equirectChart, faceChart } from '../sampling/charts.js';
import { imagesOf, type MapImage } from './catalogue.js';
import type { BandBuffer } from './charts/band-buffer.js';
import type { ImageLayer } from './charts/layer.js';
import { fittedScale, HEIGHT_FILES, worldScale, writeHeights } from './heights.js';
import { type Exporter, type ExportJob, type Sheet, sheetOf } from './job.js';
import type { ExportPlan } from './options.js';
import type { Contents } from './record.js';

/** The column and row of each face, in the order px, nx, py, ny, pz, nz. The cross unfolds around pz. */
const CELLS = {
  cross: { columns: [2, 0, 1, 1, 1, 3], rows: [1, 1, 0, 2, 1, 1] },
  strip: { columns: [0, 1, 2, 3, 4, 5], rows: [0, 0, 0, 0, 0, 0] },
  stack: { columns: [0, 0, 0, 0, 0, 0], rows: [0, 1, 2, 3, 4, 5] },
};

export function cubeSheet(layout: keyof typeof CELLS, size: number): Sheet {
  const { columns, rows } = CELLS[layout];
  return {
    width: size * (Math.max(...columns) + 1),
    height: size * (Math.max(...rows) + 1),
    charts: columns.map((column, face) => ({
      chart: faceChart(face, size),
      corner: [size * column, size * rows[face]],
    })),
  };
}

/** What to draw for some maps and the plan's heights, and how to finish their band buffers. */
export class ImageSet {
  readonly files: string[];
  readonly layers: ImageLayer[];

  constructor(
    private readonly plan: ExportPlan,
    private readonly maps: MapImage[],
  ) {
    const { heightFormats, source } = plan;
    this.files = [...maps.map(({ name }) => `${name}.png`), ...heightFormats.map((format) => HEIGHT_FILES[format])];
    this.layers = maps.map(({ layer }) => layer);
    if (heightFormats.length > 0) this.layers.push({ kind: 'metres', outputs: ['elevation'], peakM: source.peakM });
  }

  get pngCount(): number {
    return this.files.filter((file) => file.endsWith('.png')).length;
  }

  async write(job: ExportJob, bandBuffers: BandBuffer[]): Promise<Contents> {
    const { maps, files } = this;
    const [height] = await Promise.all([
      this.plan.heightFormats.length > 0 ? this.writeHeights(job, bandBuffers[maps.length]) : undefined,
      ...maps.map((_, index) => job.writePng(bandBuffers[index], files[index])),
    ]);
    return {
      image: { width: bandBuffers[0].width, height: bandBuffers[0].height },
      maps: Object.fromEntries(maps.map(({ name, meaning }, index) => [name, { file: files[index], ...meaning }])),
      ...(height && { height }),
    };
  }

  private async writeHeights(job: ExportJob, bandBuffer: BandBuffer): Promise<Contents['height']> {
    const { patch, source, heightFormats } = this.plan;
    return writeHeights(
      job,
      bandBuffer,
      heightFormats,
      patch ? await fittedScale(job, bandBuffer) : worldScale(source.peakM),
    );
  }
}

function sheetExporter(plan: ExportPlan, sheet: Sheet): Exporter {
  const images = new ImageSet(plan, imagesOf(plan.source, plan.maps, plan.normals));
  return {
    files: images.files,
    texels: sheet.charts.reduce((sum, { chart }) => sum + chart.width * chart.height, 0),
    images: images.pngCount,
    write: async (job) => images.write(job, await job.draw(sheet, images.layers)),
  };
}

export const equirectExporter = (plan: ExportPlan): Exporter => sheetExporter(plan, sheetOf(equirectChart(plan.size)));
export const crossExporter = (plan: ExportPlan): Exporter => sheetExporter(plan, cubeSheet('cross', plan.size));
export const stripExporter = (plan: ExportPlan): Exporter => sheetExporter(plan, cubeSheet('strip', plan.size));
