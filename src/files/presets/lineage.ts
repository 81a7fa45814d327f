/** Reads a preset with everything that it may extend. Which of those it does extend can depend on the seed. */

import { dirname, parse, resolve } from 'node:path';
import { itemsOf, type Stream } from '../../recipe/draws.js';
import { InputError, quote } from '../../recipe/input-error.js';
import {
  checkFileFormat,
  checkNesting,
  isValues,
  type KeyPath,
  type PresetSource,
  type Values,
} from '../../recipe/source.js';
import { anchorPath, findPreset } from './find.js';
import { readPresetFile } from './json-file.js';

/** A source and what it extends, or several of which the seed picks one. */
export type Lineage = { source: PresetSource; parent?: Lineage } | { oneOf: Lineage[] };

/** Takes each source as it is read. `isChosen` says that only some seeds will use it. */
type Check = (source: PresetSource, isChosen: boolean) => void;

interface Trail {
  folder: string;
  /** The files that led here. */
  files: string[];
  isChosen: boolean;
}

/** Calls `change` on a value, or on each of its choices. */
const eachChoice = (value: unknown, change: (choice: unknown) => unknown): unknown =>
  isValues(value) && Array.isArray(value.oneOf)
    ? Object.assign(value, { oneOf: value.oneOf.map((choice) => eachChoice(choice, change)) })
    : change(value);

/** A file names its plants' models from its own folder, whichever preset extends it. */
export function anchorModels(values: Values, folder: string): void {
  const inside = (value: unknown, visit: (inner: Values) => void): unknown =>
    eachChoice(value, (choice) => {
      if (isValues(choice)) visit(choice);
      return choice;
    });
  const anchor = (model: unknown): unknown => (typeof model === 'string' ? anchorPath(model, folder) : model);
  inside(values.foliage, (foliage) => {
    for (const kind of Object.values(foliage)) {
      inside(kind, (plant) => {
        if (plant.model) plant.model = eachChoice(plant.model, anchor);
      });
    }
  });
}

/**
 * Reads a built-in name, a file or an object. Every choice is read, so a fault in one shows whatever the seed.
 * `onFile` takes each file before it is read, and each that is named but missing.
 */
export async function readLineage(preset: unknown, check: Check, onFile?: (file: string) => void): Promise<Lineage> {
  // Choices often extend the same file.
  const read = new Map<string, Lineage>();

  function find(reference: string, folder: string, where?: string): string {
    let file = anchorPath(reference, folder);
    try {
      file = findPreset(reference, folder, where);
      return file;
    } finally {
      onFile?.(file);
    }
  }

  async function fromSource(source: PresetSource, trail: Trail): Promise<Lineage> {
    checkFileFormat(source);
    const { extends: written } = source.values;
    const parent = written === undefined ? undefined : await parentAt(written, ['extends'], source, trail);
    check(source, trail.isChosen);
    return { source, parent };
  }

  async function fromFile(file: string, { files, isChosen }: Trail): Promise<Lineage> {
    const key = `${isChosen} ${resolve(file)}`;
    const known = read.get(key);
    if (known) return known;
    const { values, locate } = await readPresetFile(file);
    const folder = dirname(file);
    anchorModels(values, folder);
    // A file never inherits its name, or its bakes would replace those of the preset it extends.
    const named = { values: { name: parse(file).name, ...values }, locate, folder };
    const lineage = await fromSource(named, { folder, files: [...files, file], isChosen });
    read.set(key, lineage);
    return lineage;
  }

  async function parentAt(parent: unknown, path: KeyPath, child: PresetSource, trail: Trail): Promise<Lineage> {
    const where = `${child.locate(path)}: `;
    if (isValues(parent) && 'oneOf' in parent) {
      const oneOf: Lineage[] = [];
      for (const [index, choice] of itemsOf(parent, 'extends', path, child).entries()) {
        oneOf.push(await parentAt(choice, [...path, 'oneOf', index], child, { ...trail, isChosen: true }));
      }
      return { oneOf };
    }
    if (isValues(parent) && !('between' in parent)) {
      if (child.folder) anchorModels(parent, child.folder);
      return fromSource({ ...child, values: parent, locate: (inner) => child.locate([...path, ...inner]) }, trail);
    }
    if (typeof parent !== 'string') {
      const advice = 'use one built-in name or file, such as "pelagia", or { "oneOf": [...] } for a choice of them';
      throw new InputError(`${where}extends is ${quote(parent)}; ${advice}`);
    }
    const file = find(parent, trail.folder, where);
    if (trail.files.some((earlier) => resolve(earlier) === resolve(file))) {
      throw new InputError(`${where}extends makes a cycle (${[...trail.files, file].join(' -> ')}); remove one link`);
    }
    return fromFile(file, trail);
  }

  const start = { folder: '.', files: [], isChosen: false };
  if (typeof preset === 'string') return fromFile(find(preset, '.'), start);
  if (!isValues(preset)) {
    throw new InputError(`preset is ${quote(preset)}; use a built-in name, a JSON file or an object`);
  }
  checkNesting(preset, 'preset');
  return fromSource({ values: preset, locate: () => 'preset' }, start);
}

/** The sources that one seed uses, the furthest ancestor first. */
export function sourcesOf(lineage: Lineage | undefined, stream: Stream): PresetSource[] {
  if (!lineage) return [];
  if ('oneOf' in lineage) return sourcesOf(stream.pick(lineage.oneOf), stream);
  return [...sourcesOf(lineage.parent, stream), lineage.source];
}
