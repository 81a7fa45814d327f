/** Decides what each paint stands for: by its hue, by the other paints beside it, and by where it lies. */
import { angleOf, chromaOf, type Hue } from './hues.js';
import { DESERT, FOREST, ICE, IGNORED, LOWLAND, MOUNTAINS, PAPER, SEA } from './labels.js';
import { type SurveyedPaint, shareOf } from './page.js';

/** What a hue means unless the rest of the picture says otherwise. */
const LABEL_BY_HUE: Record<Hue, number> = {
  blue: SEA,
  navy: SEA,
  teal: SEA,
  pale: SEA,
  slate: SEA,
  green: LOWLAND,
  yellow: DESERT,
  tan: MOUNTAINS,
  brown: MOUNTAINS,
  grey: MOUNTAINS,
  white: ICE,
  clear: PAPER,
  maroon: IGNORED,
  black: IGNORED,
  other: IGNORED,
};

/** A paint whose `breadth` is less was put on with a pen, for lines and letters. */
export const PEN = 22;
/** The least difference in lightness that tells two paints of a kind apart. */
const DARKER = 0.06;

const lightness = ({ color }: SurveyedPaint): number => color[0];
const largest = (paints: SurveyedPaint[]): SurveyedPaint | undefined =>
  [...paints].sort((a, b) => b.share - a.share)[0];

class Reading {
  readonly labels: Map<SurveyedPaint, number>;

  constructor(readonly paints: SurveyedPaint[]) {
    this.labels = new Map(paints.map((paint) => [paint, LABEL_BY_HUE[paint.hue]]));
  }

  /** The paints that have a meaning so far, and cover even areas. */
  solid(label: number): SurveyedPaint[] {
    return this.paints.filter((paint) => !paint.isStray && this.labels.get(paint) === label);
  }

  /** The share of a paint's edge that lies along water. */
  shoreShare({ meetings }: SurveyedPaint): number {
    const isWater = (other: SurveyedPaint): boolean => [SEA, PAPER].includes(this.labels.get(other) ?? IGNORED);
    const wet = meetings.reduce((sum, count, other) => sum + (isWater(this.paints[other]) ? count : 0), 0);
    return wet / (meetings.reduce((sum, count) => sum + count) || 1);
  }

  /** Whether a paint runs between water and land. */
  isCoastal(paint: SurveyedPaint): boolean {
    return Math.abs(this.shoreShare(paint) - 0.5) < 0.22 && paint.partingShare > 0.4;
  }
}

/** The largest of the bluish paints is the sea. Any other that is not plainly blue is water only as a shelf. */
function readBlues(reading: Reading): void {
  const { labels } = reading;
  const blues = reading.solid(SEA);
  const isIceCap = ({ hue, polarShare }: SurveyedPaint): boolean => hue === 'pale' && polarShare > 0.7;
  const hasGreen = reading.solid(LOWLAND).length > 0;
  const isMint = ({ hue, color }: SurveyedPaint): boolean => hue === 'teal' && angleOf(color) < 178;
  const sea = largest(blues.filter((paint) => !isIceCap(paint) && (hasGreen || !isMint(paint)))) ?? largest(blues);
  for (const paint of blues) {
    const { hue, color, breadth } = paint;
    if (paint === sea || (hue === sea?.hue && hue !== 'slate' && !isIceCap(paint) && !isMint(paint))) continue;
    const isShelf = reading.isCoastal(paint) && !isIceCap(paint);
    const isFaint = chromaOf(color) < 0.04;
    if (hue === 'navy') labels.set(paint, breadth < PEN ? IGNORED : SEA);
    if (hue === 'pale' && !isShelf && (isFaint || isIceCap(paint))) labels.set(paint, ICE);
    if (hue === 'slate' && !isShelf && reading.shoreShare(paint) < 0.5) labels.set(paint, MOUNTAINS);
    if (isMint(paint) && !(isShelf && hasGreen)) labels.set(paint, LOWLAND);
  }
  // A tinge of blue in the only rock or ice does not make it the sea.
  if (sea && sea.hue === 'slate' && sea.sideShare < 0.1 && reading.shoreShare(sea) < 0.5) labels.set(sea, MOUNTAINS);
}

/** Plain paper all round the land is the sea that nobody painted. */
function readPaper(reading: Reading): void {
  const { paints, labels } = reading;
  const isPlain = ({ hue, color }: SurveyedPaint): boolean =>
    ['white', 'grey'].includes(hue) ||
    (hue === 'black' && color[0] < 0.22) ||
    (['yellow', 'tan'].includes(hue) && chromaOf(color) < 0.078);
  const papers = paints.filter((paint) => isPlain(paint) && paint.sideShare > 0.1);
  const sideShare = papers.reduce((sum, paint) => sum + paint.sideShare, 0);
  const water = [...reading.solid(SEA), ...reading.solid(PAPER)];
  const isAllRound = sideShare > 0.68 && papers.every(({ hue }) => hue === 'white');
  const isOnlySea = sideShare > 0.4 && shareOf(water) < 0.15 * shareOf(papers);
  if (!isAllRound && !isOnlySea) return;
  for (const paint of paints) {
    const isLikePaper = papers.some(({ hue }) => hue === paint.hue) && (paint.isStray || paint.hue === 'white');
    if (papers.includes(paint) || (isLikePaper && paint.hue !== 'black')) labels.set(paint, PAPER);
  }
}

/** A paint that only follows the coast is an outline or a beach, whatever its colour. A green between two others is a blend. */
function readOutlines(reading: Reading): SurveyedPaint[] {
  const land = [LOWLAND, MOUNTAINS, DESERT, ICE].flatMap((label) => reading.solid(label));
  const isBetween = (paint: SurveyedPaint): boolean =>
    reading.isCoastal(paint) || (paint.hue === 'green' && paint.partingShare > 0.6);
  const outlines = land.filter((paint) => paint.breadth < PEN && isBetween(paint) && paint !== largest(land));
  for (const paint of outlines) reading.labels.set(paint, paint.hue === 'yellow' ? LOWLAND : IGNORED);
  return outlines;
}

/** Tan is rock beside a yellow desert, and sand beside darker rock. Dark red is rock only where no brown or grey is. */
function readRocks(reading: Reading): void {
  const { paints, labels } = reading;
  for (const paint of reading.solid(MOUNTAINS)) {
    if (paint.hue === 'grey' && lightness(paint) > 0.78 && paint.polarShare > 0.8) labels.set(paint, ICE);
  }
  if (reading.solid(MOUNTAINS).every(({ hue }) => hue === 'tan')) {
    for (const paint of paints) if (paint.hue === 'maroon' && paint.breadth > PEN) labels.set(paint, MOUNTAINS);
  }
  const rocks = reading.solid(MOUNTAINS);
  const land = shareOf([LOWLAND, MOUNTAINS, DESERT].flatMap((label) => reading.solid(label)));
  const sands = reading.solid(DESERT);
  for (const tan of rocks.filter(({ hue }) => hue === 'tan')) {
    const below = Math.max(0, ...rocks.map((rock) => lightness(tan) - lightness(rock)));
    const above = Math.min(...sands.map((sand) => lightness(sand) - lightness(tan)));
    const isSand = sands.length > 0 ? below > DARKER && above < DARKER : below > DARKER;
    if (isSand || tan.share > 0.6 * land) labels.set(tan, DESERT);
  }
}

/** Of two greens the darker is forest. Of more, any that is darker than the commonest. */
function readGreens(reading: Reading, outlines: SurveyedPaint[]): void {
  const ground = largest([...reading.solid(LOWLAND), ...reading.solid(DESERT)]);
  // A greenish yellow that covers more than any green is the map's lowland.
  if (ground && angleOf(ground.color) > 105 && lightness(ground) < 0.86) reading.labels.set(ground, LOWLAND);
  const greens = reading.solid(LOWLAND).filter((paint) => !outlines.includes(paint));
  const main = largest(greens);
  if (!main) return;
  const isBroad = ({ share, breadth }: SurveyedPaint): boolean => share > 0.1 * main.share && breadth > PEN;
  const darker = greens.filter((paint) => lightness(paint) < lightness(main) - DARKER);
  const lighter = greens.filter((paint) => lightness(paint) > lightness(main) + DARKER);
  const forests =
    darker.some(({ share }) => share > 0.01 * main.share) || !lighter.some(isBroad)
      ? darker
      : greens.filter((paint) => !lighter.includes(paint));
  for (const paint of forests) reading.labels.set(paint, FOREST);
}

/** The label of each paint. */
export function readMeanings(paints: SurveyedPaint[]): number[] {
  const reading = new Reading(paints);
  readBlues(reading);
  readPaper(reading);
  const outlines = readOutlines(reading);
  readRocks(reading);
  readGreens(reading, outlines);
  return [...reading.labels.values()];
}
