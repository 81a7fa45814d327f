/** The kinds of value that presets hold. Each has a default, so a stored preset stays valid when keys are added. */
import { z } from 'zod';

/** Anything nearer 0 is read as 0. It could not be seen, and a 32-bit field could not hold its reciprocal's powers. */
export const LEAST_MAGNITUDE = 1e-9;

/**
 * A key that takes a number from `min` to `max`.
 *
 * @example number(12, 1, 200, 'Roughly how many lie across a radian.')
 */
export const number = (fallback: number, min: number, max: number, meaning: string): z.ZodDefault<z.ZodNumber> =>
  z
    .number()
    .min(min)
    .max(max)
    .overwrite((value) => (Math.abs(value) < LEAST_MAGNITUDE ? 0 : value))
    .default(fallback)
    .describe(meaning);

/**
 * A key that takes a whole number.
 *
 * @example whole(6, 0, 16, 'How many there are.')
 */
export const whole = (fallback: number, min: number, max: number, meaning: string): z.ZodDefault<z.ZodInt> =>
  z.int().min(min).max(max).default(fallback).describe(meaning);

/**
 * A key that takes a number from 0 to 1.
 *
 * @example fraction(0.3, 'The share of the ground that it covers.')
 */
export const fraction = (fallback: number, meaning: string): z.ZodDefault<z.ZodNumber> =>
  number(fallback, 0, 1, meaning);

/**
 * A key that takes an sRGB colour, written as `#rrggbb`.
 *
 * @example color('#ff5a14', 'Colour of the glow.')
 */
export const color = (fallback: string, meaning: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/)
    .default(fallback)
    .describe(meaning);

/** Values that belong together. Every one of them must have a default. */
export const group = <S extends Record<string, z.ZodType>>(
  meaning: string,
  shape: S,
): z.ZodPrefault<z.ZodObject<S, z.core.$strict>> =>
  z
    .strictObject(shape)
    .prefault({} as z.input<z.ZodObject<S, z.core.$strict>>)
    .describe(meaning);
