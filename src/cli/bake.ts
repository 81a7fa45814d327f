import { Command, Option } from 'commander';
import type { BakeReport } from '../bake/bake.js';
import { BAKE_DEFAULTS, MAX_SIZE, MIN_SIZE, STANDARD_MAPS } from '../bake/defaults.js';
import type { BakeOptions } from '../bake/options.js';
import { collect, numeric } from './arguments.js';
import { interruptible } from './interrupt.js';
import { showProgress } from './progress.js';
import { heightmapFlag, heightRangeFlag, landMaskFlag, printWarning } from './terrain-flags.js';
import { formatBytes, formatDuration } from './units.js';

interface BakeFlags extends Omit<BakeOptions, 'size' | 'threads'> {
  size: number | string;
  threads: number | string;
  json?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

const collectNames = (list: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...(list.match(/[^,\s]+/g) ?? []),
];

const printStages = ({ stages }: BakeReport): void => {
  for (const { name, seconds, cpuSeconds } of stages) {
    const cpu = cpuSeconds === undefined ? '' : `  (${cpuSeconds.toFixed(2)} s of CPU)`;
    console.error(`${name.padEnd(12)} ${seconds.toFixed(2).padStart(7)} s${cpu}`);
  }
};

const runBake = async ({ json, quiet, verbose, size, threads, ...flags }: BakeFlags): Promise<void> => {
  const { checkSize, checkThreads } = await import('../bake/options.js');
  const options = {
    ...flags,
    size: checkSize(size),
    threads: checkThreads(threads),
    onWarning: quiet ? () => {} : printWarning,
  };
  const { bake } = await import('../bake/bake.js');

  const progress = quiet ? undefined : showProgress();
  const report = await interruptible((signal) => bake({ ...options, signal, onProgress: progress?.update })).finally(
    progress?.close,
  );
  if (verbose) printStages(report);
  if (json) console.log(JSON.stringify(report, null, 2));
  else if (!quiet) {
    const outcome = report.skipped ? 'Up to date, skipped' : `Baked in ${formatDuration(report.seconds)}`;
    console.log('%s', `${outcome}: ${report.folder} (${formatBytes(report.bytes)})`);
  }
};

const EXAMPLES = `
Examples:
  planetgen bake --seed 42 --preset pelagia
  planetgen bake --seed new-eden --size 2048 --set ocean.share=0.5 --with temperature
  planetgen bake --preset dune.json --out public/worlds --textures webp --without field --json`;

export const bakeCommand = (): Command =>
  new Command('bake')
    .description('bake a planet into meshes, cube maps and a manifest')
    .option('--preset <name|file>', 'a built-in name (see planetgen presets) or a JSON file', BAKE_DEFAULTS.preset)
    .addOption(
      new Option('--seed <seed>', 'a whole number, or a word of letters, digits, - and _').default(BAKE_DEFAULTS.seed),
    )
    .option(
      '--size <texels>',
      `a face's edge: a power of two from ${MIN_SIZE} to ${MAX_SIZE}`,
      numeric,
      BAKE_DEFAULTS.size,
    )
    .option('--out <dir>', 'the world lands in <dir>/<preset>-<seed>', BAKE_DEFAULTS.out)
    .option('--name <name>', 'another name for that folder')
    .option('--set <path=value>', 'override one preset value; repeatable', collect)
    .addOption(heightmapFlag())
    .addOption(heightRangeFlag())
    .addOption(landMaskFlag())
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
    .action(runBake);
