/** Works out from the paints in a mask which of them mean land: by brightness, by blue, or by what is left clear. */
import { brightness, type Image, percent, type Row } from './image.js';

/** Of the way from black to white. Shades that are closer are paper grain or JPEG noise. */
export const LEAST_CONTRAST = 0.12;
/** Likewise: channels that differ by more make a colour, and a paint whose channels are all lower is black. */
const [LEAST_TINT, BLACKEST] = [0.15, 0.06];
/** The most pixels of a row that are counted. */
const PROBES_IN_ROW = 1024;

/** Channels run from 0 to 1. It takes in navy, cyan and an atlas's pale wash, but not violet or the white of ice. */
const isBlue = (red: number, green: number, blue: number): boolean =>
  blue - red > 0.05 && blue > green - 0.04 && green > red - 0.05;
const isBlack = (red: number, green: number, blue: number): boolean => Math.max(red, green, blue) < BLACKEST;

/** How to read a mask. */
export interface MaskKey {
  /** The sample that stands for white. */
  white: number;
  /** From 0 for the sea's paint to 1 for the land's. */
  shade(red: number, green: number, blue: number): number;
  /** The shades to try for what is transparent, in turn. */
  backdrops: number[];
  /** What the user should know of this reading. */
  caveat?: string;
}

/** Right for most masks, which therefore need only the pass that counts their paints. */
export const plainKey = ({ white }: Image): MaskKey => ({ white, shade: brightness, backdrops: [0] });

/** The paints of a mask, counted as its rows arrive. */
export class PaintCounts {
  /** All but the first count only what is painted, and may overlap. */
  private readonly counts = { clear: 0, blue: 0, black: 0, coloured: 0, dark: 0 };
  private probes = 0;
  /** The samples that occur, until there are three. */
  private readonly levels = new Set<number>();

  constructor(private readonly image: Image) {}

  add({ channels, opacity }: Row): void {
    const { counts, levels } = this;
    const { width, white } = this.image;
    const [reds, greens = reds, blues = reds] = channels;
    for (let column = 0, step = Math.ceil(width / PROBES_IN_ROW); column < width; column += step) {
      const red = reds[column] / white;
      const green = greens[column] / white;
      const blue = blues[column] / white;
      this.probes++;
      if (opacity[column] < 0.1 || Number.isNaN(red)) {
        counts.clear++;
        continue;
      }
      if (isBlue(red, green, blue)) counts.blue++;
      else if (isBlack(red, green, blue)) counts.black++;
      if (Math.max(red, green, blue) - Math.min(red, green, blue) > LEAST_TINT) counts.coloured++;
      if (brightness(red, green, blue) < 0.5) counts.dark++;
    }
    // Once a sample is light, the levels no longer matter.
    for (let column = 0; column < width && levels.size < 3 && this.top < LEAST_CONTRAST * white; column++) {
      while (column < width - 1 && reds[column] === reds[column + 1]) column++;
      if (!Number.isNaN(reds[column])) levels.add(reds[column]);
    }
  }

  private get top(): number {
    return Math.max(0, ...this.levels);
  }

  /** Programs write a mask as 0 and 1, or as 1 and no data, whatever the depth of the file. This is that 1. */
  get onValue(): number | undefined {
    const { levels, top, counts, image } = this;
    const isAlone = levels.size === 1 && image.measure !== undefined;
    const isOnOrOff = isAlone || (levels.size === 2 && levels.has(0));
    return isOnOrOff && top > 0 && top < LEAST_CONTRAST * image.white && counts.coloured === 0 ? top : undefined;
  }

  share(paint: keyof PaintCounts['counts']): number {
    return this.counts[paint] / this.probes;
  }
}

export function findKey(image: Image, paints: PaintCounts, isInverted: boolean): MaskKey {
  const [clear, blue, black, coloured, dark] = (['clear', 'blue', 'black', 'coloured', 'dark'] as const).map((paint) =>
    paints.share(paint),
  );
  const white = paints.onValue ?? image.white;
  const plain = 'paint land white and sea black';
  const otherPaints = 1 - clear - blue - black;
  if (blue > 0.02 && otherPaints > Math.max(0.0002, black / 2) && blue > clear / 10) {
    const caveat = `is a colour picture, so blue is read as ${isInverted ? 'land' : 'sea'} and other colours are not; for an exact coast, ${plain}, or use --sketch to keep its mountains too`;
    return { white, shade: (red, green, blue) => Number(!isBlue(red, green, blue)), backdrops: [0], caveat };
  }
  // Where more is clear than dark, the clear is the sea. A little of it is only a margin.
  if (clear > dark && clear > 0.05 && blue + otherPaints > 1e-9 && white === image.white) {
    const caveat = `has black paint in ${percent(black)} of its pixels, which is read as the transparent ones are; make all land a lighter colour`;
    const shade = (red: number, green: number, blue: number): number => Number(!isBlack(red, green, blue));
    return { white, shade, backdrops: [0], ...(black > 0.1 * (1 - clear) && { caveat }) };
  }
  const caveat = `is a colour picture, and only its brightness is read; ${plain}, or the sea blue, or use --sketch for a painted map`;
  const backdrops = clear === 0 ? [0] : isInverted ? [1, 0] : [0, 1];
  return { white, shade: brightness, backdrops, ...(coloured > 0.002 && { caveat }) };
}
