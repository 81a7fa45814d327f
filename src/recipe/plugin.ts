/** Holds a plug-in's landforms to the interface, so that whatever goes wrong in one is told under its name. */

import { z } from 'zod';
import { CHANNEL_NAMES, COVERS, ORBIT_MAPS } from '../format/channels.js';
import { Float, float, select } from '../graph/scalar.js';
import { Vec3 } from '../graph/vector.js';
import { type Body, CAUSES, signal } from './body.js';
import { FILE_KEYS } from './explain.js';
import { defineFeature, type FeatureKind, isFeatureKind } from './feature.js';
import type { Cause } from './field.js';
import { InputError, quote } from './input-error.js';
import { BODY_KEYS, type Keys } from './layer.js';
import { type Ingredient, isLandform, LANDFORM_PHASES, type Landform, layersOf } from './module.js';
import { isValues } from './source.js';

export interface Plugin {
  /** As the user gave it. */
  name: string;
  landforms: Landform[];
  kinds: FeatureKind[];
}

/** What one run of a plug-in's landform has given to the body. */
export interface Contribution {
  /** Opens a message about it. */
  source: string;
  /** Each expression as it was given, by what it is for. */
  values: [purpose: string, value: Float][];
  /** Everything else that was given. */
  constants: unknown[];
  causes: [name: string, cause: Cause][];
}

export const CONTRIBUTIONS = signal((): Contribution[] => []);

/** It becomes a key of presets, the name of a file and part of a shader. */
const identifier = z.string().regex(/^[a-z][a-zA-Z0-9]{0,39}$/, 'use up to 40 letters and digits, from a small letter');
const scalar = z.union([z.number(), z.instanceof(Float)], 'use a finite number or an expression').transform(float);
const vector = z.instanceof(Vec3, { error: "use a colour, such as rgb('#ff5a14')" });
const isFunction = (value: unknown): boolean => typeof value === 'function';
/** The brightest that half floats can hold is about six times this. */
const MAX_INTENSITY = 10_000;

const LANDFORM = z.strictObject({
  name: identifier,
  description: z.string('use a sentence that says what it is'),
  keys: z.record(
    identifier,
    z.instanceof(z.ZodDefault, { error: 'make it with number, whole, fraction or color' }),
    'use an object, or {} for none',
  ),
  phase: z.enum(LANDFORM_PHASES, `use ${LANDFORM_PHASES.join(', ')}`),
  isDetail: z.boolean().optional(),
  build: z.custom(isFunction, 'use a function of the body and the settings'),
});

const KIND = LANDFORM.pick({ name: true, description: true }).extend({
  reach: z.number().min(1).max(10).optional(),
  build: z.custom(isFunction, 'use a function of the body and the site'),
});

const DEPOSIT = z.strictObject({
  share: scalar,
  albedo: z
    .union(
      [vector, z.custom<(under: Vec3) => unknown>(isFunction)],
      "use a colour, such as rgb('#ff5a14'), or a function that gives one",
    )
    .optional(),
  roughness: z.number().min(0).max(1).optional(),
  emission: vector.optional(),
  intensity: z.number().min(0).max(MAX_INTENSITY).optional(),
  cover: z.enum(COVERS).optional(),
  unit: identifier.optional(),
  isOnTop: z.boolean().optional(),
});

const RANGE = z
  .strictObject({ min: z.number().default(0), max: z.number().default(1), unit: z.string().default('share') })
  .refine(({ min, max }) => min < max, 'use a min that is under the max');

/** Names that a world's maps or `--without` give another meaning. */
const RESERVED = [...CHANNEL_NAMES, ...ORBIT_MAPS.keys(), 'maps', 'meshes', 'field', 'rings', 'foliage', 'preview'];

const TAKEN_KEYS = ['seed', 'between', 'oneOf'];

/** Some file systems cannot tell names apart by their case. */
const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function check<T>(what: string, schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new TypeError(`${[what, ...path].join('.')} will not do: ${message.replace(/^Invalid (input|option): /, '')}`);
}

/** Turns whatever a plug-in throws into an `InputError` that says whose it is, and where it was thrown. */
export function blame(source: string, error: unknown, advice = 'fix the plug-in, or leave it out'): InputError {
  const { message = String(error), stack = '' } = error instanceof Error ? error : {};
  // The addresses of a plug-in's files end in a mark.
  const line = /([^/\\]+)\?planetgen-load=\d+:(\d+)/.exec(stack);
  const where = line ? ` (${decodeURIComponent(line[1])}:${line[2]})` : '';
  return new InputError(`${source} failed${where}: ${message.split('\n')[0]}; ${advice}`);
}

export function attempt<T>(source: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw blame(source, error);
  }
}

/** The body as a plug-in sees it: all that it is given is checked and noted. */
function watch(body: Body, { source, values, constants, causes }: Contribution): Body {
  // A survey looks for NaN later. One at a place that it misses becomes 0, and never reaches a world.
  const take = (purpose: string, given: unknown): Float => {
    const value = check(purpose, scalar, given);
    values.push([purpose, value]);
    return select(value.abs().lt(1e30), value, 0);
  };
  const takeColor = (purpose: string, given: unknown): Vec3 =>
    check(purpose, vector, given).map((part) => take(purpose, part));

  const checked: Pick<Body, 'raise' | 'deposit' | 'cause'> = {
    raise: (change, keep = 1) => body.raise(take('the height', change), take('the share to keep', keep)),
    deposit(given) {
      const { share, albedo, emission, ...plain } = check('deposit', DEPOSIT, given);
      constants.push(plain);
      const colorOver = (under: Vec3): Vec3 =>
        attempt(source, () => takeColor('deposit.albedo', typeof albedo === 'function' ? albedo(under) : albedo));
      body.deposit({
        ...plain,
        share: take('deposit.share', share).saturate(),
        albedo: albedo && colorOver,
        emission: emission && takeColor('deposit.emission', emission),
      });
    },
    cause(name, value, range = {}) {
      constants.push(check(`the cause's name ${quote(name)}`, identifier, name), range);
      const taken = [...RESERVED, ...Object.keys(body.read(CAUSES))];
      if (/^biomes\d/i.test(name) || taken.some((other) => isSame(other, name))) throw nameTaken(name);
      body.cause(name, take(`the cause ${name}`, value), check('range', RANGE, range));
      causes.push([name, body.read(CAUSES)[name]]);
      return float(value);
    },
  };
  return new Proxy(body, {
    get(target, key) {
      const member = Reflect.get(key in checked ? checked : target, key);
      return isFunction(member) ? member.bind(target) : member;
    },
  });
}

const nameTaken = (name: string): Error => new Error(`the name of its cause ${name} is taken, so it needs another`);

/** Throws for a plug-in's cause whose name a later, built-in module has used. */
export function checkCauseNames(body: Body): void {
  const published = Object.entries(body.read(CAUSES));
  for (const { source, causes } of body.read(CONTRIBUTIONS)) {
    for (const [name, cause] of causes) {
      if (published.some(([other, theirs]) => isSame(other, name) && theirs !== cause))
        throw blame(source, nameTaken(name));
    }
  }
}

function runWatched(body: Body, source: string, constants: unknown[], build: (watched: Body) => unknown): void {
  const contribution = { source, values: [], constants, causes: [] };
  body.read(CONTRIBUTIONS).push(contribution);
  attempt(source, () => {
    const result = build(watch(body, contribution));
    if (!(result instanceof Promise)) return;
    result.catch(() => {});
    throw new TypeError('build must not be async');
  });
}

function guard(plugin: string, landform: Landform): Landform {
  attempt(`plug-in ${plugin}`, () => {
    check('the landform', LANDFORM, landform);
    for (const [name, key] of Object.entries(landform.keys)) {
      if (TAKEN_KEYS.includes(name))
        throw new TypeError(`keys.${name} has a meaning in every layer; give it another name`);
      if (!key.description)
        throw new TypeError(`keys.${name} lacks an argument; give a default, a range if it takes one, and a meaning`);
      check(`the default of keys.${name}`, (key as z.ZodDefault).unwrap() as z.ZodType, key.parse(undefined));
    }
  });
  const source = `landform ${landform.name} of plug-in ${plugin}`;
  return {
    ...landform,
    build: (body, settings) =>
      runWatched(body, source, [landform.phase, landform.isDetail], (watched) =>
        landform.build(watched, structuredClone(settings)),
      ),
  };
}

function guardKind(plugin: string, kind: FeatureKind): FeatureKind {
  attempt(`plug-in ${plugin}`, () => check('the feature', KIND, kind));
  const source = `feature ${kind.name} of plug-in ${plugin}`;
  return defineFeature({
    ...kind,
    isPlugin: true,
    build: (body, site) => runWatched(body, source, [kind.reach], (watched) => kind.build(watched, site)),
  });
}

/** Checks a plug-in's default export. Its names must differ from the built-in ones and from those of earlier plug-ins. */
export function toPlugin(
  name: string,
  exported: unknown,
  builtIn: readonly Ingredient[],
  earlier: readonly Plugin[],
): Plugin {
  const given = [exported].flat();
  if (given.length === 0 || !given.every((part) => isLandform(part) || isFeatureKind(part))) {
    const isForeign = given.some((part) => isValues(part) && isFunction(part.build));
    const advice = isForeign
      ? 'make it with defineLandform or defineFeature, which an ES module imports from planetgen/landform'
      : "write export default defineLandform({ … }), with that function from 'planetgen/landform'";
    throw new InputError(`plug-in ${name} exports no landform of this planetgen; ${advice}`);
  }
  const landforms = given.filter(isLandform).map((landform) => guard(name, landform));
  for (const { name: key, keys } of landforms) {
    const isUsed = (other: { name: string; keys?: Keys }): boolean => isSame(other.name, key) && other.keys !== keys;
    const rival = [...earlier, { name, landforms }].find((plugin) => plugin.landforms.some(isUsed));
    const isBuiltIn = [
      ...layersOf(builtIn),
      ...[...Object.keys(BODY_KEYS), ...FILE_KEYS, 'features'].map((own) => ({ name: own })),
    ].some(isUsed);
    if (!rival && !isBuiltIn && !(key in Object.prototype)) continue;
    const owner = rival ? `plug-in ${rival.name}` : 'planetgen itself';
    throw new InputError(`plug-in ${name} names a landform ${key}, which ${owner} uses already; give it another name`);
  }
  const kinds = given.filter(isFeatureKind).map((kind) => guardKind(name, kind));
  const known = [...builtIn.filter(isFeatureKind), ...earlier.flatMap((plugin) => plugin.kinds), ...kinds];
  const clash = kinds.find((kind) => known.some((other) => other !== kind && isSame(other.name, kind.name)));
  if (clash)
    throw new InputError(
      `plug-in ${name} names a feature ${clash.name}, which is a kind already; give it another name`,
    );
  return { name, landforms, kinds };
}
