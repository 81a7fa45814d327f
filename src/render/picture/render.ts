import { stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Pool, Workers } from '../../bake/pool.js';
import { SharpPool } from '../../bake/pool-sharp.js';
import { Progress, secondsSince } from '../../bake/progress.js';
import { createFolder, realPlace } from '../../files/real-place.js';
import { replaceFile } from '../../files/replace-file.js';
import { planRender, type RenderOptions, type RenderPlan, type RenderView } from './options.js';
import { readSubject, setScene } from './scene.js';
import type * as tasks from './tasks.js';
import { countTiles, writePicture } from './write-picture.js';

export interface RenderReport {
  file: string;
  bytes: number;
  seconds: number;
  /** Of the picture, of a whole sheet, or of one frame of an animation. */
  width: number;
  height: number;
  frames: number;
  /** A sheet's frames fill these from the top left, row by row. Anything else has 1 of each. */
  columns: number;
  rows: number;
  /** The options that give the first frame's view, with the defaults filled in. */
  view: Required<RenderView>;
}

/** Roughly the time to sample a block of clouds, and to encode a pixel in each format, against that to draw a pixel. */
const CLOUD_BLOCK_COST = 400;
const ENCODING_COSTS = { png: 0, jpeg: 0.05, webp: 0.2, gif: 0.5 };

function reportOn({ file, layout, view }: RenderPlan): Omit<RenderReport, 'bytes' | 'seconds'> {
  const { frames, columns } = layout;
  const { lat, lon, altitudeKm, heading, tilt = 0, sunLat, sunLon, time } = view;
  const rows = layout.isAnimated ? 1 : layout.rows;
  return {
    ...{ file, width: columns * layout.width, height: rows * layout.height, frames, columns, rows },
    view: { at: [lat, lon], altitudeKm, heading, tilt, sun: [sunLat, sunLon], time },
  };
}

/**
 * Draws a finished picture of a baked world, lit as the viewer lights it, with no browser. Rejects with an `InputError`
 * before any work if an option is wrong.
 *
 * @example
 * await render({ world: 'out/pelagia-42', out: 'poster.png', size: [3840, 2160] });
 * await render({ world: 'out/pelagia-42', out: 'sprites.png', size: 128, frames: 16, sheet: true, transparent: true });
 */
export async function render(options: RenderOptions): Promise<RenderReport> {
  let pool: Pool<typeof tasks> | undefined;
  try {
    return await renderOn(options, (threads) => (pool = new SharpPool('render/picture/tasks', threads)));
  } finally {
    await pool?.close();
  }
}

/** As `render`, on threads that the caller ends. `poolOf` is told how many there is work for. */
export async function renderOn(
  options: RenderOptions,
  poolOf: (threads: number) => Workers<typeof tasks>,
): Promise<RenderReport> {
  const start = performance.now();
  const plan = await planRender(options);
  const { file, layout, view } = plan;
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  const subject = await readSubject(plan, options);
  const pixels = layout.frames * layout.width * layout.height;
  const stages = [
    { name: 'clouds', cost: CLOUD_BLOCK_COST * (subject.clouds?.blocks.length ?? 0) },
    { name: 'picture', cost: pixels },
    { name: 'encode', cost: pixels * ENCODING_COSTS[layout.format] },
  ];
  let isOver = false;
  const progress = new Progress(stages, (step) => isOver || onProgress?.(step));
  const pool = poolOf(Math.min(plan.threads, countTiles(layout)));
  // Tasks that are still waiting when another fails are dropped, as they are on an abort.
  const gate = { throwIfAborted: () => (isOver ? AbortSignal.abort() : signal)?.throwIfAborted() };
  const workers: Workers<typeof tasks> = {
    threads: pool.threads,
    run: (name, args, taskOptions) => pool.run(name, args, { ...taskOptions, signal: gate }),
  };
  try {
    const scene = await setScene(plan, subject, workers, progress);
    const job = { scene, shots: subject.shots, workers, layout, progress, hasStars: view.stars && !layout.hasAlpha };
    await createFolder(await realPlace(dirname(file)));
    await replaceFile(file, (draft) => writePicture(job, draft, file).finally(() => signal?.throwIfAborted()));
  } finally {
    isOver = true;
  }
  onProgress?.({ stage: 'done', share: 1 });
  return { ...reportOn(plan), bytes: (await stat(file)).size, seconds: secondsSince(start) };
}
