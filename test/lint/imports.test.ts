/** Lints a made-up source tree with the project's own rules, to show that each refuses what it should and no more. */
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { writeFiles } from '../scratch.js';

const PORTABLE = ['sphere', 'graph', 'noise', 'format', 'recipe', 'simulation', 'modules', 'shading', 'sampling'];
const NODE = ['files', 'import', 'bake', 'render', 'export', 'inspect', 'site', 'watch'];
const BROWSER = ['runtime', 'viewer'];
const ORDER = [...PORTABLE, ...NODE, ...BROWSER, 'cli'];
const FOR_BROWSERS = ['sphere', 'format', 'shading', 'sampling', 'runtime'];

/** A line of code in a folder of `src`, and the rule that refuses it, if any should. */
type Case = [folder: string, code: string, rule?: string | false];

const importsBetween = ORDER.flatMap((from, index) =>
  ORDER.filter((to) => to !== from).map((to): Case => {
    const isLater = ORDER.indexOf(to) > index;
    const isHeavy = BROWSER.includes(from) && !FOR_BROWSERS.includes(to);
    return [from, `import '../${to}/x.js';`, isLater ? 'plugin' : isHeavy && 'noRestrictedImports'];
  }),
);

const CASES: Record<string, Case[]> = {
  'a folder imports only from earlier ones': importsBetween,
  'the order holds for every form of import, at any depth': [
    ['bake/maps', "import '../../render/x.js';", 'plugin'],
    ['bake/maps', "import '../../files/x.js';"],
    ['bake/maps', "import '../mesh/x.js';"],
    ['bake', "export * from '../render/x.js';", 'plugin'],
    ['bake', "export type { X } from '../render/x.js';", 'plugin'],
    ['bake', "export type Y = typeof import('../render/x.js');", 'plugin'],
    ['bake', "await import('../render/x.js');", 'plugin'],
  ],
  'a browser gets the host of a compiled graph and random numbers, and not the compiler or noise': [
    ['runtime/terrain', "import '../../graph/kernel.js';"],
    ['runtime/terrain', "import '../../graph/wasm-memory.js';"],
    ['runtime/terrain', "import '../../noise/random.js';"],
    ['runtime/terrain', "import '../../noise/fractal.js';", 'noRestrictedImports'],
    ['runtime/terrain', "import '../../graph/compile.js';", 'noRestrictedImports'],
  ],
  'Node stays out of what a browser may run': ORDER.flatMap((folder): Case[] => {
    const isPortable = [...PORTABLE, ...BROWSER].includes(folder);
    return [
      [folder, "import 'node:fs';", isPortable && 'noNodejsModules'],
      [folder, "await import('node:fs');", isPortable && 'noNodejsModules'],
      [folder, 'Buffer.alloc(1);', isPortable && 'noRestrictedGlobals'],
      [folder, 'process.cwd();', isPortable && 'noRestrictedGlobals'],
    ];
  }),
  'three is only in the browser, and zod never is': ORDER.flatMap((folder): Case[] => [
    [folder, "import 'three';", !BROWSER.includes(folder) && 'noRestrictedImports'],
    [folder, "import 'three/addons/x.js';", !BROWSER.includes(folder) && 'noRestrictedImports'],
    [folder, "import 'zod';", BROWSER.includes(folder) && 'noRestrictedImports'],
    [folder, "import 'zod/mini';", BROWSER.includes(folder) && 'noRestrictedImports'],
  ]),
  'files do not import each other': [
    ['sphere', "import './imports-sphere.js';", 'noImportCycles'],
    ['bake', "export type { Z } from './imports-bake.js';", 'noImportCycles'],
    ['runtime', "await import('./imports-runtime.js');", 'noImportCycles'],
  ],
  'nothing that reaches a world depends on the version of Node': [
    ['modules', 'export const a = Math.pow(2, 3);', 'plugin'],
    ['runtime', 'export const a = Math.pow(2, 3);'],
  ],
};

/** The rules that refused each line, by `file:line`. */
const refusals = new Map<string, string[]>();
const placeOf = new Map<Case, string>();

beforeAll(() => {
  const root = mkdtempSync(join(tmpdir(), 'planetgen-lint-'));
  const files: Record<string, string> = {};
  for (const item of Object.values(CASES).flat()) {
    const [folder, code] = item;
    const file = `src/${folder}/cases.ts`;
    placeOf.set(item, `${file}:${(files[file] ?? '').split('\n').length}`);
    files[file] = `${files[file] ?? ''}${code}\n`;
    if (code.includes(`./imports-${folder}`)) files[`src/${folder}/imports-${folder}.ts`] = "import './cases.js';\n";
  }
  writeFiles(root, files);
  for (const path of ['biome.json', '.ci', '.gitignore']) cpSync(path, join(root, path), { recursive: true });
  const biome = createRequire(import.meta.url).resolve('@biomejs/biome/bin/biome');
  const flags = ['--reporter=github', '--max-diagnostics=none', '--diagnostic-level=error'];
  const { stdout } = spawnSync(process.execPath, [biome, 'lint', ...flags, 'src'], { cwd: root, encoding: 'utf8' });
  rmSync(root, { recursive: true });
  for (const [, rule, file, line] of stdout.matchAll(/(\w+),file=.*?(src[^,]*cases\.ts),line=(\d+)/g)) {
    const place = `${file.replaceAll('\\', '/')}:${line}`;
    refusals.set(place, [...(refusals.get(place) ?? []), rule]);
  }
});

test.each(Object.entries(CASES))('%s', (_, cases) => {
  for (const item of cases) {
    const [folder, code, rule] = item;
    expect.soft(refusals.get(placeOf.get(item)) ?? [], `${code} in ${folder}`).toEqual(rule ? [rule] : []);
  }
});

test('every folder of src has its place in the order', () => {
  const folders = readdirSync('src', { withFileTypes: true }).filter((entry) => entry.isDirectory());
  expect(folders.map(({ name }) => name).sort()).toEqual(ORDER.toSorted());
});
