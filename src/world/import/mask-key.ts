/** Works out from the paints in a mask which of them mean land: by brightness, by blue, or by what is left clear. */
import { brightness, type Image, percent, type Row } from './image.js';

/** Of the way from black to white. Shades that are closer are paper grain or JPEG noise. */
export const LEAST_CONTRAST = 0.12;
/** Likewise: channels that differ by more make a colour, and a paint whose channels are all lower is black. */
const [LEAST_TINT, BLACKEST] = [0.15, 0.06];
/** The most pixels of a row that are counted. */
const PROBES_IN_ROW = 2000;

/** Channels run from 0 to 1. It takes in navy, cyan and an atlas's pale wash, but not violet or the white of ice. */
const isBlue = (red: number, green: number, blue: number): boolean =>
  blue - red > 0.05 && blue > green - 0.04 && green > red - 0.05;
const isBlack = (red: number, green: number, blue: number): boolean => Math.max(red, green, blue) < BLACKEST;

/** Shares of the image. The last four count only what is painted, and may overlap. */
type Census = Record<'clear' | 'blue' | 'black' | 'coloured' | 'dark', number>;

/** How to read a mask. */
export interface MaskKey {
  /** The sample that stands for white. */
  white: number;
  /** From 0 for the sea's paint to 1 for the land's. */
  shade(red: number, green: number, blue: number): number;
  /** Whether that is the brightness, which may have any number of levels. */
  isBrightness: boolean;
  /** The shades to try for what is transparent, in turn. */
  backdrops: number[];
  /** What the user should know of this reading. */
  caveat?: string;
}

function count({ channels, opacity }: Row, white: number, step: number, census: Census): void {
  const [reds, greens = reds, blues = reds] = channels;
  for (let column = 0; column < reds.length; column += step) {
    const [red, green, blue] = [reds[column] / white, greens[column] / white, blues[column] / white];
    if (opacity[column] < 0.1 || Number.isNaN(red)) {
      census.clear++;
      continue;
    }
    if (isBlue(red, green, blue)) census.blue++;
    else if (isBlack(red, green, blue)) census.black++;
    if (Math.max(red, green, blue) - Math.min(red, green, blue) > LEAST_TINT) census.coloured++;
    if (brightness(red, green, blue) < 0.5) census.dark++;
  }
}

/** Adds a row's samples to `levels`, as long as there are fewer than three. */
function noteLevels(samples: Float32Array, levels: Set<number>): void {
  for (let column = 0; column < samples.length && levels.size < 3; column++) {
    if (samples[column] !== samples[column - 1] && !Number.isNaN(samples[column])) levels.add(samples[column]);
  }
}

async function takeCensus(image: Image): Promise<{ census: Census; white: number }> {
  const census = { clear: 0, blue: 0, black: 0, coloured: 0, dark: 0 };
  const levels = new Set<number>();
  const step = Math.ceil(image.width / PROBES_IN_ROW);
  for await (const row of image.rows()) {
    count(row, image.white, step, census);
    for (const channel of row.channels) noteLevels(channel, levels);
  }
  const probes = image.height * Math.ceil(image.width / step);
  for (const name of Object.keys(census) as (keyof Census)[]) census[name] /= probes;
  // Programs write a mask as 0 and 1, or as 0 and another class, whatever the depth of the file.
  const top = Math.max(...levels);
  const isFlags = top > 0 && (levels.size === 2 ? levels.has(0) : levels.size === 1 && Boolean(image.measure));
  if (!isFlags || top >= LEAST_CONTRAST * image.white) return { census, white: image.white };
  return { census: { ...census, black: levels.has(0) ? census.black : 0 }, white: top };
}

export async function findKey(image: Image, isInverted: boolean): Promise<MaskKey> {
  const { census, white } = await takeCensus(image);
  const { clear, blue, black, coloured, dark } = census;
  const plain = 'paint land white and sea black';
  const otherPaints = 1 - clear - blue - black;
  if (blue > 0.02 && otherPaints > Math.max(0.0002, black / 2) && blue > clear / 10) {
    const caveat = `is a colour picture, so blue is read as ${isInverted ? 'land' : 'sea'} and other colours are not; for an exact coast, ${plain}`;
    return { white, shade: (...paint) => Number(!isBlue(...paint)), isBrightness: false, backdrops: [0], caveat };
  }
  // Where more is clear than dark, the clear is the sea. A little of it is only a margin.
  if (clear > dark && clear > 0.05 && blue + otherPaints > 1e-9 && white === image.white) {
    const caveat = `has black paint in ${percent(black)} of its pixels, which is read as the transparent ones are; make all land a lighter colour`;
    const shade = (...paint: [number, number, number]): number => Number(!isBlack(...paint));
    return { white, shade, isBrightness: false, backdrops: [0], ...(black > 0.1 * (1 - clear) && { caveat }) };
  }
  const caveat = `is a colour picture, and only its brightness is read; ${plain}, or the sea blue`;
  const backdrops = clear === 0 ? [0] : isInverted ? [1, 0] : [0, 1];
  return { white, shade: brightness, isBrightness: true, backdrops, ...(coloured > 0.002 && { caveat }) };
}
