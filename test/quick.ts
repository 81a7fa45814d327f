/** Which files `npm run test:quick` runs: the cheap ones of each folder, for about two minutes of CPU time in all. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';

const TESTS = import.meta.dirname;

/** The folders that give only some of their files. Any other gives all that need no browser. */
export const CHOSEN: Record<string, string[]> = {
  bake: ['capacity', 'destination', 'maps', 'options', 'png-bands'],
  batch: ['jobs'],
  cli: ['commands'],
  climate: ['physics'],
  docs: ['pages'],
  export: ['formats'],
  features: ['input', 'kinds'],
  field: ['close', 'craters'],
  foliage: ['models'],
  import: ['forms', 'tiff', 'warnings'],
  inspect: ['warning'],
  mesh: ['geometry'],
  preset: ['draws', 'load', 'override'],
  preview: ['baked'],
  query: ['normals', 'sampler', 'sites'],
  safety: ['line-ends'],
  'stored-0.2': ['stored'],
  world: ['erosion', 'lattice'],
};

/** Every test file, from the repository's root. */
export const TEST_FILES = readdirSync(TESTS, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.test.ts'))
  .map((path) => `test/${path.replaceAll(sep, '/')}`);

/** Whether a file imports a browser's driver, itself or through other files under `test/`. */
function needsBrowser(file: string, seen = new Set<string>()): boolean {
  if (seen.has(file) || !file.startsWith(TESTS + sep) || !existsSync(file)) return false;
  seen.add(file);
  const imports = readFileSync(file, 'utf8').matchAll(/^import (?!type )[^']*'([^']+)';$/gm);
  return [...imports].some(
    ([, source]) =>
      /^(playwright|puppeteer)/.test(source) || needsBrowser(join(dirname(file), source.replace(/\.js$/, '.ts')), seen),
  );
}

export const QUICK_FILES = TEST_FILES.filter((path) => {
  const [, folder, name] = path.replace('.test.ts', '').split('/');
  return (CHOSEN[folder]?.includes(name) ?? true) && !needsBrowser(join(TESTS, '..', path));
});
