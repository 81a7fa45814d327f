/**
 * The two kinds of folder that planetgen replaces, and which files in one are the user's. When in doubt, a file is
 * the user's.
 */
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type FileEntry, MANIFEST_FILE, PREVIEW_FILE } from '../../format/manifest.js';
import { parseManifest } from '../../format/read.js';
import { FACE_NAMES } from '../../sphere/cube.js';
import { hashFile } from '../hash.js';

export interface FolderKind {
  name: 'world' | 'export';
  /** As in "this folder is not …". */
  description: string;
  /** The file that lists the others. */
  indexFile: string;
  /** Whether a folder is of this kind, whole or damaged. */
  recognises(folder: string): boolean;
  /** The paths that its index lists, and the index itself. Nothing if that is missing or damaged. */
  listFiles(folder: string): string[] | undefined;
  /** The paths that may be deleted when a folder of the files `successor` replaces this one. */
  listDisposable(folder: string, successor: readonly string[]): Promise<readonly string[]>;
  /** The message for a user's file whose place the successor needs. */
  explainClash(file: string): string;
}

/** What file managers, file systems and git users leave in a folder that they think of as empty. */
const HOUSEKEEPING =
  /^(\.DS_Store|\._.*|\.localized|\.directory|Thumbs\.db|desktop\.ini|lost\+found|\.keep|\.git(keep|ignore|attributes))$/i;
const RECORD_FILE = 'export.json';
/** It is near the top of a manifest, so one that was cut short still has it. */
const OUR_GENERATOR = /"generator":\s*\{\s*"name":\s*"planetgen"/;

const attempt = <T>(read: () => T): T | undefined => {
  try {
    return read();
  } catch {
    return undefined;
  }
};

export const isHousekeeping = (name: string): boolean => HOUSEKEEPING.test(name);

/** Whether a folder is empty but for housekeeping files. */
export const isVacant = (folder: string): boolean => readdirSync(folder).every(isHousekeeping);

/** A link is not followed: it may lead out of the folder, and planetgen writes none. */
function readIndex(folder: string, name: string): string {
  const file = join(folder, name);
  return lstatSync(file).isFile() ? new TextDecoder().decode(readFileSync(file)) : '';
}

const listBakedFiles = (folder: string): string[] | undefined =>
  attempt(() => [MANIFEST_FILE, ...Object.keys(parseManifest(JSON.parse(readIndex(folder, MANIFEST_FILE))).files)]);

/** Without its manifest, a world is known by having two of these: its picture, a map, its meshes, its field. */
function hasWorldParts(folder: string): boolean {
  const hasAll = (paths: string[]): boolean => paths.every((path) => existsSync(join(folder, path)));
  const hasMap = (name: string): boolean => {
    const faces = attempt(() => readdirSync(join(folder, 'maps', name)).map((file) => posix.parse(file).name));
    return FACE_NAMES.every((face) => faces?.includes(face));
  };
  const parts = [
    hasAll([PREVIEW_FILE]),
    ['albedo', 'roughness', 'normal', 'height'].some(hasMap),
    hasAll([0, 1, 2, 3].map((level) => `meshes/lod${level}.glb`)),
    hasAll(['field/field.wasm', 'field/field.glsl', 'field/data.gzip']),
  ];
  return parts.filter(Boolean).length >= 2;
}

/** A folder with another program's manifest is not one. */
function isWorld(folder: string): boolean {
  const text = attempt(() => readIndex(folder, MANIFEST_FILE)) ?? '';
  const json = attempt(() => JSON.parse(text));
  if (json?.generator?.name === 'planetgen' || OUR_GENERATOR.test(text)) return true;
  const isForeign = Object.keys(json ?? {}).length > 0 && !(json.maps && json.lods);
  return !isForeign && hasWorldParts(folder);
}

/** Its own files are replaced even if they were edited. If its manifest is lost, they are the successor's paths. */
export const WORLD: FolderKind = {
  name: 'world',
  description: 'a baked world',
  indexFile: MANIFEST_FILE,
  recognises: isWorld,
  listFiles: listBakedFiles,
  listDisposable: async (folder, successor) => listBakedFiles(folder) ?? successor,
  explainClash: (file) => `cannot keep your ${file}: the new world needs its place; move it, or choose another --name`,
};

function readExportedFiles(folder: string): Record<string, FileEntry> | undefined {
  const record = attempt(() => JSON.parse(readIndex(folder, RECORD_FILE)));
  return record?.generator?.name === 'planetgen' && record.files ? record.files : undefined;
}

/** People retouch what they export, so a file is ours only while it has the hash that the record lists. */
export const EXPORT: FolderKind = {
  name: 'export',
  description: 'an earlier export',
  indexFile: RECORD_FILE,
  recognises: (folder) => readExportedFiles(folder) !== undefined,
  listFiles(folder) {
    const exported = readExportedFiles(folder);
    return exported && [RECORD_FILE, ...Object.keys(exported)];
  },
  async listDisposable(folder) {
    const exported = readExportedFiles(folder);
    if (!exported) return [];
    const unchanged = [RECORD_FILE];
    for (const name of readdirSync(folder)) {
      const [file, entry] = [join(folder, name), exported[name]];
      const found = lstatSync(file);
      if (found.isFile() && found.size === entry?.bytes && (await hashFile(file)) === entry.sha256)
        unchanged.push(name);
    }
    return unchanged;
  },
  explainClash: (file) =>
    `${file} is yours, or has been changed since it was exported; move it, or choose another --name or --out`,
};

/** All in `folder` that is not `disposable`: files, and whole folders in which neither it nor `successor` has any. */
export function listUserFiles(folder: string, disposable: readonly string[], successor: readonly string[]): string[] {
  const either = [...disposable, ...successor];
  const list = (within: string): string[] =>
    readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) => {
      const path = posix.join(within, entry.name);
      if (!entry.isDirectory()) return disposable.includes(path) ? [] : [path];
      return either.some((file) => file.startsWith(`${path}/`)) ? list(path) : [path];
    });
  return list('');
}
