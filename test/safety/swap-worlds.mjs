/** Swaps the same files into a folder some number of times, as a bake or an export does: FOLDER FILES_JSON TIMES. */
import { storeFile } from '../../dist/bake/store.js';
import { EXPORT, WORLD } from '../../dist/files/swap/folder-kinds.js';
import { replaceFolder } from '../../dist/files/swap/replace-folder.js';

const [folder, json, times] = process.argv.slice(2);
const files = JSON.parse(json);
const replacement = EXPORT.indexFile in files ? { kind: EXPORT, files: Object.keys(files) } : { kind: WORLD };
for (let time = 0; time < Number(times); time++) {
  await replaceFolder(folder, replacement, async (staging) => {
    for (const [path, text] of Object.entries(files)) storeFile(staging, path, Buffer.from(text));
  });
}
