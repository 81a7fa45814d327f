/** Run by the build: writes the library that valleys are stamped from into `built/` of each folder named. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeLibrary } from '../modules/water/valleys/make-library.js';

const tables = Object.entries(makeLibrary()).map(([name, { buffer }]) => [
  name,
  Buffer.from(buffer).toString('base64'),
]);
for (const folder of process.argv.slice(2)) {
  mkdirSync(join(folder, 'built'), { recursive: true });
  writeFileSync(
    join(folder, 'built/library.js'),
    `export const LIBRARY = ${JSON.stringify(Object.fromEntries(tables))};\n`,
  );
}
