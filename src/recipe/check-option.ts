/** Checks a command's options against its zod schema, and holds the options that several commands share. */

import { z } from 'zod';
import { checkFolderName } from './folder-name.js';
import { InputError, quote } from './input-error.js';
import { nearest } from './nearest.js';
import { isValues } from './source.js';

/** The whole message that refuses an option's `value`. In a list, `issue.input` is the item at fault. */
type Refusal = (value: unknown, issue: z.core.$ZodIssue) => string;

const refusals = new WeakMap<z.ZodType, Refusal>();

/** An option that may be left out. The one message stands for every issue that it can have. */
export function option<Schema extends z.ZodType>(schema: Schema, refusal: Refusal): z.ZodOptional<Schema> {
  const optional = schema.optional();
  refusals.set(schema, refusal).set(optional, refusal);
  return optional;
}

/** The same option, where it may not be left out. */
export const required = <Schema extends z.ZodType>(optional: z.ZodOptional<Schema>): Schema => optional.unwrap();

/** The usual refusal: `size is 100; use …`. */
export const advise =
  (subject: string, advice: string | Refusal): Refusal =>
  (value, issue) =>
    `${subject} is ${quote(value)}; ${typeof advice === 'string' ? advice : advice(value, issue)}`;

/** As `advise`, but it shows a list of numbers as a flag takes it: `--at is "91,0"; use …`. */
export const adviseOnNumbers =
  (flag: string, advice: string | Refusal): Refusal =>
  (value, issue) =>
    advise(flag, advice)(Array.isArray(value) ? String(value) : value, issue);

/** An option read by a parser that presets or files use too, and whose `InputError` is the message. */
export const parsedOption = <Input, Output>(parse: (value: Input) => Output) =>
  z
    .custom<Input>()
    .transform((value, context) => {
      try {
        return parse(value);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        context.addIssue(error.message);
        return z.NEVER;
      }
    })
    .optional();

export function explainUnknownOption(name: string, { shape }: z.ZodObject): string {
  const names = Object.keys(shape);
  const meant = nearest(name, names);
  return `unknown option ${name}; ${meant ? `did you mean ${meant}?` : `the options are ${names.join(', ')}`}`;
}

/** Throws an `InputError` for the first option that is wrong. One that is `null` counts as left out. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, options: unknown): z.output<Schema> {
  if (!isValues(options)) throw new InputError(`the options are ${quote(options)}; give them as an object`);
  const names = [...Object.keys(options), ...Object.keys(schema.shape)];
  const given = Object.fromEntries(names.map((name) => [name, options[name] ?? undefined]));
  // Compiling a parser takes longer than the one parse that a command needs.
  const { data, error } = schema.safeParse(given, { jitless: true, reportInput: true });
  if (!error) return data as z.output<Schema>;
  // A misspelt name is often the cause of the other issues.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  if (issue.code === 'unrecognized_keys') throw new InputError(explainUnknownOption(issue.keys[0], schema));
  const name = String(issue.path[0]);
  throw new InputError(refusals.get(schema.shape[name])?.(given[name], issue) ?? issue.message);
}

/** `widthKm` is typed as `--width-km`. */
export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** A size that was refused, as the number that was meant: `4k` is 4096. */
export const meantSize = (value: unknown): number =>
  Number.parseFloat(String(value)) * (/^\d+k$/i.test(String(value)) ? 1024 : 1);

/** One of `choices` in any case, spelt as it is there. */
export const anyCase = <Choice extends string>(choices: readonly Choice[]) =>
  z.preprocess(
    (value) => choices.find((choice) => choice.toLowerCase() === String(value).toLowerCase()) ?? value,
    z.enum(choices),
  );

export const switchOption = (name: string) => option(z.boolean(), advise(name, 'use true or false'));

export const stringsOption = (name: string) => option(z.array(z.string()), advise(name, 'use an array of strings'));

export const outOption = (subject: string) => option(z.string().min(1), advise(subject, 'use a folder, such as out'));

export const worldOption = option(
  z.string().min(1),
  advise('world', "name a baked world's folder, such as out/pelagia-42"),
);

export const listenerOption = <Listener>(name: string) =>
  option(
    z.custom<Listener>((value) => typeof value === 'function'),
    advise(name, 'use a function'),
  );

/** Not `instanceof`, which would refuse the signal of a polyfill or of another realm. */
export const signalOption = option(
  z.custom<AbortSignal>((value) => 'aborted' in Object(value)),
  advise('signal', "use an AbortController's signal"),
);

export const nameOption = parsedOption((value) => {
  checkFolderName(String(value), 'name');
  return String(value);
});

export const placeOptionFor = (flag: string) =>
  option(
    z
      .tuple([z.number().min(-90).max(90), z.number().min(-360).max(360)])
      .transform(([latitudeDeg, longitudeDeg]) => ({ latitudeDeg, longitudeDeg })),
    adviseOnNumbers(flag, 'use LAT,LON in degrees, from -90 to 90 and from -360 to 360, such as 35,-120'),
  );

export const placeOption = placeOptionFor('--at');
