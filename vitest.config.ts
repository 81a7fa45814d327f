import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { defineConfig, type Plugin } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { QUICK_JIT_FLAGS } from './src/bake/machine.js';
import { QUICK_FILES, TEST_FILES } from './test/quick.js';

const root = import.meta.dirname;
const pathOf = (file: string): string => relative(root, file).replaceAll(sep, '/');

/** Tests import from `src` and get the build, which Node loads by itself: it is what ships, and it runs faster. */
const useBuild: Plugin = {
  name: 'use-build',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !source.startsWith('.')) return null;
    const path = pathOf(resolve(dirname(importer), source));
    // The viewer is built only as a bundle.
    return /^src\/(?!viewer\/)/.test(path) ? join(root, path.replace('src', 'dist')) : null;
  },
};

/** A mock needs the sources, and a process of its own. */
const mocking = TEST_FILES.filter((path) => readFileSync(join(root, path), 'utf8').includes('vi.mock('));

/** The longest files start first, and those that wait for the presets' worlds come after the one that bakes them. */
const ORDER = [
  'bake/worlds',
  'graph/presets',
  'cli/install',
  'safety/',
  'field/',
  'browser/',
  'mesh/',
  'watch/',
  'features/',
  'import/',
  'foliage/',
  'export/',
  '',
];
const rankOf = ({ moduleId }: TestSpecification): number =>
  ORDER.findIndex((start) => pathOf(moduleId).startsWith(`test/${start}`));

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    // One of those that mock is long, and at the end it would leave a core idle.
    const isMocking = ({ moduleId }: TestSpecification): number => Number(mocking.includes(pathOf(moduleId)));
    return files.toSorted((a, b) => isMocking(b) - isMocking(a) || rankOf(a) - rankOf(b));
  }
}

/** A worker lives long and compiles many kernels that it runs once. These trade memory for less collecting and compiling. */
const WORKER_FLAGS = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=64',
  '--initial-old-space-size=256',
  '--single-threaded-gc',
  '--no-flush-bytecode',
  '--wasm-tiering-budget=13000000',
  '--no-wasm-loop-unrolling',
];

/** Has glibc keep freed memory and use huge pages, in workers and their children, since page faults are dear in a VM. */
const GLIBC_TUNABLES = ['hugetlb=1', `mmap_threshold=${32 << 20}`, `trim_threshold=${128 << 20}`, `top_pad=${16 << 20}`]
  .map((setting) => `glibc.malloc.${setting}`)
  .join(':');

const common = {
  testTimeout: 300_000,
  hookTimeout: 300_000,
  execArgv: [...QUICK_JIT_FLAGS, ...WORKER_FLAGS],
  env: { GLIBC_TUNABLES },
};

export default defineConfig(({ mode }) => {
  const isQuick = mode === 'quick';
  const left = isQuick ? TEST_FILES.filter((path) => !QUICK_FILES.includes(path)) : [];
  return {
    test: {
      // The whole suite takes one more than the cores, since many of its files wait on a browser or a child process.
      maxWorkers: availableParallelism() + Number(!isQuick),
      globalSetup: 'test/shared-folder.ts',
      sequence: { sequencer: LongestFirst },
      projects: [
        {
          plugins: [useBuild],
          test: {
            ...common,
            name: 'built',
            include: ['test/**/*.test.ts'],
            exclude: [...mocking, ...left],
            // A worker keeps its modules, compiled code and bake threads from one file to the next.
            isolate: false,
            server: { deps: { external: [/\/dist\//] } },
          },
        },
        { test: { ...common, name: 'mocked', include: mocking, exclude: left } },
      ],
    },
  };
});
