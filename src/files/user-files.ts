/** Which files in a world's folder a bake wrote, and which the user added. When in doubt, a file is the user's. */
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { MANIFEST_FILE, PREVIEW_FILE } from '../format/manifest.js';
import { parseManifest } from '../format/read.js';
import { FACE_NAMES } from '../sphere/cube.js';

/** It is near the top of a manifest, so one that was cut short still has it. */
const OUR_GENERATOR = /"generator":\s*\{\s*"name":\s*"planetgen"/;

const attempt = <T>(read: () => T): T | undefined => {
  try {
    return read();
  } catch {
    return undefined;
  }
};

/** A link is not followed: it may lead out of the folder, and no bake writes one. */
function readManifestText(folder: string): string {
  const file = join(folder, MANIFEST_FILE);
  return lstatSync(file).isFile() ? new TextDecoder().decode(readFileSync(file)) : '';
}

/** The paths that a bake wrote in `folder`, or nothing if its manifest is missing or damaged. */
export const listBakedFiles = (folder: string): string[] | undefined =>
  attempt(() => [MANIFEST_FILE, ...Object.keys(parseManifest(JSON.parse(readManifestText(folder))).files)]);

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

/** Whether `folder` is a baked world, whole or damaged. One with another program's manifest is not. */
export function isWorld(folder: string): boolean {
  const text = attempt(() => readManifestText(folder)) ?? '';
  const json = attempt(() => JSON.parse(text));
  if (json?.generator?.name === 'planetgen' || OUR_GENERATOR.test(text)) return true;
  const isForeign = Object.keys(json ?? {}).length > 0 && !(json.maps && json.lods);
  return !isForeign && hasWorldParts(folder);
}

/**
 * What the user added to the world in `folder`, which a world of the files `successor` is to replace: files, and
 * whole folders in which neither world has any. If the manifest is lost, that is all but the successor's own paths.
 */
export function listUserFiles(folder: string, successor: readonly string[]): string[] {
  const baked = listBakedFiles(folder) ?? successor;
  const either = [...baked, ...successor];
  const list = (within: string): string[] =>
    readdirSync(join(folder, within), { withFileTypes: true }).flatMap((entry) => {
      const path = posix.join(within, entry.name);
      if (!entry.isDirectory()) return baked.includes(path) ? [] : [path];
      return either.some((file) => file.startsWith(`${path}/`)) ? list(path) : [path];
    });
  return list('');
}
