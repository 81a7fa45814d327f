/** The preset schema as plain JSON Schema, from which messages, `--set` and the reference read what a key takes. */

import { z } from 'zod';
import { isValues, type KeyPath } from './source.js';

export interface Shape {
  type?: string | string[];
  description?: string;
  /** A hint that ends any message about the value. */
  title?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  enum?: unknown[];
  const?: unknown;
  pattern?: string;
  properties?: Record<string, Shape>;
  required?: string[];
  additionalProperties?: Shape | boolean;
  items?: Shape | boolean;
  prefixItems?: Shape[];
  anyOf?: Shape[];
  oneOf?: Shape[];
}

const shapes = new WeakMap<z.ZodType, Shape>();

/** It is shared, so copy it before changing it. */
export function shapeOf(schema: z.ZodType): Shape {
  const shape = shapes.get(schema) ?? (z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }) as Shape);
  shapes.set(schema, shape);
  return shape;
}

/** The forms that a value may take: one, unless it is a union or may be null. */
export const formsOf = (shape: Shape): Shape[] =>
  (shape.anyOf ?? shape.oneOf)?.flatMap(formsOf) ??
  (Array.isArray(shape.type) ? shape.type.map((type) => ({ ...shape, type })) : [shape]);

export const keysOf = (shape: Shape): Record<string, Shape> =>
  Object.assign(Object.create(null), ...formsOf(shape).map((form) => form.properties));

export const childOf = (shape: Shape, key: string | number): Shape | undefined =>
  formsOf(shape)
    .map((form) =>
      typeof key === 'number'
        ? (form.prefixItems?.[key] ?? form.items)
        : (keysOf(form)[key] ?? form.additionalProperties),
    )
    .find((child) => typeof child === 'object');

export const shapeAt = (root: Shape, path: KeyPath): Shape | undefined =>
  path.reduce<Shape | undefined>((shape, key) => shape && childOf(shape, key), root);

/** Every key below a shape, by dotted path, each section before its own keys. */
export const listKeys = (shape: Shape, prefix = ''): [string, Shape][] =>
  Object.entries(keysOf(shape)).flatMap(([key, child]): [string, Shape][] => [
    [prefix + key, child],
    ...listKeys(child, `${prefix}${key}.`),
  ]);

export const isColor = (form: Shape): boolean => form.pattern?.startsWith('^#') === true;
/** Whether there are values between any two. */
export const hasOrder = (form: Shape): boolean => isColor(form) || form.type === 'number' || form.type === 'integer';
export const isFraction = (form: Shape): boolean => form.type === 'number' && form.minimum === 0 && form.maximum === 1;
export const choicesOf = (form: Shape): unknown[] | undefined =>
  form.enum ?? ('const' in form ? [form.const] : undefined);

const describeRange = ({ minimum, maximum, exclusiveMinimum }: Shape): string => {
  const top = maximum !== undefined && maximum < Number.MAX_SAFE_INTEGER ? maximum : undefined;
  if (exclusiveMinimum !== undefined) return ` above ${exclusiveMinimum}${top === undefined ? '' : ` up to ${top}`}`;
  if (minimum === undefined || minimum <= Number.MIN_SAFE_INTEGER) return top === undefined ? '' : ` up to ${top}`;
  return top === undefined ? ` of at least ${minimum}` : ` from ${minimum} to ${top}`;
};

const describeForm = (form: Shape): string => {
  const choices = choicesOf(form);
  if (choices) return choices.length > 1 ? `one of ${choices.join(', ')}` : String(choices[0]);
  if (isColor(form)) return 'a colour as #rrggbb';
  if (isFraction(form)) return 'a fraction from 0 to 1';
  switch (form.type) {
    case 'number':
      return `a number${describeRange(form)}`;
    case 'integer':
      return `a whole number${describeRange(form)}`;
    case 'boolean':
      return 'true or false';
    case 'string':
      return 'text';
    case 'array':
      return form.prefixItems ? `a list of ${form.prefixItems.length}` : 'a list';
    case 'null':
      return 'null';
    default:
      return 'an object';
  }
};

/** What a key takes, in words: "a fraction from 0 to 1". */
export const describeShape = (shape: Shape): string => [...new Set(formsOf(shape).map(describeForm))].join(' or ');

/** Fills in the defaults of the keys that `stored` lacks, and drops those that the shape lacks. */
export function complete(shape: Shape, stored: unknown): unknown {
  const value = stored === undefined ? shape.default : stored;
  if (!isValues(value)) return value;
  return Object.fromEntries(Object.entries(keysOf(shape)).map(([key, child]) => [key, complete(child, value[key])]));
}
