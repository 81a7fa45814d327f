/** The sRGB transfer curve, for values from 0 to 1. */
import { bytesOf } from '../format/hex-color.js';

export const linearFromSrgb = (value: number): number =>
  value <= 0.04045 ? value / 12.92 : Math.exp(2.4 * Math.log((value + 0.055) / 1.055));

export const srgbFromLinear = (value: number): number =>
  value <= 0.0031308 ? value * 12.92 : 1.055 * Math.exp(Math.log(value) / 2.4) - 0.055;

/** `#rrggbb` as sRGB red, green and blue. */
export const srgbFromHex = (hex: string): number[] => bytesOf(hex).map((byte) => byte / 255);

/** `#rrggbb` as linear red, green and blue. */
export const linearFromHex = (hex: string): number[] => srgbFromHex(hex).map(linearFromSrgb);
