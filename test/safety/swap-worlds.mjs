/** Swaps the same files into a folder some number of times, as a bake does at its end: FOLDER FILES_JSON TIMES. */
import { writeWorld } from '../../dist/bake/destination.js';
import { storeFile } from '../../dist/bake/store.js';

const [folder, files, times] = process.argv.slice(2);
for (let time = 0; time < Number(times); time++) {
  await writeWorld(folder, async (staging) => {
    for (const [path, text] of Object.entries(JSON.parse(files))) storeFile(staging, path, Buffer.from(text));
  });
}
