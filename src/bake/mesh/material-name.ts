import { createHash } from 'node:crypto';

/**
 * A name for a glTF material that changes with `contents`. Godot 3 saves each material beside its glb under the
 * material's name, so two files in one folder that use one name get the same textures.
 */
export function materialName(label: string, contents: (string | NodeJS.ArrayBufferView)[]): string {
  const hash = createHash('sha256');
  for (const part of contents) hash.update(part);
  return `${label}-${hash.digest('hex').slice(0, 12)}`;
}
