/** `bake`, when its flags name many worlds. */
import type { BakeManyOptions, WorldReport } from '../bake/batch/options.js';
import { oneLine } from './failure.js';
import { Interrupted, interruptible } from './interrupt.js';
import { type OutputFlags, printWorld } from './print-world.js';
import { showProgress } from './progress.js';
import { formatBytes, formatDuration } from './units.js';

const RERUN = 'the same command bakes only what is missing';

export async function runBatch(options: BakeManyOptions, output: OutputFlags): Promise<void> {
  const { bakeMany } = await import('../bake/batch/bake-many.js');
  const progress = output.quiet ? undefined : showProgress();
  const onWorld = (world: WorldReport): void => {
    progress?.close();
    if (world.error === undefined) printWorld(world, output);
    else console.error('%s', oneLine(`error: ${world.folder}: ${world.error}`));
  };
  const report = await interruptible((signal) =>
    bakeMany({ ...options, signal, onWorld, onProgress: progress?.update }),
  )
    .catch((error: unknown) => {
      if (error instanceof Interrupted) error.message = `interrupted; finished worlds are kept, and ${RERUN}`;
      throw error;
    })
    .finally(progress?.close);

  const { baked, skipped, failed, worlds, seconds, bytes } = report;
  if (output.json) console.log(JSON.stringify(report, null, 2));
  else if (!output.quiet) {
    console.log(
      `${baked} baked, ${skipped} skipped, ${failed} failed in ${formatDuration(seconds)} (${formatBytes(bytes)})`,
    );
  }
  if (failed > 0) throw new Error(`${failed} of ${worlds.length} worlds failed; ${RERUN}`);
}
