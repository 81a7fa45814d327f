/**
 * Shares a render's tiles among the threads, and writes its file. A still or a sheet is drawn in bands, and each is
 * compressed and written as soon as it is whole, so memory grows with its width alone.
 */
import { rm, writeFile } from 'node:fs/promises';
import { type BandSum, type PngBand, pngEnd, pngStart, rowStride } from '../../bake/maps/png-bands.js';
import type { Workers } from '../../bake/pool.js';
import type { Progress } from '../../bake/progress.js';
import { writeFailure } from '../../files/system-error.js';
import { TILE } from '../../sampling/pictures/painter.js';
import type { Shot } from './choose-view.js';
import type { Layout } from './layout.js';
import type * as tasks from './tasks.js';

export interface PictureJob {
  workers: Workers<typeof tasks>;
  scene: tasks.Scene;
  shots: Shot[];
  layout: Layout;
  hasStars: boolean;
  progress: Progress;
}

/** Some rows of pixels, across one row of frames. `top` counts within a frame. */
interface Band {
  row: number;
  top: number;
  height: number;
}

const startsOf = (length: number): number[] => Array.from({ length: Math.ceil(length / TILE) }, (_, at) => at * TILE);

const bandsOf = ({ rows, height }: Layout): Band[] =>
  Array.from({ length: rows }, (_, row) =>
    startsOf(height).map((top) => ({ row, top, height: Math.min(TILE, height - top) })),
  ).flat();

export const countTiles = ({ frames, width, height }: Layout): number =>
  frames * startsOf(width).length * startsOf(height).length;

async function paintBand(job: PictureJob, { row, top, height }: Band, bytes: Uint8Array): Promise<void> {
  const { workers, scene, shots, layout, progress } = job;
  const { width, columns, hasAlpha } = layout;
  const style = { rowBytes: bytes.length / height, hasAlpha, stars: job.hasStars ? shots[0].camera : undefined };
  const painting = shots.slice(row * columns, (row + 1) * columns).flatMap((shot, column) =>
    startsOf(width).map(async (left) => {
      const tile = { left, top, width: Math.min(TILE, width - left), height };
      const canvas = { ...style, bytes: bytes.subarray((hasAlpha ? 4 : 3) * (column * width + left)) };
      await workers.run('paintTile', { scene, shot, tile, canvas });
      progress.advance('picture', 1 / countTiles(layout));
    }),
  );
  await Promise.all(painting);
}

async function* pngParts(job: PictureJob): AsyncGenerator<Uint8Array> {
  const { workers, layout } = job;
  const [width, storage] = [layout.columns * layout.width, layout.hasAlpha ? 'rgba8' : 'rgb8'] as const;
  const [bands, stride] = [bandsOf(layout), rowStride(width, storage)];
  // Enough bands are under way that no thread waits for the last tile of one.
  const lanes = 1 + Math.ceil((2 * workers.threads * bands.length) / countTiles(layout));
  const buffers: SharedArrayBuffer[] = [];
  const draw = async (index: number): Promise<PngBand> => {
    buffers[index % lanes] ??= new SharedArrayBuffer(stride * bands[0].height);
    const bytes = new Uint8Array(buffers[index % lanes], 0, stride * bands[index].height).fill(0);
    await paintBand(job, bands[index], bytes);
    return workers.run('compressRows', { bytes, width, storage }, { priority: 1 });
  };

  yield pngStart(width, layout.rows * layout.height, storage);
  const drawing: Promise<PngBand>[] = [];
  const sums: BandSum[] = [];
  while (sums.length < bands.length) {
    while (drawing.length < lanes && sums.length + drawing.length < bands.length) {
      const band = draw(sums.length + drawing.length);
      // It may fail before its turn to be awaited.
      band.catch(() => {});
      drawing.push(band);
    }
    const { chunk, ...sum } = await drawing.splice(0, 1)[0];
    sums.push(sum);
    yield chunk;
  }
  yield pngEnd(sums);
}

async function drawAnimation(job: PictureJob): Promise<Uint8Array> {
  const { layout } = job;
  const rowBytes = layout.width * (layout.hasAlpha ? 4 : 3);
  const bytes = new Uint8Array(new SharedArrayBuffer(rowBytes * layout.height * layout.frames));
  const painting = bandsOf(layout).map((band) => {
    const start = rowBytes * (band.row * layout.height + band.top);
    return paintBand(job, band, bytes.subarray(start, start + rowBytes * band.height));
  });
  await Promise.all(painting);
  job.progress.reach('encode', 0);
  return job.workers.run('encodeAnimation', { bytes, layout });
}

/** Writes `draft`, which stands for `file`. */
export async function writePicture(job: PictureJob, draft: string, file: string): Promise<void> {
  const { workers, layout, progress } = job;
  if (layout.isAnimated) return writeFile(draft, await drawAnimation(job));
  if (layout.format === 'png') return writeFile(draft, pngParts(job));
  const png = `${draft}.png`;
  try {
    await writeFile(png, pngParts(job));
    progress.reach('encode', 0);
    await workers.run('convertStill', { png, file: draft, layout }).catch((cause) => {
      throw writeFailure(file, cause);
    });
  } finally {
    await rm(png, { force: true });
  }
}
