import { readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';

/** Reads a plain file that lies inside `folder`, links followed. `systemReason` gives the cause of a refusal. */
export async function readInside(folder: string, path: string): Promise<Buffer<ArrayBuffer>> {
  const [root, target] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
  if (!target.startsWith(join(root, sep))) throw new Error("it is a link to outside the world's folder");
  if (!(await stat(target)).isFile()) throw new Error('it is not a plain file');
  return readFile(target);
}

export const isTextFile = (path: string): boolean => path.endsWith('.glsl');

/**
 * As `readInside`, for a file to compare with its manifest's entry. The shader is the one text file that a manifest
 * lists, and git may check it out with CRLF line ends, so it is given back with the LF that it was baked with.
 */
export async function readAsBaked(folder: string, path: string): Promise<Buffer<ArrayBuffer>> {
  const bytes = await readInside(folder, path);
  return isTextFile(path) ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : bytes;
}
