import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { checksumOf } from '../files/hash.js';
import { StoredWorld } from '../files/stored-world.js';
import { MANIFEST_FILE, reportSketch, type SketchReport } from '../format/manifest.js';
import { InputError } from '../recipe/input-error.js';

/** Files read at once, so that the disk works while this thread hashes. */
const READERS = 3;

/**
 * The world in `folder`, if it was baked with this key and is intact. Every file is hashed,
 * since sizes and dates neither show all damage nor survive a copy or a CI cache.
 */
export async function finishedWorld(
  folder: string,
  key: string,
): Promise<{ bytes: number; sketch?: SketchReport } | undefined> {
  try {
    const file = join(folder, MANIFEST_FILE);
    const world = await StoredWorld.open(file);
    const { manifest } = world;
    if (manifest.bakeKey !== key || manifest.checksum !== checksumOf(manifest)) return undefined;
    const paths = Object.keys(manifest.files).values();
    const readFiles = async (): Promise<void> => {
      for (const path of paths) await world.read(path);
    };
    await Promise.all(Array.from({ length: READERS }, readFiles));
    const bytes = Object.values(manifest.files).reduce((sum, entry) => sum + entry.bytes, (await stat(file)).size);
    return { bytes, ...reportSketch(manifest.imported) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
