import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { MANIFEST_FILE } from '../format/manifest.js';

/** What a user who named a folder that is no world may have meant: its namesake in `out`, or a world inside it. */
export async function nearbyWorld(folder: string): Promise<string | undefined> {
  const names = await readdir(folder).catch(() => []);
  const inside = names.filter((name) => !name.startsWith('.')).map((name) => join(folder, name));
  return [join('out', folder), ...inside].find((path) => existsSync(join(path, MANIFEST_FILE)));
}
