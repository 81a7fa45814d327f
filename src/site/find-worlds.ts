import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { readInside } from '../files/read-inside.js';
import { isVacant, WORLD } from '../files/swap/folder-kinds.js';
import { recoverFolder, recoverSwaps } from '../files/swap/workspace.js';
import { MANIFEST_FILE, type Manifest, PREVIEW_FILE } from '../format/manifest.js';
import { parseManifest } from '../format/read.js';
import type { ListedWorld } from '../format/world-list.js';
import { InputError } from '../recipe/input-error.js';

export interface WorldFolder {
  name: string;
  /** An absolute path. */
  folder: string;
  manifest: Manifest;
  bakedMs: number;
}

/** A folder with a manifest that cannot be read. */
export interface UnreadableFolder {
  name: string;
  reason: string;
}

export interface FoundWorlds {
  /** Ordered by name, with numbers by value. */
  worlds: WorldFolder[];
  unreadable: UnreadableFolder[];
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

export async function readWorld(folder: string): Promise<WorldFolder | UnreadableFolder | undefined> {
  const [name, file] = [basename(folder), join(folder, MANIFEST_FILE)];
  try {
    // TextDecoder drops the byte order mark that some editors add, as browsers do.
    const manifest = parseManifest(JSON.parse(new TextDecoder().decode(await readInside(folder, MANIFEST_FILE))));
    return { name, folder, manifest, bakedMs: (await stat(file)).mtimeMs };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') {
      return WORLD.recognises(folder) ? { name, reason: 'the manifest is missing; bake the world again' } : undefined;
    }
    return {
      name,
      reason: error instanceof SyntaxError ? 'the manifest is broken JSON; bake the world again' : message,
    };
  }
}

/** `dir` itself if it is a world, or else the worlds directly in it. Links are not followed. */
export async function findWorlds(dir: string): Promise<FoundWorlds> {
  const root = resolve(dir);
  if (!existsSync(root) || isVacant(root)) await recoverFolder(root);
  await recoverSwaps(root);
  const own = await readWorld(root);
  if (own && 'folder' in own) return { worlds: [own], unreadable: [] };
  const entries = await readdir(root, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.')).map(({ name }) => name);
  const found: FoundWorlds = { worlds: [], unreadable: [] };
  for (const name of names.sort(byName)) {
    const world = await readWorld(join(root, name));
    if (world && 'folder' in world) found.worlds.push(world);
    else if (world) found.unreadable.push(world);
  }
  return found;
}

/** As `findWorlds`, but with an `InputError` that says why if there is none. */
export async function requireWorlds(dir: string): Promise<FoundWorlds> {
  const found = await findWorlds(dir).catch((error: NodeJS.ErrnoException) => {
    const problem = { ENOENT: 'does not exist', ENOTDIR: 'is not a folder' }[error.code ?? ''] ?? 'cannot be read';
    throw new InputError(`${dir} ${problem}; name a world or a folder of worlds, or run "planetgen bake" first`);
  });
  if (found.worlds.length > 0) return found;
  const own = await readWorld(resolve(dir));
  if (own && 'reason' in own) throw new InputError(`${join(dir, MANIFEST_FILE)}: ${own.reason}`);
  const [first] = found.unreadable;
  const advice = first ? `${join(first.name, MANIFEST_FILE)}: ${first.reason}` : 'run "planetgen bake" first';
  throw new InputError(`${dir} holds no world that this planetgen can read; ${advice}`);
}

export const describeUnreadable = ({ name, reason }: UnreadableFolder): string => `left out ${name}: ${reason}`;

/** `url` is the world's folder as the page reaches it. */
export function listWorld({ name, manifest }: WorldFolder, url = `${encodeURIComponent(name)}/`): ListedWorld {
  const picture = manifest.files[PREVIEW_FILE];
  return {
    name,
    url,
    preview: picture && `${url}${PREVIEW_FILE}?v=${encodeURIComponent(picture.sha256.slice(0, 12))}`,
  };
}
