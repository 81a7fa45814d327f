/** This checkout against the first release, which is built from the repository's history. Each takes its turn. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Sampler } from '../src/index.js';
import { InputError } from '../src/recipe/input-error.js';
import type { Triple } from '../src/sphere/cube.js';
import { evenDirections } from '../src/sphere/directions.js';
import { type BakeRun, CHECKOUT, inTemporaryFolder, runBakeInto } from './bake-run.js';
import { MOST_MEGABYTES, type Row, type Section, TARGET_SIZE } from './section.js';

const COMMIT = 'e663b0a30146a39c43da89b2ce4a9ef33985070f';
export const RELEASE = join(CHECKOUT, '.cache', COMMIT);

const BAKE_ROUNDS = 3;
/** The first few also pay for the engine's optimising of the field, on another thread. */
const QUERY_ROUNDS = 9;
const OTHER_SEEDS = ['1', '2', '3'];
const PLACES = 20_000;
/** Their memory is that of a machine with so many cores. */
const MANY_THREADS = 16;

/** Something of the first release, and the same of this checkout. */
type Pair<T> = [first: T, ours: T];

export function buildRelease(): void {
  const finished = join(RELEASE, 'built');
  if (existsSync(finished)) return;
  const archive = spawnSync('git', ['archive', COMMIT], { cwd: CHECKOUT, maxBuffer: Infinity });
  if (archive.status !== 0) {
    throw new InputError(
      `git cannot find the first release, commit ${COMMIT.slice(0, 7)}, here; use a clone with the whole history (git fetch --unshallow), or choose other sections with --only`,
    );
  }
  console.error(`Building the first release, once, in ${RELEASE}`);
  rmSync(RELEASE, { recursive: true, force: true });
  mkdirSync(RELEASE, { recursive: true });
  for (const [command, input] of [['tar -xf -', archive.stdout], ['npm ci --no-audit --no-fund']] as const) {
    const { status, stdout, stderr } = spawnSync(command, { cwd: RELEASE, shell: true, input });
    if (status !== 0) throw new Error(`cannot build the first release: ${command} failed\n${stdout}${stderr}`);
  }
  writeFileSync(finished, '');
}

const bakeBoth = (out: string, flags: Record<string, string | number>): Pair<BakeRun> => [
  runBakeInto(join(out, 'first'), { preset: 'pelagia', ...flags }, RELEASE),
  runBakeInto(join(out, 'ours'), { preset: 'pelagia', ...flags }),
];

/** Each world is read by the build that baked it. */
async function samplersOf([first, ours]: Pair<BakeRun>): Promise<Pair<Sampler>> {
  const load = async (root: string, { report }: BakeRun): Promise<Sampler> =>
    (await import(pathToFileURL(join(root, 'dist/index.js')).href)).loadSampler(report.folder);
  return [await load(RELEASE, first), await load(CHECKOUT, ours)];
}

/** Each is far from the one before. */
function scatteredPlaces(): Triple[] {
  const spread = evenDirections(PLACES);
  return Array.from({ length: PLACES }, (_, at) => [spread[3 * at], spread[3 * at + 1], spread[3 * at + 2]]);
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** A machine's speed drifts, so each round gives its own ratio. */
const comparison = (label: string, unit: string, rounds: number[][], atMost: number): Row[] => [
  { label: `${label}, first release`, value: median(rounds.map(([first]) => first)), unit },
  { label: '  this checkout', value: median(rounds.map(([, ours]) => ours)), unit },
  {
    label: '  over the first release',
    value: median(rounds.map(([first, ours]) => ours / first)),
    unit: 'times',
    atMost,
  },
];

function microsecondsPerHeight(sampler: Sampler, places: Triple[]): number {
  const before = process.cpuUsage();
  for (const place of places) sampler.heightKm(place);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / places.length;
}

const bytesIn = (folder: string): number =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);

async function compare(folder: string, seed: string): Promise<Row[]> {
  const inTurns = (name: string, flags: Record<string, number>): Pair<BakeRun>[] =>
    Array.from({ length: BAKE_ROUNDS }, (_, round) => bakeBoth(join(folder, `${name}${round}`), { seed, ...flags }));
  const [bakes, small] = [inTurns('usual', { threads: 2 }), inTurns('small', { threads: 2, size: 256 })];
  const figures = (rounds: Pair<BakeRun>[], key: 'seconds' | 'cpuSeconds'): number[][] =>
    rounds.map((pair) => pair.map((run) => run[key]));
  const [firstPeak, ourPeak] = bakeBoth(join(folder, 'wide'), { seed, size: TARGET_SIZE, threads: MANY_THREADS });
  const [samplers, places] = [await samplersOf(bakes[0]), scatteredPlaces()];
  const land = places.filter((place) => samplers.every((sampler) => sampler.heightKm(place) > 0));
  const queries = Array.from({ length: QUERY_ROUNDS }, () => samplers.map((each) => microsecondsPerHeight(each, land)));
  const rows: Row[] = [
    ...comparison('A default bake', 's by the clock', figures(bakes, 'seconds'), 0.7),
    ...comparison('The same', 's of CPU time', figures(bakes, 'cpuSeconds'), 1),
    ...comparison('Size 256', 's by the clock', figures(small, 'seconds'), 0.6),
    ...comparison('The same', 's of CPU time', figures(small, 'cpuSeconds'), 0.6),
    { label: `${MANY_THREADS} threads, first release`, value: firstPeak.peakBytes / 1e6, unit: 'MB of memory' },
    { label: '  this checkout', value: ourPeak.peakBytes / 1e6, unit: 'MB of memory', atMost: MOST_MEGABYTES },
    { label: 'A default world, first release', value: bakes[0][0].report.bytes / 1e6, unit: 'MB' },
    { label: '  this checkout', value: bakes[0][1].report.bytes / 1e6, unit: 'MB', atMost: 50 },
    { label: 'Its field/', value: bytesIn(join(bakes[0][1].report.folder, 'field')) / 1e6, unit: 'MB', atMost: 12 },
    ...comparison('heightKm on land', 'µs of CPU time', queries, 3),
  ];
  for (const each of new Set([seed, ...OTHER_SEEDS])) {
    // The field is the same at every size.
    const [first, ours] =
      each === seed ? samplers : await samplersOf(bakeBoth(folder, { seed: each, size: 16, without: 'meshes' }));
    const alike = places.filter((place) => first.heightKm(place) > 0 === ours.heightKm(place) > 0);
    rows.push({
      label: `Land and sea kept, seed ${each}`,
      value: (100 * alike.length) / PLACES,
      unit: '%',
      atLeast: 97,
    });
  }
  return rows;
}

export const firstRelease: Section = {
  name: 'release',
  title: 'Pelagia, against the first release',
  async measure({ options: { seed } }) {
    buildRelease();
    const folder = mkdtempSync(join(tmpdir(), 'planetgen-bench-'));
    return compare(folder, seed).finally(() => rmSync(folder, { recursive: true, force: true }));
  },
};

export const firstPresets: Section = {
  name: 'first-presets',
  title: `The first release's presets at size ${TARGET_SIZE}, against that release`,
  measure({ options: { seed } }) {
    buildRelease();
    const files = readdirSync(join(RELEASE, 'presets')).filter((file) => /^[\w-]+\.json$/.test(file));
    return files.flatMap((file) => {
      const preset = basename(file, '.json');
      const runs = inTemporaryFolder((folder) => bakeBoth(folder, { preset, seed, size: TARGET_SIZE, threads: 2 }));
      return comparison(preset, 's of CPU time', [runs.map(({ cpuSeconds }) => cpuSeconds)], 0.8);
    });
  },
};
