import { readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';

/** Reads a plain file that lies inside `folder`, links followed. `systemReason` gives the cause of a refusal. */
export async function readInside(folder: string, path: string): Promise<Buffer<ArrayBuffer>> {
  const [root, target] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
  if (!target.startsWith(join(root, sep))) throw new Error("it is a link to outside the world's folder");
  if (!(await stat(target)).isFile()) throw new Error('it is not a plain file');
  return readFile(target);
}
