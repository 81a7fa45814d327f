/** Köppen's classes, with the boundary between C and D at -3 °C. Months are estimated from solstices and equinoxes. */
import { ramp } from '../../../graph/functions.js';
import { type Bool, type Float, type FloatLike, select } from '../../../graph/scalar.js';
import type { Cause } from '../../../recipe/field.js';

export interface Normals {
  /** The year, and its warmest and coldest months. */
  meanC: Float;
  warmestC: Float;
  coldestC: Float;
  /** Metres a year. */
  rainfall: Float;
  /** Shares of that: the drier of the summer and winter quarters, and summer's less winter's. */
  driestQuarter: Float;
  summerExcess: Float;
}

const TEMPERATE = ['f', 's', 'w'].flatMap((rain) => ['a', 'b', 'c'].map((heat) => `C${rain}${heat}`));
const CONTINENTAL = ['f', 's', 'w'].flatMap((rain) => ['a', 'b', 'c', 'd'].map((heat) => `D${rain}${heat}`));
const CLASSES = [null, 'Af', 'Am', 'As', 'Aw', 'BSh', 'BSk', 'BWh', 'BWk', ...TEMPERATE, ...CONTINENTAL, 'EF', 'ET'];

const code = (name: string): number => CLASSES.indexOf(name);
const either = (condition: Bool, yes: string, no: string): Float => select(condition, code(yes), code(no));

/** The value of the first case that holds. */
const firstOf = (cases: [Bool, FloatLike][], otherwise: Float): Float =>
  cases.reduceRight((later, [condition, value]) => select(condition, value, later), otherwise);

/** No land on Earth has a hotter year, so Köppen's rule says nothing of what lies beyond. */
const HOTTEST_KNOWN_C = 32;
/** The °C past that at which it takes twice the rain to keep land moist. */
const DOUBLE_THIRST = 6;

/**
 * Metres a year under which land is steppe, and under half of which desert. Summer rain evaporates, and counts less.
 * Where it is hotter than anywhere on Earth, the limit climbs until no rain is enough.
 */
export function aridLimit({ meanC, summerExcess }: Normals): Float {
  const inSummer = ramp(-0.4, 0.4, summerExcess);
  const thirst = meanC.sub(HOTTEST_KNOWN_C).max(0).div(DOUBLE_THIRST).squared().add(1);
  return meanC.add(inSummer.mul(14)).mul(0.02).mul(thirst);
}

function tropical({ rainfall, driestQuarter, summerExcess }: Normals): Float {
  // The more marked the dry season, the further its driest month falls below the other two.
  const driestMonth = rainfall.mul(driestQuarter).mul(driestQuarter.mul(1.4).add(0.65)).div(3);
  return firstOf(
    [
      [driestMonth.ge(0.06), code('Af')],
      [driestMonth.add(rainfall.div(25)).ge(0.1), code('Am')],
    ],
    either(summerExcess.lt(-0.15), 'As', 'Aw'),
  );
}

function seasonal({ meanC, warmestC, coldestC, rainfall, driestQuarter, summerExcess }: Normals): Float {
  const [summerRain, winterRain] = [summerExcess, summerExcess.neg()].map((excess) => driestQuarter.add(excess.max(0)));
  // Köppen's ratios of 3 and 10 are between single months. A monsoon's whole quarters differ less.
  const isDrySummer = winterRain.gt(summerRain.mul(3)).and(rainfall.mul(summerRain).div(3).lt(0.04));
  const rain = select(isDrySummer, 1, select(summerRain.gt(winterRain.mul(7)), 2, 0));
  // On a sine wave, the fourth warmest month lies about halfway from the mean to the peak.
  const hasLongSummer = meanC.add(warmestC).ge(20);
  const heat = select(warmestC.ge(22), 0, select(hasLongSummer, 1, select(coldestC.gt(-38), 2, 3)));
  return select(coldestC.gt(-3), rain.mul(3).add(code('Cfa')), rain.mul(4).add(code('Dfa'))).add(heat);
}

export function koppenCause(normals: Normals, isLand: Bool): Cause {
  const { meanC, warmestC, coldestC, rainfall } = normals;
  // Köppen's limit falls under 0 in the cold, where even rainless land would count as moist.
  const limit = aridLimit(normals).max(0.02);
  const value = firstOf(
    [
      [isLand.not(), 0],
      [warmestC.lt(10), either(warmestC.lt(0), 'EF', 'ET')],
      [rainfall.lt(limit.div(2)), either(meanC.ge(18), 'BWh', 'BWk')],
      [rainfall.lt(limit), either(meanC.ge(18), 'BSh', 'BSk')],
      [coldestC.ge(18), tropical(normals)],
    ],
    seasonal(normals),
  );
  return { kind: 'class', value, classes: CLASSES };
}
