import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type KeyedKernel, keyed } from '../bake/kernel-cache.js';
import type { Pool, RunTask } from '../bake/pool.js';
import { SharpPool } from '../bake/pool-sharp.js';
import { Progress } from '../bake/progress.js';
import type { Chart } from '../sampling/charts.js';
import { type BandBuffer, createBandBuffer } from './charts/band-buffer.js';
import { formatOf, type ImageLayer, type TexelFormat } from './charts/layer.js';
import type { ExportOptions, ExportPlan } from './options.js';
import type { Contents } from './record.js';
import type * as tasks from './tasks.js';

/** Tall enough that the two apron rows add 3%, and short enough that the widest band holds about 25 MB. */
const BAND_ROWS = 64;

const STAGES = [
  { name: 'evaluate', cost: 4 },
  { name: 'encode', cost: 1 },
];

/** One format's work, known before it starts. */
export interface Exporter {
  files: string[];
  /** For progress: the samples of the field that it draws, and the images that it encodes. */
  texels: number;
  images: number;
  write(job: ExportJob): Promise<Contents>;
}

/** An image made of charts, each with the texel where its top left lands. */
export interface Sheet {
  width: number;
  height: number;
  charts: { chart: Chart; corner: [left: number, top: number] }[];
}

export const sheetOf = (chart: Chart): Sheet => ({
  width: chart.width,
  height: chart.height,
  charts: [{ chart, corner: [0, 0] }],
});

/** An export under way. Finished files go in `folder`, and all else in `scratch`. */
export class ExportJob {
  readonly signal: AbortSignal;
  readonly field: KeyedKernel;
  private readonly ended = new AbortController();
  private readonly pool: Pool<typeof tasks>;
  private readonly progress: Progress;
  private scratchFiles = 0;

  constructor(
    private readonly plan: ExportPlan,
    private readonly work: Pick<Exporter, 'texels' | 'images'>,
    readonly folder: string,
    readonly scratch: string,
    { signal, onProgress }: Pick<ExportOptions, 'signal' | 'onProgress'>,
  ) {
    this.signal = signal ? AbortSignal.any([signal, this.ended.signal]) : this.ended.signal;
    this.field = keyed(plan.source.kernel);
    this.progress = new Progress(STAGES, onProgress);
    this.pool = new SharpPool('export/tasks', plan.format === 'geojson' ? 1 : plan.threads, plan.format === 'ktx2');
  }

  readonly run: RunTask<typeof tasks, never> = (name, args) => this.pool.run(name, args, { signal: this.signal });

  createBandBuffer({ width, height }: Pick<Sheet, 'width' | 'height'>, format: TexelFormat): BandBuffer {
    this.signal.throwIfAborted();
    return createBandBuffer(join(this.scratch, `${this.scratchFiles++}.tif`), width, height, format);
  }

  /** Draws an image's rows a band at a time, and counts them toward progress. */
  async inBands(
    { width, height }: Pick<Sheet, 'width' | 'height'>,
    draw: (top: number, rows: number) => Promise<void>,
  ): Promise<void> {
    const bands = Array.from({ length: Math.ceil(height / BAND_ROWS) }, async (_, band) => {
      const top = band * BAND_ROWS;
      const rows = Math.min(BAND_ROWS, height - top);
      await draw(top, rows);
      this.noteDrawn(rows * width);
    });
    await Promise.all(bands);
  }

  /** Evaluates a sheet into one band buffer for each layer. */
  async draw(sheet: Sheet, layers: ImageLayer[]): Promise<BandBuffer[]> {
    const targets = layers.map((layer) => ({ layer, bandBuffer: this.createBandBuffer(sheet, formatOf(layer)) }));
    const task = { field: this.field, amplitude: this.plan.source.amplitude, targets };
    const bands = sheet.charts.map(({ chart, corner }) =>
      this.inBands(chart, (top, rows) => this.run('evaluateBand', { ...task, chart, corner, top, rows })),
    );
    await Promise.all(bands);
    return targets.map(({ bandBuffer }) => bandBuffer);
  }

  /** Turns a band buffer into a PNG of the export, and removes the band buffer. */
  writePng(bandBuffer: BandBuffer, name: string): Promise<void> {
    return this.encode(bandBuffer, join(this.folder, name));
  }

  /** The same for a PNG that goes inside another file. */
  async toPng(bandBuffer: BandBuffer): Promise<Buffer> {
    await this.encode(bandBuffer, `${bandBuffer.file}.png`);
    return readFile(`${bandBuffer.file}.png`);
  }

  noteDrawn(texels: number): void {
    this.progress.advance('evaluate', texels / this.work.texels);
  }

  noteEncoded(): void {
    this.progress.advance('encode', 1 / this.work.images);
  }

  /** Drops the tasks that have not started, and waits for the rest. */
  close(): Promise<void> {
    this.ended.abort();
    return this.pool.close();
  }

  private async encode(bandBuffer: BandBuffer, file: string): Promise<void> {
    await this.run('encodeBandBuffer', { bandBuffer, file });
    await rm(bandBuffer.file);
    this.noteEncoded();
  }
}
