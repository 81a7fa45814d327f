/** Turns a schema violation into one line: where, what arrived and the nearest thing that would do. */

import type { z } from 'zod';
import { quote } from './input-error.js';
import { nearest, suggest } from './nearest.js';
import {
  choicesOf,
  describeShape,
  formsOf,
  isColor,
  isFraction,
  keysOf,
  listKeys,
  type Shape,
  shapeAt,
} from './shape.js';
import { type KeyPath, type PresetSource, valueAt } from './source.js';

/** Keys of a file that are not values of the preset. */
export const FILE_KEYS = ['extends', 'format', 'plugins', '$schema'];

/** The most sections that are offered for a key that several of them have. */
const MOST_PLACES = 4;

/** A key may be misspelt, or spelt right in the wrong section. */
export const explainUnknownKey = (root: Shape, section: KeyPath, key: string): string => {
  const path = [...section, key].join('.');
  const siblings = Object.keys(keysOf(shapeAt(root, section) ?? {}));
  if (siblings.length === 0) {
    return `unknown key ${path}; ${section.join('.')} is ${describeShape(shapeAt(root, section) ?? {})}`;
  }
  const known = listKeys(root).map(([name]) => name);
  if (key.includes('.') && known.includes(path)) {
    const nested = key
      .split('.')
      .reduceRight((inner, part) => `"${part}": ${inner === '…' ? inner : `{ ${inner} }`}`, '…');
    return `unknown key ${quote(key)}; nest it, as ${nested}`;
  }
  const sibling = nearest(key, section.length === 0 ? [...siblings, 'extends'] : siblings);
  const elsewhere = known.filter((name) => name.split('.').at(-1) === key && name !== path);
  // A plain word such as `level` that is typed in one section says nothing of another that has it.
  const isTelling = section.length === 0 || /[A-Z]/.test(key) || elsewhere.includes(key);
  if (elsewhere.length > 0 && isTelling && !sibling?.toLowerCase().includes(key.toLowerCase())) {
    return `unknown key ${path}; did you mean ${elsewhere.slice(0, MOST_PLACES).join(' or ')}?`;
  }
  if (sibling !== undefined && sibling !== key)
    return `unknown key ${path}; did you mean ${[...section, sibling].join('.')}?`;
  if (section.length > 0) return `unknown key ${path}; the keys of ${section.join('.')} are ${siblings.join(', ')}`;
  return `unknown key ${path}; if a plug-in adds ${key}, give that with --plugin; the keys of a preset are ${siblings.join(', ')}`;
};

const nearestNumber = (form: Shape, value: unknown): number | undefined => {
  const text = String(value).trim();
  if (!/^[-+]?[\d.]+(e[-+]?\d+)?\s*[a-z%]*$/i.test(text)) return undefined;
  const number = Number.parseFloat(text);
  if (!Number.isFinite(number) || number <= (form.exclusiveMinimum ?? -Infinity)) return undefined;
  const isPercentage = isFraction(form) && number >= 2 && number <= 100;
  const meant = isPercentage ? Number((number / 100).toPrecision(12)) : number;
  const rounded = form.type === 'integer' ? Math.round(meant) : meant;
  return Math.min(Math.max(rounded, form.minimum ?? -Infinity), form.maximum ?? Infinity);
};

const nearestColor = (value: unknown): string | undefined => {
  const digits = /^#?([\da-f]{6}|[\da-f]{3})([\da-f]{2})?$/i.exec(String(value))?.[1];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
};

const advise = (shape: Shape, value: unknown): string => {
  const [form = shape] = formsOf(shape);
  const choices = choicesOf(form);
  if (choices && typeof value === 'string') return suggest(value, choices.map(String));
  if (form.properties) return `use ${describeShape(shape)}; its keys are ${Object.keys(form.properties).join(', ')}`;
  const isNumeric = form.type === 'number' || form.type === 'integer';
  const close = isNumeric ? nearestNumber(form, value) : isColor(form) ? nearestColor(value) : undefined;
  const example = close ?? shape.default ?? '';
  return `use ${describeShape(shape)}${example === '' ? '' : `, such as ${quote(example)}`}`;
};

/** The last source that wrote a value, or failing that its section. */
export const locate = (sources: readonly PresetSource[], path: KeyPath): string =>
  sources.findLast((source) => valueAt(source.values, path) !== undefined)?.locate(path) ??
  locate(sources, path.slice(0, -1));

export const explainIssue = (
  root: Shape,
  issue: z.core.$ZodIssue,
  values: unknown,
  sources: readonly PresetSource[],
  verb = 'is',
): string => {
  const path = issue.path as KeyPath;
  if (issue.code === 'unrecognized_keys') {
    const [key = ''] = issue.keys;
    return `${locate(sources, [...path, key])}: ${explainUnknownKey(root, path, key)}`;
  }
  const shape = shapeAt(root, path);
  const value = valueAt(values, path);
  const hasOwnWords = issue.code === 'custom' || issue.code === 'invalid_key' || !shape;
  const isBadLength = (issue.code === 'too_big' || issue.code === 'too_small') && typeof value !== 'number';
  const advice =
    hasOwnWords || isBadLength ? issue.message : [advise(shape, value), shape.title].filter(Boolean).join('; ');
  const found = value === undefined ? 'missing' : quote(value);
  return `${locate(sources, path)}: ${path.length > 0 ? `${path.join('.')} ${verb} ${found}; ` : ''}${advice}`;
};
