/**
 * The one description of a baked world's `manifest.json`. Its paths are relative to it, with forward slashes.
 *
 * `validate` runs this schema, and the manifest's types are inferred from it. Readers, which browsers run without zod,
 * check only the keys marked `relied` here: the build turns those marks into `reader-rules.js`.
 */
import { z } from 'zod';

/**
 * Marks a value that readers rely on. They check its type and bounds, but let a fraction or any text through.
 * `expected` words their message. Without it, the fault is laid on the nearest value around that has one.
 */
const relied = <Schema extends z.ZodType>(schema: Schema, expected?: string): Schema =>
  schema.meta({ ...schema.meta(), isRelied: true, expected });

const POSITIVE = 'a positive number';
const count = z.int().positive();
const positive = z.number().positive();
const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 in hexadecimal');
/** A key of `files`. */
const path = z.string().meta({ isListed: true });
const listedFile = relied(path, 'a listed file');
const nameList = relied(z.array(relied(z.string())), 'a list of names');
const namesOrNulls = z.array(z.string().nullable());
const faces = z.array(relied(path)).length(6);

export const mapTier = z.object({ size: relied(count), faces: relied(faces) });

export const mapEntry = z.object({
  /** Texels along a face's edge. */
  size: relied(count, POSITIVE),
  /** Six files, in the order px, nx, py, ny, pz, nz. */
  faces: relied(faces, 'six listed files'),
  colorSpace: z.enum(['srgb', 'linear']).optional(),
  tiers: relied(z.array(mapTier), 'a list of sizes with six listed files').optional(),
  /** Height: displacement from the radius at 0 and at 65535. */
  minKm: z.number().optional(),
  maxKm: z.number().optional(),
  /** Biome maps: the weight in red, green and blue. */
  channels: namesOrNulls.length(3).optional(),
  /** Class maps: what each stored index means. */
  classes: namesOrNulls.optional(),
  /** Other causes: the values at 0 and at 255, and their unit. */
  min: z.number().optional(),
  max: z.number().optional(),
  unit: z.string().optional(),
  /** Emission: what the stored colour is multiplied by, in linear light. */
  intensity: relied(positive, POSITIVE).optional(),
});

/** Two maps cannot be read without keys that the others lack. */
const maps: z.ZodType<Record<string, z.infer<typeof mapEntry>>> = z
  .object({
    height: mapEntry.required({ minKm: true, maxKm: true }).optional(),
    emission: mapEntry.required({ intensity: true }).optional(),
  })
  .catchall(mapEntry);

export const channelEntry = z.object({
  /** Of light: the most that red, green or blue can be. */
  intensity: relied(positive, POSITIVE).optional(),
  /** Of light: it is that of lamps, which are out by day. */
  nightOnly: z.boolean().optional(),
  /** Of a class: what each whole number stands for. */
  classes: nameList.optional(),
});

export const lodEntry = z.object({
  file: listedFile,
  /** The level is drawn from this altitude up to the next level's. */
  fromAltitudeKm: relied(z.number().nonnegative(), 'a number that rises with the level'),
  triangles: count,
});

export const causeEntry = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['scalar', 'vector']), min: z.number(), max: z.number(), unit: z.string() }),
  z.object({ kind: z.literal('class'), classes: namesOrNulls }),
]);

export const fileEntry = z.object({ bytes: z.int().nonnegative(), sha256 });

export const fieldEntry = z.object({
  /** Versions everything that a runtime expects of these files. */
  interface: z.literal(1),
  wasm: listedFile,
  glsl: listedFile,
  /** The grids and tables that both forms read, gzipped. */
  data: listedFile,
  /** Of `data` once gunzipped, as some hosts deliver it. Absent from early worlds. */
  unpacked: fileEntry.optional(),
  inputs: nameList,
  outputs: nameList,
  /** The outputs that `evaluatePrecise` also gives as float64. Absent where `wasm` has no such export. */
  precise: nameList.optional(),
  /** The GLSL functions besides `fieldAll`, each with the outputs that it gives, in order. Absent from early worlds. */
  entries: relied(z.record(z.string(), nameList), 'an object').optional(),
  /** By the NAME of `cause.NAME`. A cause that is not here runs from 0 to 1. */
  causes: z.record(z.string(), causeEntry).optional(),
});

export const ringsEntry = z.object({
  /** Texels along the row. */
  size: relied(count, POSITIVE),
  innerRadiusKm: relied(positive, POSITIVE),
  outerRadiusKm: relied(positive, 'a number above innerRadiusKm'),
  /** An sRGB image. */
  color: listedFile,
  /** A linear grey image: the share of light stopped, seen face on. */
  opacity: listedFile,
});

export const foliageEntry = z.record(z.string(), z.object({ file: listedFile }));

export const previewEntry = z.object({
  file: path,
  latitudeDeg: z.number().min(-90).max(90),
  longitudeDeg: z.number(),
});

export const sketchColor = z.object({
  /** `#rrggbb`, or `transparent`. */
  color: z.string(),
  /** Of the picture, from 0 to 1. */
  share: z.number().min(0).max(1),
  meaning: z.enum(['sea', 'lowland', 'mountains', 'forest', 'desert', 'ice', 'rivers', 'ignored']),
});

export const importEntry = z.object({
  kind: z.enum(['heightmap', 'landMask', 'sketch']),
  /** Of the image's file. */
  sha256,
  width: count,
  height: count,
  /** Metres at black and at white. Absent where the file held heights itself. */
  heightRangeM: z.tuple([z.number(), z.number()]).optional(),
  /** Each as it was given to the bake, if it was. */
  heightUnit: z.enum(['m', 'km', 'ft']).optional(),
  invertMask: z.boolean().optional(),
  /**
   * The image's west, south, east and north edges, if they were given or it is of a region. East is greater than west,
   * so it may pass 180.
   */
  boundsDeg: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
  /** How a sketch's main colours were read, largest first. */
  colors: z.array(sketchColor).optional(),
});

const generatorName: z.ZodType<string> = z.literal('planetgen');
const listedEntry = z.object({ bytes: relied(fileEntry.shape.bytes), sha256: relied(sha256) });

export const manifestSchema = z.object({
  format: relied(z.literal(1), '1'),
  generator: z.object({ name: generatorName, version: z.string() }),
  seed: z.union([z.int(), z.string()], 'expected a whole number or a word'),
  radiusKm: relied(positive, POSITIVE),
  /** Every value of the preset, resolved. It may lack keys of this version's, or have more, such as a plug-in's. */
  preset: relied(z.looseObject({ name: relied(z.string()) }), 'an object with a name'),
  /** The code from outside planetgen that made it. The world opens without it. */
  plugins: z.array(z.object({ name: z.string(), sha256 })).optional(),
  imported: importEntry.optional(),
  /** Every channel that the surface has, whether or not it has a map. Absent from early worlds. */
  channels: relied(z.record(z.string(), relied(channelEntry, 'an object')), 'an object').optional(),
  maps: relied(maps, 'an object'),
  lods: relied(z.array(lodEntry), 'a list'),
  rings: ringsEntry.optional(),
  foliage: relied(foliageEntry, 'an object').optional(),
  field: relied(fieldEntry, 'an object').optional(),
  /** What the field cannot be asked: the courses of its rivers. Absent from early worlds, and from those with none. */
  geography: z.object({ rivers: path }).optional(),
  preview: previewEntry.optional(),
  /** Every file of the world but the manifest. */
  files: relied(z.record(z.string(), relied(listedEntry, 'bytes and sha256')), 'an object'),
  /** Stands for all that the world was made from. A bake with the same key would write the same world. */
  bakeKey: z.string().optional(),
  /** The SHA-256 of the rest of this manifest, as JSON with no white space. */
  checksum: sha256.optional(),
});
