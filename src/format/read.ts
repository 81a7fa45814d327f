import { FIELD_INTERFACE, FORMAT, type Manifest } from './manifest.js';
import { MANIFEST_RULE, type Rule } from './reader-rules.js';

/** The JSON is not a world's manifest, or not one that this version can read. */
export class ManifestError extends Error {
  override readonly name = 'ManifestError';
}

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function expect(holds: boolean, key: string, expected: string): void {
  if (!holds) throw new ManifestError(`the manifest is damaged: ${key} should be ${expected}; bake the world again`);
}

/** Whether a value is of its rule's type and within its bounds, whatever it holds. */
function fits({ type, isListed, isPositive, equals, length }: Rule, value: unknown, files: JsonObject): boolean {
  if (type === 'object') return isObject(value);
  if (type === 'array') return Array.isArray(value) && value.length === (length ?? value.length);
  return (
    typeof value === type &&
    value === (equals ?? value) &&
    (!isPositive || Number(value) > 0) &&
    (!isListed || Object.hasOwn(files, String(value)))
  );
}

/** Throws at the first fault. `blamed` is the key and the wording for a rule that has none of its own. */
function check(rule: Rule, value: unknown, key: string, files: JsonObject, blamed?: [string, string]): void {
  if (rule.isOptional && value === undefined) return;
  const blame: typeof blamed = rule.expected ? [key, rule.expected] : blamed;
  // A container that says nothing for itself is faulted for the first thing that it should hold.
  const isBlamed = rule.expected || !rule.keys;
  if (blame && isBlamed) expect(fits(rule, value, files), ...blame);
  for (const [name, inner] of Object.entries(rule.keys ?? {})) {
    check(inner, isObject(value) ? value[name] : undefined, key ? `${key}.${name}` : name, files, blame);
  }
  if (!rule.each) return;
  for (const [name, item] of Object.entries(Object(value))) {
    const step = rule.type === 'array' ? `[${name}]` : key === 'files' ? `[${JSON.stringify(name)}]` : `.${name}`;
    check(rule.each, item, key + step, files, blame);
  }
}

/** The message for a world that only a later version can read. Nothing, for any other. */
export function whyTooNew(json: unknown): string | undefined {
  if (!isObject(json)) return undefined;
  const compare = (what: string, found: unknown, known: number): string | undefined =>
    typeof found === 'number' && found > known
      ? `the world has ${what} ${found} and this planetgen reads ${what} ${known}; upgrade planetgen`
      : undefined;
  const field = isObject(json.field) ? json.field : {};
  return compare('format', json.format, FORMAT) ?? compare('field interface', field.interface, FIELD_INTERFACE);
}

/**
 * Checks what a reader relies on: the format, the radius, and that maps, meshes and rings name listed files inside the
 * world's folder. Keys that it does not know are kept, since a format may gain them.
 */
export function parseManifest(json: unknown): Manifest {
  if (!isObject(json) || !isObject(json.generator) || json.generator.name !== 'planetgen') {
    throw new ManifestError('not the manifest of a baked world; use a folder that "planetgen bake" wrote');
  }
  const tooNew = whyTooNew(json);
  if (tooNew) throw new ManifestError(tooNew);
  // `files` goes ahead of the keys that name files, so that its own fault is not laid on them.
  const { format, radiusKm, preset, files, ...others } = MANIFEST_RULE.keys ?? {};
  check({ type: 'object', keys: { format, radiusKm, preset, files } }, json, '', {});
  const manifest = json as unknown as Manifest;
  for (const path of Object.keys(manifest.files)) {
    const inside = path.split('/').every((part) => part !== '' && part !== '..' && !part.includes('\\'));
    expect(inside, `files[${JSON.stringify(path)}]`, 'a relative path inside the world');
  }
  check({ type: 'object', keys: others }, json, '', manifest.files);

  const { lods, rings } = manifest;
  for (const [level, { fromAltitudeKm }] of lods.entries()) {
    const rises = fromAltitudeKm > (lods[level - 1]?.fromAltitudeKm ?? -1);
    expect(rises, `lods[${level}].fromAltitudeKm`, 'a number that rises with the level');
  }
  expect(!rings || rings.outerRadiusKm > rings.innerRadiusKm, 'rings.outerRadiusKm', 'a number above innerRadiusKm');
  return manifest;
}
