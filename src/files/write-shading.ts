/** Run by the build: compiles the `.glsl` files under the first folder named, into `built/` of each folder named. */
import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ENTRIES } from '../shading/built/picture.js';
import { check } from '../shading/compiler/check.js';
import { printLibrary, splitLibrary } from '../shading/compiler/library.js';
import { type AstNode, type ParsedFile, parse, ShadingError } from '../shading/compiler/parse.js';
import { printJs } from '../shading/compiler/print-js.js';
import type { Tree } from '../shading/compiler/tree.js';
import { lower } from '../shading/lower/lower.js';

/** Parsing takes seconds and the rest does not, so each file's syntax is kept by a hash of its text and the parser. */
const CACHE = 'node_modules/.cache/planetgen/shading.json';

function parseFolder(folder: string): ParsedFile[] {
  let known: Record<string, AstNode[]> = {};
  try {
    known = JSON.parse(readFileSync(CACHE, 'utf8'));
  } catch {
    // A missing or half-written cache only costs time.
  }
  const parser = createHash('sha256')
    .update(readFileSync(new URL('../shading/compiler/parse.js', import.meta.url)))
    .update(readFileSync(new URL(import.meta.resolve('@shaderfrog/glsl-parser/parser/parser.js'))));
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.glsl'));
  const kept: typeof known = {};
  try {
    const files = names.sort().map((name) => {
      const file = join(folder, name);
      const source = readFileSync(file, 'utf8');
      const hash = parser.copy().update(source).digest('hex');
      kept[hash] = known[hash] ?? parse(file, source).nodes;
      return { file, nodes: kept[hash] };
    });
    known = {};
    return files;
  } finally {
    mkdirSync(dirname(CACHE), { recursive: true });
    writeFileSync(CACHE, JSON.stringify({ ...known, ...kept }));
  }
}

/** Browsers need not download these entries. */
const NOT_FOR_GPUS = ['picture.glsl', 'place-light.glsl'];

/** The GLSL that only these use travels with `planetgen/terrain`. WGSL stays whole: `planetgen/webgpu` has `Terrain`. */
const TERRAIN_ENTRIES = ['chunkVertex', 'chunkSurface', 'plantVertex', 'plantSurface'];

/** The CPU samples the ground itself, and draws no chunk, plant or diagnostic view. Other switches stay free. */
const OFF_ON_THE_CPU = ['USES_FIELD', 'IS_CHUNK', 'IS_PLANT', 'IS_PLANT_SHADOW', 'IS_DIAGNOSTIC'];

function compileForCpu(tree: Tree): typeof ENTRIES {
  const fixed = Object.fromEntries(OFF_ON_THE_CPU.map((name) => [name, false]));
  const compile = (entry: string) => {
    const lowered = lower(tree, entry, fixed);
    return { ...lowered, wasm: Buffer.from(lowered.wasm).toString('base64') };
  };
  return {
    picturePixel: compile('picturePixel'),
    pictureDrift: compile('pictureDrift'),
    pictureSunRay: compile('pictureSunRay'),
  };
}

const folders = process.argv.slice(2);
try {
  const files = parseFolder(folders[0]);
  const [tree, forGpus] = [files, files.filter(({ file }) => !NOT_FOR_GPUS.includes(basename(file)))].map((some) =>
    check(some),
  );
  const { rest, part } = splitLibrary(printLibrary(forGpus, 'glsl'), TERRAIN_ENTRIES);
  const sources = {
    glsl: `export const LIBRARY = ${JSON.stringify(rest)};\n`,
    'terrain-glsl': `export const TERRAIN_SHADING = ${JSON.stringify(part)};\n`,
    wgsl: `export const LIBRARY = ${JSON.stringify(printLibrary(forGpus, 'wgsl'))};\n`,
    'place-light': printJs(tree, 'placeLight', ['HAS_AIR', 'HAS_SMOG']),
    // Engines read JSON faster than an object literal.
    picture: `export const ENTRIES = JSON.parse(${JSON.stringify(JSON.stringify(compileForCpu(tree)))});\n`,
  };
  for (const folder of folders) {
    mkdirSync(join(folder, 'built'), { recursive: true });
    for (const [name, source] of Object.entries(sources)) {
      writeFileSync(join(folder, 'built', `${name}.js`), source);
      const types = join('built', `${name}.d.ts`);
      if (folder !== folders[0]) copyFileSync(join(folders[0], types), join(folder, types));
    }
  }
} catch (error) {
  if (!(error instanceof ShadingError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
