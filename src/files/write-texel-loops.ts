/** Run by the build: assembles texel-loops.wat, which lies in the first folder named, into `built/` of each. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from 'watr';

const folders = process.argv.slice(2);
const wasm = compile(readFileSync(join(folders[0], 'texel-loops.wat'), 'utf8'));
for (const folder of folders) {
  mkdirSync(join(folder, 'built'), { recursive: true });
  writeFileSync(join(folder, 'built/texel-loops.wasm'), wasm);
}
