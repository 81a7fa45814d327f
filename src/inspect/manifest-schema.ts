/** Every key of a manifest, where `parseManifest` checks only what a reader relies on and stops at the first fault. */
import { z } from 'zod';
import { FIELD_INTERFACE, FORMAT, type Manifest } from '../format/manifest.js';
import { presetSchema } from '../modules/preset.js';

const count = z.int().positive();
const positive = z.number().positive();
const path = z.string();
const sha256 = z.string().regex(/^[0-9a-f]{64}$/, 'expected a SHA-256 in hexadecimal');
const names = z.array(z.string().nullable());
const tier = z.object({ size: count, faces: z.array(path).length(6) });

const map = tier.extend({
  colorSpace: z.enum(['srgb', 'linear']).optional(),
  tiers: z.array(tier).optional(),
  minKm: z.number().optional(),
  maxKm: z.number().optional(),
  channels: names.length(3).optional(),
  classes: names.optional(),
  min: z.number().optional(),
  max: z.number().optional(),
  unit: z.string().optional(),
  intensity: positive.optional(),
});

const cause = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['scalar', 'vector']), min: z.number(), max: z.number(), unit: z.string() }),
  z.object({ kind: z.literal('class'), classes: names }),
]);

const fileEntry = z.object({ bytes: z.int().nonnegative(), sha256 });

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  generator: z.object({ name: z.literal('planetgen'), version: z.string() }),
  seed: z.union([z.int(), z.string()], 'expected a whole number or a word'),
  preset: presetSchema,
  radiusKm: positive,
  imported: z
    .object({
      kind: z.enum(['heightmap', 'landMask']),
      sha256,
      width: count,
      height: count,
      heightRangeM: z.tuple([z.number(), z.number()]).optional(),
      heightUnit: z.enum(['m', 'km', 'ft']).optional(),
      invertMask: z.boolean().optional(),
      boundsDeg: z.tuple([z.number(), z.number(), z.number(), z.number()]).optional(),
    })
    .optional(),
  plugins: z.array(z.object({ name: z.string(), sha256 })).optional(),
  channels: z.record(z.string(), z.object({ intensity: positive.optional(), classes: names.optional() })).optional(),
  maps: z.object({ height: map.required({ minKm: true, maxKm: true }).optional() }).catchall(map),
  lods: z.array(z.object({ file: path, fromAltitudeKm: z.number().nonnegative(), triangles: count })),
  rings: z
    .object({ innerRadiusKm: positive, outerRadiusKm: positive, size: count, color: path, opacity: path })
    .optional(),
  foliage: z.record(z.string(), z.object({ file: path })).optional(),
  field: z
    .object({
      interface: z.literal(FIELD_INTERFACE),
      wasm: path,
      glsl: path,
      data: path,
      unpacked: fileEntry.optional(),
      inputs: z.array(z.string()),
      outputs: z.array(z.string()),
      entries: z.record(z.string(), z.array(z.string())).optional(),
      causes: z.record(z.string(), cause).optional(),
    })
    .optional(),
  preview: z.object({ file: path, latitudeDeg: z.number().min(-90).max(90), longitudeDeg: z.number() }).optional(),
  files: z.record(path, fileEntry),
  bakeKey: z.string().optional(),
  checksum: sha256.optional(),
} satisfies Record<keyof Manifest, z.ZodType>);

/** A fault under one of these spoils one entry, and under any other key the whole of it. */
const RECORDS: PropertyKey[] = ['maps', 'foliage', 'files'];

export interface CheckedManifest {
  problems: string[];
  /** The parts that have no fault, whose files can still be checked. */
  sound: Partial<Manifest>;
}

/** The version that baked a world may have had other preset keys, ranges and choices. Only their types are fixed. */
const isFault = ({ path, code }: z.core.$ZodIssue): boolean => path[0] !== 'preset' || code === 'invalid_type';

export function checkSchema(json: unknown): CheckedManifest {
  const issues = manifestSchema.safeParse(json).error?.issues.filter(isFault) ?? [];
  const problems = issues.map(({ path, message }) => {
    const problem = message.replace(/^Invalid input: /, '');
    return path.length > 0 ? `${z.core.toDotPath(path)}: ${problem}` : problem;
  });
  if (issues.some(({ path }) => path.length === 0)) return { problems, sound: {} };
  const sound = structuredClone(json) as Record<PropertyKey, Record<PropertyKey, unknown> | undefined>;
  for (const { path } of issues) {
    if (RECORDS.includes(path[0]) && path.length > 1) delete sound[path[0]]?.[path[1]];
    else delete sound[path[0]];
  }
  return { problems, sound };
}
