import { Command, Option } from 'commander';
import type { BakeReport } from '../bake/bake.js';
import type { BakeManyOptions, WorldReport } from '../bake/batch/options.js';
import { BAKE_DEFAULTS, MAX_SIZE, MAX_WORLDS, MIN_SIZE, STANDARD_MAPS } from '../bake/defaults.js';
import { addTerrainFlags, collect, collectNames, numeric, pluginOption } from './arguments.js';
import { Interrupted, interruptible } from './interrupt.js';
import {
  describeSketch,
  formatBytes,
  formatDuration,
  type OutputFlags,
  oneLine,
  printJson,
  printWarning,
} from './print.js';
import { observed, showProgress } from './progress.js';

interface BakeFlags extends Omit<BakeManyOptions, 'preset' | 'seed'>, OutputFlags {
  preset?: string[];
  seed?: string[];
}

/** The lines for people about one finished world. */
export function printWorld(report: BakeReport, { json, quiet, verbose }: OutputFlags): void {
  for (const { name, seconds, cpuSeconds } of verbose ? report.stages : []) {
    const cpu = cpuSeconds === undefined ? '' : `  (${cpuSeconds.toFixed(2)} s of CPU)`;
    console.error(`${name.padEnd(12)} ${seconds.toFixed(2).padStart(7)} s${cpu}`);
  }
  for (const warning of quiet ? [] : report.warnings) printWarning(oneLine(`${report.folder}: ${warning}`));
  if (json || quiet) return;
  if (report.sketch) console.log('%s', describeSketch(report.sketch));
  const outcome = report.skipped ? 'Up to date, skipped' : `Baked in ${formatDuration(report.seconds)}`;
  console.log('%s', `${outcome}: ${report.folder} (${formatBytes(report.bytes)})`);
}

const RERUN = 'the same command bakes only what is missing';

async function runBatch(options: BakeManyOptions, output: OutputFlags): Promise<void> {
  const { bakeMany } = await import('../bake/batch/bake-many.js');
  const progress = output.quiet ? undefined : showProgress();
  const told = new Set<string>();
  const onWorld = (world: WorldReport): void => {
    progress?.close();
    // Many seeds may share one sketch.
    const reading = JSON.stringify(world.sketch);
    const sketch = told.has(reading) ? undefined : world.sketch;
    told.add(reading);
    if (world.error === undefined) printWorld({ ...world, sketch }, output);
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
  if (output.json) printJson(report);
  else if (!output.quiet) {
    console.log(
      `${baked} baked, ${skipped} skipped, ${failed} failed in ${formatDuration(seconds)} (${formatBytes(bytes)})`,
    );
  }
  if (failed > 0) throw new Error(`${failed} of ${worlds.length} worlds failed; ${RERUN}`);
}

/** The form of the flags decides, and not the count, so that `--seed 1..$N` has one kind of report for every N. */
async function isBatch({ jobs, shard, seed = [], preset = [] }: BakeFlags): Promise<boolean> {
  const { splitPresets } = await import('../files/presets/find.js');
  const isSeedList = seed.length > 1 || seed.some((text) => /,|\.\./.test(text));
  return jobs !== undefined || shard !== undefined || isSeedList || splitPresets(preset).length > 1;
}

const runBake = async (flags: BakeFlags, command: Command): Promise<void> => {
  const { json, quiet, verbose, ...others } = flags;
  const output = { json, quiet, verbose };
  const options = { ...others, onWarning: quiet ? () => {} : printWarning };
  if (await isBatch(flags)) {
    // A default must not override what a job file says.
    const given = Object.entries(options).filter(([flag]) => command.getOptionValueSource(flag) !== 'default');
    return runBatch(Object.fromEntries(given), output);
  }

  const { bake } = await import('../bake/bake.js');
  const report = await observed(quiet, (observers) =>
    bake({ ...options, ...observers, preset: flags.preset?.[0], seed: flags.seed?.[0] }),
  );
  printWorld(report, output);
  if (json) printJson(report);
};

const EXAMPLES = `
Examples:
  planetgen bake --seed 42 --preset pelagia
  planetgen bake --seed new-eden --size 2048 --set ocean.share=0.5 --with temperature
  planetgen bake --preset dune.json --out public/worlds --textures webp --without field --json
  planetgen bake --sketch map.png --name my-planet
  planetgen bake --preset moon,astra --seed 1..100 --size 256
  planetgen bake --jobs jobs.json --shard 3/20`;

export const bakeCommand = (): Command =>
  addTerrainFlags(
    new Command('bake')
      .description('bake one planet, or many, into meshes, cube maps and a manifest')
      .option(
        '--preset <name|file>',
        `a built-in name (see planetgen presets) or a JSON file, or a list of them (default: ${BAKE_DEFAULTS.preset})`,
        collect,
      )
      .option(
        '--seed <seed>',
        `a whole number, a word of letters, digits, - and _, or a list such as 1..100,moss (default: ${BAKE_DEFAULTS.seed})`,
        collect,
      )
      .option('--jobs <file>', `a JSON file of jobs, which flags override; a run takes up to ${MAX_WORLDS} worlds`)
      .option('--shard <part/parts>', 'bake only one share of the worlds, such as 3/20')
      .option(
        '--size <texels>',
        `a face's edge: a power of two from ${MIN_SIZE} to ${MAX_SIZE}`,
        numeric,
        BAKE_DEFAULTS.size,
      )
      .option('--out <dir>', 'the world lands in <dir>/<preset>-<seed>', BAKE_DEFAULTS.out)
      .option('--name <name>', 'another name for that folder')
      .option('--set <path=value>', 'override one preset value; repeatable', collect)
      .addOption(pluginOption())
      .option('--with <a,b>', 'further maps: any named cause, such as temperature', collectNames)
      .option(
        '--without <a,b>',
        `leave out any of ${STANDARD_MAPS.join(', ')}, clouds, flow, maps, meshes, field, rings`,
        collectNames,
      )
      .option('--textures <format>', 'png, webp (least to download) or ktx2 (least GPU memory)', BAKE_DEFAULTS.textures)
      .option('--meshopt', 'compress the meshes for the web; Blender cannot open them')
      .option('--force', 'bake even if the folder holds this very world, intact')
      .option('--threads <count>', 'worker threads; every count gives the same bytes', numeric, BAKE_DEFAULTS.threads)
      .option('--json', 'print a report on stdout: folder, bytes and time for each stage')
      .addOption(new Option('--quiet', 'print only errors, and the report if --json is given').conflicts('verbose'))
      .option('--verbose', 'also print the time of each stage, and the stack of an unexpected error')
      .addHelpText('after', EXAMPLES)
      .action(runBake),
  );
