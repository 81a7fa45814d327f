/** The kinds of value that presets hold. Each has a default, so a stored preset stays valid when keys are added. */
import { z } from 'zod';

type NumberValue = z.ZodDefault<z.ZodNumber>;

/** Anything nearer 0 is read as 0. It could not be seen, and a 32-bit field could not hold its reciprocal's powers. */
export const LEAST_MAGNITUDE = 1e-9;

export const number = (fallback: number, min: number, max: number, meaning: string): NumberValue =>
  z
    .number()
    .min(min)
    .max(max)
    .overwrite((value) => (Math.abs(value) < LEAST_MAGNITUDE ? 0 : value))
    .default(fallback)
    .describe(meaning);

export const whole = (fallback: number, min: number, max: number, meaning: string): z.ZodDefault<z.ZodInt> =>
  z.int().min(min).max(max).default(fallback).describe(meaning);

export const fraction = (fallback: number, meaning: string): NumberValue => number(fallback, 0, 1, meaning);

/** An sRGB colour written as `#rrggbb`. */
export const color = (fallback: string, meaning: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/)
    .default(fallback)
    .describe(meaning);

type Shape = Record<string, z.ZodType>;
type Section<S extends Shape> = z.ZodObject<S, z.core.$strict>;

/** Values that belong together. Every one of them must have a default. */
export const group = <S extends Shape>(meaning: string, shape: S): z.ZodPrefault<Section<S>> =>
  z
    .strictObject(shape)
    .prefault({} as z.input<Section<S>>)
    .describe(meaning);

/** A group that a body may lack: `null`, the default, leaves it out and `{}` adds it with its defaults. */
export const layer = <S extends Shape>(meaning: string, shape: S): z.ZodDefault<z.ZodNullable<Section<S>>> =>
  z.strictObject(shape).nullable().default(null).describe(meaning);
