import { explainUnknownKey } from './explain.js';
import { InputError, quote } from './input-error.js';
import { childOf, choicesOf, formsOf, isColor, type Shape } from './shape.js';
import {
  checkNesting,
  isDraw,
  isValues,
  type KeyPath,
  merge,
  NUMBER,
  type PresetSource,
  type Values,
  valueAt,
} from './source.js';

const parseJson = (text: string): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
};

/** Reads text as what its key takes, so that nothing needs JSON's quotes. What does not fit is left to the schema. */
const readValue = (text: string, shape: Shape): unknown => {
  const forms = formsOf(shape);
  const takes = (type: string): boolean => forms.some((form) => form.type === type);
  const json = parseJson(text);
  checkNesting(json, '--set');
  if (isDraw(json)) return json;
  if (json === null && takes('null')) return null;
  const choice = forms
    .flatMap((form) => choicesOf(form) ?? [])
    .find((known) => String(known).toLowerCase() === text.toLowerCase());
  if (choice !== undefined) return choice;
  // An unquoted # starts a comment in YAML and in some shells.
  if (forms.some(isColor) && /^[\da-f]{6}$/i.test(text)) return `#${text}`;
  if (takes('array') && !Array.isArray(json)) {
    const list = text.replace(/^\[(.*)\]$/, '$1');
    return list.split(',').map((item, index) => readValue(item.trim(), childOf(shape, index) ?? {}));
  }
  if (NUMBER.test(text) && (takes('number') || takes('integer'))) return Number(text);
  return takes('string') && typeof json !== 'string' && !(takes('object') && isValues(json)) ? text : json;
};

/** The change that puts `value` at `path`. A list is replaced whole, so its other items are carried along. */
const changeAt = (current: unknown, path: KeyPath, value: unknown, shape: Shape): unknown => {
  const [key, ...rest] = path;
  if (key === undefined) return value;
  const before = current ?? shape.default;
  const inner = changeAt(valueAt(before, [key]), rest, value, childOf(shape, key) ?? {});
  if (typeof key === 'string') return { [key]: inner };
  const items: unknown[] = Array.isArray(before) ? [...before] : [];
  if (key > items.length) {
    throw new InputError(`--set: there is no item ${key} in a list of ${items.length}; items count from 0`);
  }
  const item = items[key];
  items[key] = isValues(item) && isValues(inner) ? merge(item, inner) : inner;
  return items;
};

/** Reads one `path=value` against the values so far. */
export const parseOverride = (root: Shape, override: string, current: unknown): PresetSource => {
  const parts = /^([^=]+)=(.*)$/s.exec(override);
  if (!parts) throw new InputError(`--set is ${quote(override)}; use path=value, such as ocean.share=0.5`);
  const [, dotted = '', text = ''] = parts;

  const path: (string | number)[] = [];
  let shape = root;
  for (const part of dotted
    .trim()
    .replace(/\[(\d+)\]/g, '.$1')
    .split('.')) {
    const key = /^\d+$/.test(part) ? Number(part) : part;
    const child = childOf(shape, key);
    if (!child) throw new InputError(`--set: ${explainUnknownKey(root, path, part)}`);
    path.push(key);
    shape = child;
  }
  return { values: changeAt(current, path, readValue(text.trim(), shape), root) as Values, locate: () => '--set' };
};
