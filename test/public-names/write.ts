/** `npm run names` records new public names. `npm run names -- --drop` also forgets unreleased ones that are gone. */
import { writeFileSync } from 'node:fs';
import { absentFrom, listNames, RECORD, recordedNames } from './list.js';

const { names } = await listNames();
const lost = absentFrom(names, recordedNames());
if (lost.length > 0 && !process.argv.includes('--drop')) {
  console.error(`${lost.join('\n')}\nerror: these names are gone; restore them, or if no release had them add --drop`);
  process.exitCode = 1;
} else {
  writeFileSync(RECORD, `${names.join('\n')}\n`);
}
