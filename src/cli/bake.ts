import { Command, Option } from 'commander';
import type { BakeManyOptions } from '../bake/batch/options.js';
import { splitPresets } from '../bake/batch/preset-list.js';
import { BAKE_DEFAULTS, MAX_SIZE, MAX_WORLDS, MIN_SIZE, STANDARD_MAPS } from '../bake/defaults.js';
import { collect, collectNames, numeric, pluginOption } from './arguments.js';
import { runBatch } from './bake-many.js';
import { printWarning } from './failure.js';
import { interruptible } from './interrupt.js';
import { type OutputFlags, printWorld } from './print-world.js';
import { showProgress } from './progress.js';
import { addTerrainFlags } from './terrain-flags.js';

interface BakeFlags extends Omit<BakeManyOptions, 'preset' | 'seed'>, OutputFlags {
  preset?: string[];
  seed?: string[];
}

/** The form of the flags decides, and not the count, so that `--seed 1..$N` has one kind of report for every N. */
const isBatch = ({ jobs, shard, seed = [], preset = [] }: BakeFlags): boolean =>
  jobs !== undefined ||
  shard !== undefined ||
  seed.length > 1 ||
  seed.some((text) => /,|\.\./.test(text)) ||
  splitPresets(preset).length > 1;

const runBake = async (flags: BakeFlags, command: Command): Promise<void> => {
  const { json, quiet, verbose, ...others } = flags;
  const output = { json, quiet, verbose };
  const options = { ...others, onWarning: quiet ? () => {} : printWarning };
  if (isBatch(flags)) {
    // A default must not override what a job file says.
    const given = Object.entries(options).filter(([flag]) => command.getOptionValueSource(flag) !== 'default');
    return runBatch(Object.fromEntries(given), output);
  }

  const { bake } = await import('../bake/bake.js');
  const progress = quiet ? undefined : showProgress();
  const report = await interruptible((signal) =>
    bake({ ...options, preset: flags.preset?.[0], seed: flags.seed?.[0], signal, onProgress: progress?.update }),
  ).finally(progress?.close);
  printWorld(report, output);
  if (json) console.log(JSON.stringify(report, null, 2));
};

const EXAMPLES = `
Examples:
  planetgen bake --seed 42 --preset pelagia
  planetgen bake --seed new-eden --size 2048 --set ocean.share=0.5 --with temperature
  planetgen bake --preset dune.json --out public/worlds --textures webp --without field --json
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
