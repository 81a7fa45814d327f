/** The formats that are one image for each map: equirectangular, cross and strip, and a patch's images. */

import { equirectChart, faceChart } from '../sampling/charts.js';
import { imagesOf, type MapImage } from './catalogue.js';
import type { BandBuffer } from './charts/band-buffer.js';
import type { ImageLayer } from './charts/layer.js';
import { type HeightScale, heightFile, worldScale, writeHeights } from './heights.js';
import { type Exporter, type ExportJob, type Sheet, sheetOf } from './job.js';
import type { ExportPlan } from './options.js';
import type { Contents, ExportedHeight } from './record.js';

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
    private readonly suffix = '',
  ) {
    const { heightFormats, source } = plan;
    this.files = [
      ...maps.map(({ name }) => `${name}${suffix}.png`),
      ...heightFormats.map((format) => heightFile(format, suffix)),
    ];
    this.layers = maps.map(({ layer }) => layer);
    if (heightFormats.length > 0) this.layers.push({ kind: 'metres', outputs: ['elevation'], peakM: source.peakM });
  }

  get pngCount(): number {
    return this.files.filter((file) => file.endsWith('.png')).length;
  }

  /** Uses up the band buffers of `layers`, but for that of the heights, which it returns. */
  async writeMaps(job: ExportJob, drawn: BandBuffer[]): Promise<{ maps: Contents['maps']; heights?: BandBuffer }> {
    const { maps, files } = this;
    await Promise.all(maps.map((_, index) => job.writePng(drawn[index], files[index])));
    const entries = maps.map(({ name, meaning }, index) => [name, { file: files[index], ...meaning }]);
    return { maps: Object.fromEntries(entries), heights: drawn[maps.length] };
  }

  writeHeights(job: ExportJob, heights: BandBuffer, scale: HeightScale): Promise<ExportedHeight> {
    return writeHeights(job, heights, this.plan.heightFormats, scale, this.suffix);
  }
}

function sheetExporter(plan: ExportPlan, sheet: Sheet): Exporter {
  const images = new ImageSet(plan, imagesOf(plan.source, plan.maps, plan.normals));
  return {
    files: images.files,
    texels: sheet.charts.reduce((sum, { chart }) => sum + chart.width * chart.height, 0),
    images: images.pngCount,
    async write(job) {
      const drawn = await job.draw(sheet, images.layers);
      const [{ maps }, height] = await Promise.all([
        images.writeMaps(job, drawn),
        plan.heightFormats.length > 0 &&
          images.writeHeights(job, drawn[drawn.length - 1], worldScale(plan.source.peakM)),
      ]);
      return { image: { width: sheet.width, height: sheet.height }, maps, ...(height && { height }) };
    },
  };
}

export const equirectExporter = (plan: ExportPlan): Exporter => sheetExporter(plan, sheetOf(equirectChart(plan.size)));
export const crossExporter = (plan: ExportPlan): Exporter => sheetExporter(plan, cubeSheet('cross', plan.size));
export const stripExporter = (plan: ExportPlan): Exporter => sheetExporter(plan, cubeSheet('strip', plan.size));
