/**
 * `npm run bench`. Cost is counted in noise calls, so that machines can be compared: CPU time over that of one
 * `simplex-noise` call measured in the same run. Bakes are timed as whole processes of the real executable.
 */
import { availableParallelism, cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { planBake } from '../src/bake/options.js';
import { InputError } from '../src/recipe/input-error.js';
import { type BakeRun, runBake } from './bake-run.js';
import { batch } from './batch.js';
import { cost } from './cost.js';
import { descent } from './descent.js';
import { droplets } from './droplets.js';
import { features } from './features.js';
import { firstPresets, firstRelease } from './first-release.js';
import { games } from './games.js';
import { huge } from './huge.js';
import { importing } from './import.js';
import { memory } from './memory.js';
import { measureNoiseCall } from './noise-call.js';
import { octave } from './octave.js';
import { peer } from './peer.js';
import { presets } from './presets.js';
import { render } from './render.js';
import { loading, runtime } from './runtime.js';
import { scaling } from './scaling.js';
import { type Bench, type BenchOptions, formatRow, isMissed, type Section, TARGET_SIZE } from './section.js';
import { terrain } from './terrain.js';
import { threads } from './threads.js';
import { waiting } from './waiting.js';
import { watching } from './watching.js';
import { world } from './world.js';

const SECTIONS: Section[] = [
  octave,
  cost,
  world,
  droplets,
  waiting,
  watching,
  features,
  threads,
  scaling,
  memory,
  batch,
  huge,
  importing,
  presets,
  render,
  games,
  runtime,
  loading,
  terrain,
  descent,
  peer,
  firstRelease,
  firstPresets,
];

function parseCount(text: string): number {
  if (Number.isInteger(Number(text)) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Use a whole number above 0, such as 2097152.');
}

async function runBench(options: BenchOptions & { only?: string[] }): Promise<void> {
  const { preset, seed, size } = options;
  if (!options.peer !== !options.peerTexels) throw new InputError('--peer and --peer-texels go together; give both');
  await planBake({ preset, seed, size });

  const runs: BakeRun[] = [];
  const bench: Bench = {
    options,
    noiseCallSeconds: measureNoiseCall(),
    bakeOn: (threads) => (runs[threads] ??= runBake({ preset, seed, size, threads })),
  };
  console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  console.log(`${preset}, seed ${seed}, size ${size}; a noise call is ${(bench.noiseCallSeconds * 1e9).toFixed(1)} ns`);
  if (size !== TARGET_SIZE) console.log(`The whole-bake targets apply at --size ${TARGET_SIZE}.`);

  for (const section of SECTIONS.filter(({ name }) => options.only?.includes(name) ?? true)) {
    const rows = await section.measure(bench);
    if (rows.length > 0) console.log(['', section.title, ...rows.map(formatRow)].join('\n'));
    if (rows.some(isMissed)) process.exitCode = 1;
  }
}

await new Command('npm run bench --')
  .description('Measures speed and memory against their targets. Exits with 1 if one is missed.')
  .option('--preset <name|file>', 'the preset to bake', 'pelagia')
  .option('--seed <seed>', 'its seed', '42')
  .option('--size <texels>', "texels along a face's edge", Number, TARGET_SIZE)
  .addOption(new Option('--only <sections...>', 'run only these').choices(SECTIONS.map(({ name }) => name)))
  .option('--peer <command>', 'a shell command that runs another generator, to time in the same run')
  .option('--peer-texels <count>', 'how many texels that command makes, counting each place once', parseCount)
  .action(runBench)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  });
