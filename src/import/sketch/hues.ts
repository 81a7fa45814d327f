/** Names a colour as a person would, by its place in Oklab (Ottosson 2020), where equal distances look about equal. */
import type { Triple } from '../../sphere/cube.js';
import { RADIANS_PER_DEGREE } from '../../sphere/directions.js';

/** Lightness from 0 to 1, then green to red and blue to yellow. */
export type Oklab = Triple;

/** Any of these may be water. `pale` and `slate` have only a tinge of blue. */
const WATERY = ['blue', 'navy', 'teal', 'pale', 'slate'] as const;

export type Hue =
  | (typeof WATERY)[number]
  | ('green' | 'yellow' | 'tan' | 'brown' | 'maroon' | 'white' | 'grey' | 'black' | 'clear' | 'other');

export const isWatery = (hue: Hue): boolean => (WATERY as readonly Hue[]).includes(hue);

const linear = (value: number): number =>
  value <= 10.3 ? value / 3294.6 : Math.exp(2.4 * Math.log((value + 14.025) / 269.025));

/** From sRGB, whose channels run to 255. */
export function oklabOf(rgb: Triple): Oklab {
  const [red, green, blue] = rgb.map(linear);
  const long = Math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
  const medium = Math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
  const short = Math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
  return [
    0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short,
    1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short,
    0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short,
  ];
}

export function difference(one: Oklab, other: Oklab): number {
  const [light, red, yellow] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
  return Math.sqrt(light * light + red * red + yellow * yellow);
}

export const chromaOf = ([, a, b]: Oklab): number => Math.sqrt(a * a + b * b);

/** Red is near 30°, yellow 105°, green 145°, cyan 195° and blue 260°. */
export const angleOf = ([, a, b]: Oklab): number => (Math.atan2(b, a) / RADIANS_PER_DEGREE + 360) % 360;

function warmHue(light: number, chroma: number, angle: number): Hue {
  if (angle < 36 && chroma > 0.1) return chroma < 0.175 && light < 0.56 ? 'maroon' : 'other';
  if (angle < 36 && chroma > 0.05 && light > 0.7) return 'other';
  // Dark yellow is olive.
  if (angle > 99 && light < 0.76) return 'green';
  if (light < 0.68) return 'brown';
  return light > 0.81 || angle > 87 || chroma > 0.125 ? 'yellow' : 'tan';
}

export function hueOf(color: Oklab): Hue {
  const [light, chroma, angle] = [color[0], chromaOf(color), angleOf(color)];
  const neutral = light > 0.88 ? 'white' : light > 0.38 ? 'grey' : 'black';
  if (light < 0.17 || chroma < 0.014) return neutral;
  if (angle > 165 && angle < 296) {
    if (light < 0.38) return chroma < 0.028 ? 'black' : angle < 185 ? 'green' : 'navy';
    if (light > 0.85 && chroma < 0.065) return 'pale';
    return chroma < 0.045 ? 'slate' : angle < 200 ? 'teal' : 'blue';
  }
  if (chroma < (neutral === 'grey' ? 0.026 : 0.032)) return neutral;
  if (angle > 114 && angle <= 165) return 'green';
  if (angle > 12 && angle <= 114) return warmHue(light, chroma, angle);
  return chroma < 0.05 ? neutral : 'other';
}
