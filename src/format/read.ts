import { FIELD_INTERFACE, FORMAT, type Manifest } from './manifest.js';

/** The JSON is not a world's manifest, or not one that this version can read. */
export class ManifestError extends Error {
  override readonly name = 'ManifestError';
}

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isPositive = (value: unknown): boolean => typeof value === 'number' && value > 0;

function expect(holds: boolean, key: string, expected: string): asserts holds {
  if (!holds) throw new ManifestError(`the manifest is damaged: ${key} should be ${expected}; bake the world again`);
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
  const { preset, maps, lods, files } = json;
  expect(json.format === FORMAT, 'format', `${FORMAT}`);
  expect(isPositive(json.radiusKm), 'radiusKm', 'a positive number');
  expect(isObject(preset) && typeof preset.name === 'string', 'preset', 'an object with a name');
  expect(isObject(maps), 'maps', 'an object');
  expect(Array.isArray(lods), 'lods', 'a list');
  expect(isObject(files), 'files', 'an object');

  for (const [path, file] of Object.entries(files)) {
    const key = `files[${JSON.stringify(path)}]`;
    const inside = path.split('/').every((part) => part !== '' && part !== '..' && !part.includes('\\'));
    expect(inside, key, 'a relative path inside the world');
    expect(
      isObject(file) && typeof file.bytes === 'number' && typeof file.sha256 === 'string',
      key,
      'bytes and sha256',
    );
  }
  const isListed = (path: unknown): boolean => typeof path === 'string' && Object.hasOwn(files, path);
  const isCube = (faces: unknown): boolean => Array.isArray(faces) && faces.length === 6 && faces.every(isListed);
  for (const [name, map] of Object.entries(maps)) {
    expect(isObject(map) && isPositive(map.size), `maps.${name}.size`, 'a positive number');
    const { faces, tiers = [] } = map;
    expect(isCube(faces), `maps.${name}.faces`, 'six listed files');
    const isTier = (tier: unknown): boolean => isObject(tier) && isPositive(tier.size) && isCube(tier.faces);
    expect(Array.isArray(tiers) && tiers.every(isTier), `maps.${name}.tiers`, 'a list of sizes with six listed files');
  }
  let previousKm = -1;
  for (const [level, lod] of lods.entries()) {
    expect(isObject(lod) && isListed(lod.file), `lods[${level}].file`, 'a listed file');
    const { fromAltitudeKm } = lod;
    const rises = typeof fromAltitudeKm === 'number' && fromAltitudeKm > previousKm;
    expect(rises, `lods[${level}].fromAltitudeKm`, 'a number that rises with the level');
    previousKm = fromAltitudeKm;
  }
  const { rings } = json;
  if (rings !== undefined) {
    expect(isObject(rings) && isPositive(rings.size), 'rings.size', 'a positive number');
    const { innerRadiusKm, outerRadiusKm } = rings;
    expect(isPositive(innerRadiusKm), 'rings.innerRadiusKm', 'a positive number');
    const isWider = isPositive(outerRadiusKm) && Number(outerRadiusKm) > Number(innerRadiusKm);
    expect(isWider, 'rings.outerRadiusKm', 'a number above innerRadiusKm');
    for (const key of ['color', 'opacity']) expect(isListed(rings[key]), `rings.${key}`, 'a listed file');
  }
  const { foliage = {} } = json;
  expect(isObject(foliage), 'foliage', 'an object');
  for (const [kind, plant] of Object.entries(foliage)) {
    expect(isObject(plant) && isListed(plant.file), `foliage.${kind}.file`, 'a listed file');
  }
  const { field } = json;
  if (field !== undefined) {
    expect(isObject(field), 'field', 'an object');
    for (const key of ['wasm', 'glsl', 'data']) expect(isListed(field[key]), `field.${key}`, 'a listed file');
    for (const key of ['inputs', 'outputs']) {
      const names = field[key];
      expect(
        Array.isArray(names) && names.every((name) => typeof name === 'string'),
        `field.${key}`,
        'a list of names',
      );
    }
  }
  return json as unknown as Manifest;
}
