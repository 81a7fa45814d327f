/** Presets drawn from the schema itself, so that a new key is covered as soon as it exists. */
import fc from 'fast-check';
import { presetSchema } from '../../src/modules/preset.js';
import { BUILT_IN } from '../../src/modules/recipe.js';
import { layersOf } from '../../src/recipe/module.js';
import { choicesOf, formsOf, isColor, type Shape, shapeOf } from '../../src/recipe/shape.js';
import { LEAST_MAGNITUDE } from '../../src/recipe/values.js';

type Values = Record<string, unknown>;

/** Faults gather at the ends of ranges and just inside them, so those come up as often as the middle. */
function anyNumber({ type, minimum: min, maximum: max, default: usual }: Shape): fc.Arbitrary<number> {
  if (min === undefined || max === undefined) throw new Error('every number in a preset needs a range');
  const marks = fc.constantFrom((usual ?? 0) as number, min, max);
  if (type === 'integer') return fc.oneof(marks, marks, fc.integer({ min, max }));
  const shares = fc.oneof(
    fc.integer({ min: 0, max: 1000 }).map((n) => n / 1000),
    fc.constantFrom(1e-300, 1e-40, Math.min(1, LEAST_MAGNITUDE / (max - min)) * 1.001, 1 - 1e-9),
  );
  return fc.oneof(
    marks,
    marks,
    shares.map((share) => Math.min(max, min + share * (max - min))),
  );
}

function anyForm(form: Shape): fc.Arbitrary<unknown> {
  const choices = choicesOf(form);
  if (choices) return fc.constantFrom(...choices);
  if (isColor(form)) return fc.constantFrom(form.default, '#000000', '#ffffff', '#ff0000', '#0080ff');
  switch (form.type) {
    case 'null':
      return fc.constant(null);
    case 'boolean':
      return fc.boolean();
    case 'number':
    case 'integer':
      return anyNumber(form);
    case 'array':
      return fc.array(anyValue(form.items as Shape), { maxLength: 3 });
    case 'object':
      return fc.record(
        Object.fromEntries(Object.entries(form.properties ?? {}).map(([key, child]) => [key, anyValue(child)])),
        { noNullPrototype: true },
      );
    // Text is a name or a file's path, and is left to its default.
    case 'string':
      return fc.constant(undefined);
    default:
      throw new Error(`no way to draw a ${form.type}`);
  }
}

const anyValue = (shape: Shape): fc.Arbitrary<unknown> =>
  fc.oneof(...formsOf(shape).map((form) => anyForm({ default: shape.default, ...form })));

const { features: featureList, ...properties } = shapeOf(presetSchema).properties ?? {};
const { kind: kinds, strength } = (formsOf(featureList)[0].items as Shape).properties ?? {};
const anyPlace = fc.tuple(fc.constantFrom(-90, 0, 35.26, 90), fc.constantFrom(-180, 0, 45, 180));
/** Their radii are shares of the body's, until that is known. */
const anyFeatures = fc.array(
  fc.record({
    kind: anyValue(kinds),
    path: fc.array(anyPlace, { minLength: 1, maxLength: 3 }),
    radiusKm: fc.constantFrom(6e-7, 1e-3, 0.05, 0.5, 3.14),
    strength: anyValue({ ...strength, minimum: 0 }),
  }),
  { maxLength: 4 },
);

const isLayer = (key: string): boolean =>
  key in properties && formsOf(properties[key]).some(({ type }) => type === 'null');
const without = (preset: Values, drops: (key: string) => boolean): Values =>
  Object.fromEntries(Object.entries(preset).filter(([key]) => !(isLayer(key) && drops(key))));

const GROUNDLESS = layersOf(BUILT_IN).flatMap(({ name, ground }) => (ground === 'replaced' ? name : []));
const GROUND_OPTIONAL = layersOf(BUILT_IN).flatMap(({ name, ground }) => (ground === 'optional' ? name : []));

/** Any values, with layers from few to half of them. One in eight may have no ground, and so take no layer of it. */
export const anyPreset: fc.Arbitrary<Values> = fc
  .tuple(
    anyValue({ type: 'object', properties }),
    fc.nat(7),
    fc.subarray(Object.keys(properties)),
    fc.subarray(Object.keys(properties)),
    anyFeatures,
  )
  .map(([values, kind, dropped, more, placed]) => {
    const preset = { ...JSON.parse(JSON.stringify(values)), name: 'any' };
    const gas = GROUNDLESS.find((key) => preset[key]);
    if (kind === 7 && gas) return without(preset, (key) => key !== gas && !GROUND_OPTIONAL.includes(key));
    const features = placed.map((feature) => ({ ...feature, radiusKm: feature.radiusKm * preset.radiusKm }));
    return without(
      { ...preset, features },
      (key) => GROUNDLESS.includes(key) || dropped.includes(key) || (kind < 3 && more.includes(key)),
    );
  });
