/** A baked world on disk, as the commands that read one see it. */

import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MANIFEST_FILE, type Manifest } from '../format/manifest.js';
import { parseManifest } from '../format/read.js';
import { InputError, quote } from '../recipe/input-error.js';
import { sha256Of } from './hash.js';
import { readAsBaked, readInside } from './read-inside.js';
import { recoverFolder } from './swap/workspace.js';
import { systemReason } from './system-error.js';

/** What a user who named a folder that is no world may have meant: its namesake in `out`, or a world inside it. */
async function nearbyWorld(folder: string): Promise<string | undefined> {
  const names = await readdir(folder).catch(() => []);
  const inside = names.filter((name) => !name.startsWith('.')).map((name) => join(folder, name));
  return [join('out', folder), ...inside].find((path) => existsSync(join(path, MANIFEST_FILE)));
}

/** `location` is a world's folder or its manifest. Rejects with an `InputError` if there is no manifest to read. */
export async function readManifestText(location: string): Promise<{ folder: string; file: string; text: string }> {
  if (typeof location !== 'string') {
    throw new InputError(`the world is ${quote(location)}; name its folder, such as out/pelagia-42`);
  }
  const folder = basename(location) === MANIFEST_FILE ? dirname(location) : location;
  const file = join(folder, MANIFEST_FILE);
  await recoverFolder(folder);
  const bytes = await readInside(folder, MANIFEST_FILE).catch(async (error: unknown) => {
    const meant = await nearbyWorld(folder);
    const advice = `name a folder that "planetgen bake" wrote${meant ? `, such as ${meant}` : ''}`;
    throw new InputError(`cannot read ${file}: ${systemReason(error)}; ${advice}`);
  });
  return { folder, file, text: new TextDecoder().decode(bytes) };
}

export class StoredWorld {
  private constructor(
    readonly folder: string,
    readonly manifest: Manifest,
  ) {}

  /** `location` is the world's folder or its manifest. Only the manifest is read here. */
  static async open(location: string): Promise<StoredWorld> {
    const { folder, file, text } = await readManifestText(location);
    try {
      return new StoredWorld(folder, parseManifest(JSON.parse(text)));
    } catch (cause) {
      const reason = cause instanceof SyntaxError ? 'broken JSON; bake the world again' : (cause as Error).message;
      throw new InputError(`${file}: ${reason}`, { cause });
    }
  }

  /** A file that the manifest lists. It must lie inside the folder, links followed, and have the listed hash. */
  async read(path: string): Promise<Buffer<ArrayBuffer>> {
    const file = join(this.folder, path);
    const refuse = (reason: string): never => {
      throw new InputError(`cannot read ${file}: ${reason}; copy or bake the world again`);
    };
    const bytes = await readAsBaked(this.folder, path).catch((error: unknown) => refuse(systemReason(error)));
    const isIntact = sha256Of(bytes) === this.manifest.files[path]?.sha256;
    return isIntact ? bytes : refuse('it is not the file that the manifest lists');
  }
}
