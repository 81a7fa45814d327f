/** A build step: writes the JSON Schema beside the built-in presets. */
import { writeFile } from 'node:fs/promises';
import { SCHEMA_FILE } from './find.js';
import { presetJsonSchema } from './json-schema.js';

await writeFile(SCHEMA_FILE, `${JSON.stringify(presetJsonSchema(), null, 2)}\n`);
