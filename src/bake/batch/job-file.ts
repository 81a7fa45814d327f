/** A JSON file of jobs: `{ "size": 256, "jobs": [{ "preset": "moon", "seed": "1..100" }] }`, or the list alone. */

import { dirname } from 'node:path';
import { anchorPath, findPreset, splitPresets } from '../../files/presets/find.js';
import { readJsonFile } from '../../files/presets/json-file.js';
import { anchorModels } from '../../files/presets/lineage.js';
import { IMAGE_KINDS } from '../../import/options.js';
import { InputError, quote } from '../../recipe/input-error.js';
import { isValues, type KeyPath, type Values } from '../../recipe/source.js';

/** Options for one job or for all, as written. */
export interface JobSource {
  values: Values;
  /** Opens a message about one of its options, or about the whole: `jobs.json:4`. Absent for flags. */
  locate?: (option?: string) => string;
}

export interface JobList {
  /** What holds for every job that does not say otherwise. */
  common?: JobSource;
  jobs: JobSource[];
}

const EXAMPLE = '{ "preset": "moon", "seed": "1..10" }';
const MODEL_OVERRIDE = /^(\s*foliage\.\w+\.model\s*=\s*)(.+\.glb)\s*$/i;

function anchorPreset(preset: unknown, folder: string, where: string): unknown {
  const find = (reference: string): string => findPreset(reference, folder, where);
  if (typeof preset === 'string') return find(preset);
  if (!isValues(preset)) return preset;
  anchorModels(preset, folder);
  if (Array.isArray(preset.oneOf))
    return { ...preset, oneOf: preset.oneOf.map((choice) => anchorPreset(choice, folder, where)) };
  return preset.extends ? { ...preset, extends: anchorPreset(preset.extends, folder, where) } : preset;
}

/** Makes every path count from the file's folder. What is not a path is left for the checks of a bake. */
function anchor({ values: written, locate }: JobSource, folder: string): JobSource {
  const values = { ...written };
  for (const option of ['out', ...IMAGE_KINDS]) {
    const path = values[option];
    if (typeof path === 'string' && path !== '') values[option] = anchorPath(path, folder);
  }
  if (values.preset !== undefined && values.preset !== null) {
    const where = `${locate?.('preset')}: `;
    values.preset = splitPresets(values.preset, folder).map((preset) => anchorPreset(preset, folder, where));
  }
  if (Array.isArray(values.set)) {
    values.set = values.set.map((override) =>
      typeof override === 'string'
        ? override.replace(MODEL_OVERRIDE, (_, key, path) => key + anchorPath(path, folder))
        : override,
    );
  }
  return { values, locate };
}

/** `locate` takes a path within the list. */
export function listJobs(list: unknown, locate: (path: KeyPath) => string): JobSource[] {
  if (!Array.isArray(list) || list.length === 0) {
    const found = list === undefined ? 'missing' : quote(list);
    throw new InputError(`${locate([])}: jobs is ${found}; list at least one, as "jobs": [${EXAMPLE}]`);
  }
  return list.map((values, index) => {
    if (!isValues(values)) {
      throw new InputError(`${locate([index])}: the job is ${quote(values)}; use an object, such as ${EXAMPLE}`);
    }
    return { values, locate: (option) => locate(option ? [index, option] : [index]) };
  });
}

export async function readJobFile(file: string): Promise<JobList> {
  const { value, locate } = await readJsonFile(file, 'a JSON file of jobs');
  const { jobs, ...values } = isValues(value) ? value : { jobs: value };
  const root = isValues(value) ? ['jobs'] : [];
  const listed = listJobs(jobs, (path) => locate([...root, ...path]));
  return {
    common: anchor({ values, locate: (option) => locate(option ? [option] : []) }, dirname(file)),
    jobs: listed.map((job) => anchor(job, dirname(file))),
  };
}
