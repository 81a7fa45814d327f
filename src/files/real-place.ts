/** Paths that may lead through links, or to folders that do not exist yet. */
import { existsSync } from 'node:fs';
import { mkdir, readlink, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode } from './system-error.js';

/** As many links as Linux follows in one path. */
const MOST_LINKS = 40;

/** As `realpath`, but the end of the path need not exist, and a link may lead to where nothing is yet. */
export async function realPlace(path: string, links = MOST_LINKS): Promise<string> {
  const absolute = resolve(path);
  const real = await realpath(absolute).catch(() => undefined);
  if (real !== undefined || dirname(absolute) === absolute) return real ?? absolute;
  const place = join(await realPlace(dirname(absolute), links), basename(absolute));
  const target = links > 0 && (await readlink(place).catch(() => undefined));
  return target ? realPlace(resolve(dirname(place), target), links - 1) : place;
}

/** Node's recursive `mkdir` never returns where a file system, such as /proc, answers "no such file". */
export async function createFolder(folder: string): Promise<void> {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) await createFolder(dirname(folder));
  await mkdir(folder).catch((error: unknown) => {
    if (errorCode(error) !== 'EEXIST') throw error;
  });
}
