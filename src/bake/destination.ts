import { constants, existsSync } from 'node:fs';
import { access, cp, mkdir, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { MANIFEST_FILE, type Manifest } from '../manifest/manifest.js';
import { InputError } from '../preset/input-error.js';
import { errorCode, systemReason } from '../preset/system-error.js';
import { clearAbandonedWorkspaces, closeWorkspace, createWorkspace, swapIn } from './workspace.js';

/** Node's recursive `mkdir` never returns where a file system, such as /proc, answers "no such file". */
const createFolder = async (folder: string): Promise<void> => {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) await createFolder(dirname(folder));
  await mkdir(folder).catch((error: unknown) => {
    if (errorCode(error) !== 'EEXIST') throw error;
  });
};

/** The paths that a bake wrote in `folder`, or nothing if it is not a baked world. */
const readBakedFiles = async (folder: string): Promise<string[] | undefined> => {
  try {
    const manifest: Manifest = JSON.parse(await readFile(join(folder, MANIFEST_FILE), 'utf8'));
    return manifest.generator.name === 'planetgen' ? [MANIFEST_FILE, ...Object.keys(manifest.files)] : undefined;
  } catch {
    return undefined;
  }
};

const listOthers = async (folder: string, baked: readonly string[], within = ''): Promise<string[]> => {
  const others: string[] = [];
  for (const entry of await readdir(join(folder, within), { withFileTypes: true })) {
    const path = posix.join(within, entry.name);
    if (entry.isDirectory() && baked.some((file) => file.startsWith(`${path}/`))) {
      others.push(...(await listOthers(folder, baked, path)));
    } else if (entry.isDirectory() || !baked.includes(path)) others.push(path);
  }
  return others;
};

/** What the user has added to the world at `folder`. Throws if the folder is anything but a world, empty or absent. */
const listUserFiles = async (folder: string): Promise<string[]> => {
  if (!existsSync(folder)) return [];
  const isFolder = (await stat(folder)).isDirectory();
  if (isFolder && (await readdir(folder)).length === 0) return [];
  const baked = await readBakedFiles(folder);
  if (!baked) {
    const found = isFolder ? 'is not a baked world' : 'is a file, not a baked world';
    throw new InputError(`${folder} ${found}, so it will not be replaced; move it, or choose another --name or --out`);
  }
  return listOthers(folder, baked);
};

const keepUserFiles = async (folder: string, staging: string): Promise<void> => {
  for (const path of await listUserFiles(folder)) {
    await cp(join(folder, path), join(staging, path), {
      recursive: true,
      force: false,
      errorOnExist: true,
      preserveTimestamps: true,
      verbatimSymlinks: true,
    }).catch((error: unknown) => {
      const reason = errorCode(error)?.startsWith('ERR_FS_CP') ? 'the new world needs its place' : systemReason(error);
      throw new InputError(`cannot keep your ${join(folder, path)}: ${reason}; move it, or choose another --name`);
    });
  }
};

const prepare = async (folder: string): Promise<{ target: string; workspace: string }> => {
  try {
    // A link to a world stays a link: the world behind it is replaced.
    const target = existsSync(folder) ? await realpath(folder) : resolve(folder);
    await createFolder(dirname(target));
    await clearAbandonedWorkspaces(dirname(target));
    await listUserFiles(folder);
    if (existsSync(target)) await access(target, constants.W_OK);
    return { target, workspace: await createWorkspace(dirname(target)) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot write to ${folder}: ${systemReason(error)}; give --out a folder you can write to`);
  }
};

/**
 * Has `write` fill an empty folder, which then takes the place of `folder`. The destination is checked before
 * `write` is called and untouched until it has finished. Files that the user added to the old world are kept.
 */
export const writeWorld = async <T>(folder: string, write: (stagingFolder: string) => Promise<T>): Promise<T> => {
  const { target, workspace } = await prepare(folder);
  try {
    const staging = join(workspace, 'staging');
    await mkdir(staging);
    const result = await write(staging);
    await keepUserFiles(folder, staging);
    swapIn(staging, target, workspace);
    return result;
  } finally {
    await closeWorkspace(workspace);
  }
};
