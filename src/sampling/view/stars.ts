/** The same faint stars behind every picture, in the viewer and in a render. */
import { Random } from '../../noise/random.js';
import type { Triple } from '../../sphere/cube.js';

/** A star's width on a screen, in CSS pixels. */
export const STAR_PIXELS = 1.3;

const STAR_COUNT = 14_000;
const WARM: Triple = [1, 0.694, 0.479];
const COOL: Triple = [0.503, 0.645, 1];
const [FAINTEST, BRIGHTEST] = [0.016, 0.8];

export interface Star {
  direction: Triple;
  /** Linear, and not for tone mapping. */
  color: number[];
}

export function listStars(): Star[] {
  const random = new Random('stars');
  return Array.from({ length: STAR_COUNT }, () => {
    // Stars spread evenly through space: the count brighter than b falls as b to the power -3/2.
    const brightness = Math.min(BRIGHTEST, FAINTEST * Math.exp((-2 / 3) * Math.log(1 - random.next())));
    const coolness = random.next();
    const color = WARM.map((warm, channel) => brightness * (warm + (COOL[channel] - warm) * coolness));
    return { direction: random.direction(), color };
  });
}
