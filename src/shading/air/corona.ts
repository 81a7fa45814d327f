/** A preset's corona as the uniforms of corona.glsl. */
import { WHITE_K } from '../../format/manifest.js';
import type { Appearance } from '../appearance.js';
import { clamp } from '../curves.js';
import type { UniformValues } from '../moment.js';

/** How fast red, green and blue fall away from `WHITE_K`, toward a cooler surface and a hotter: a fit to a vivid star. */
const [COOLER, HOTTER] = [
  [0, 2.1, 5],
  [2.1, 1.3, 0],
];

export function coronaUniforms({ corona, star }: Appearance, isShown: boolean): UniformValues | undefined {
  if (!corona) return undefined;
  const cooling = Math.log(WHITE_K / (star?.temperatureK ?? WHITE_K));
  const tint = clamp(Math.abs(cooling), 0, cooling > 0 ? 2 : 0.8) * (0.25 + 0.75 * (star?.vividness ?? 0));
  const shown = Number(isShown);
  const noiseOffset = new TextEncoder().encode(`${corona.seed}`).reduce((sum, byte) => (7.3 * sum + byte) % 100);
  return {
    coronaColor: (cooling > 0 ? COOLER : HOTTER).map((fall) => shown * corona.brightness * Math.exp(-fall * tint)),
    coronaForm: [corona.streamers, shown * corona.prominences, noiseOffset],
  };
}
