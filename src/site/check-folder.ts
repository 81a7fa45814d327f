/** What would go wrong once a folder of worlds is served. */
import { readdir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { isTextFile, readAsBaked } from '../files/read-inside.js';
import type { WorldFolder } from './find-worlds.js';

const GITHUB_PAGES_BYTES = 1e9;
const ITCH_FILES = 1000;
const MIB = 1024 * 1024;
const CLOUDFLARE_FILE_BYTES = 25 * MIB;

const sizeOf = (file: string): Promise<number | undefined> =>
  stat(file).then(
    (found) => (found.isFile() ? found.size : undefined),
    () => undefined,
  );

const sizeAsBaked = (folder: string, path: string): Promise<number | undefined> =>
  isTextFile(path)
    ? readAsBaked(folder, path).then(
        ({ length }) => length,
        () => undefined,
      )
    : sizeOf(join(folder, path));

const counted = (count: number): string => count.toLocaleString('en');

/** One for each world whose files are absent or of the wrong length. `validate` also checks what they hold. */
export async function fileWarnings(worlds: WorldFolder[]): Promise<string[]> {
  const warnings: string[] = [];
  for (const { name, folder, manifest } of worlds) {
    const files = Object.entries(manifest.files);
    const sizes = await Promise.all(files.map(([path]) => sizeAsBaked(folder, path)));
    const missing = files.filter((_, index) => sizes[index] === undefined);
    const changed = files.filter(([, { bytes }], index) => (sizes[index] ?? bytes) !== bytes);
    const faults = Object.entries({ missing, 'of the wrong length': changed })
      .filter(([, found]) => found.length > 0)
      .map(([fault, found]) => `${found.length} of its ${files.length} files ${fault}, such as ${found[0][0]}`);
    if (faults.length > 0) warnings.push(`${name} has ${faults.join(', and ')}; copy or bake it again`);
  }
  return warnings;
}

/** Every file that would be uploaded, with its size. Hidden ones, such as a repository's, are not. */
async function listFiles(folder: string): Promise<[path: string, bytes: number][]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const lists = entries
    .filter(({ name }) => !name.startsWith('.'))
    .map(async (entry): ReturnType<typeof listFiles> => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? listFiles(path) : [[path, (await sizeOf(path)) ?? 0]];
    });
  return (await Promise.all(lists)).flat();
}

/** One for each common host whose limit the folder passes. */
export async function hostWarnings(folder: string): Promise<string[]> {
  const files = (await listFiles(folder)).sort(([, a], [, b]) => b - a);
  const bytes = files.reduce((sum, [, size]) => sum + size, 0);
  const [[largest, largestBytes]] = files;
  const oversized = files.filter(([, size]) => size > CLOUDFLARE_FILE_BYTES).length;
  const warnings = [
    bytes > GITHUB_PAGES_BYTES &&
      `the site takes ${counted(Math.ceil(bytes / 1e6))} MB, and GitHub Pages allows 1 GB; ` +
        'show fewer worlds, or bake with --textures webp or a smaller --size',
    files.length > ITCH_FILES &&
      `the site has ${counted(files.length)} files, and itch.io allows 1,000; ` +
        'show fewer worlds, or bake with --without height,biomes, which the viewer does not read',
    oversized > 0 &&
      `${relative(folder, largest)} takes ${Math.ceil(largestBytes / MIB)} MiB, and Cloudflare allows 25 MiB a file` +
        `${oversized > 1 ? ` (${oversized} files are over)` : ''}; bake with a smaller --size`,
  ];
  return warnings.filter((warning) => warning !== false);
}
