/** From a painted map to 1 on land and -1 at sea, whatever shades stand for white and black in it. */
import { InputError } from '../../preset/input-error.js';
import { type Image, readRows } from './image.js';
import { MAX_MASK_WIDTH } from './limits.js';
import { evenOutPoles, type Raster, Shrinker } from './raster.js';

/** Of the way from black to white. Shades that are closer are paper grain or JPEG noise. */
const LEAST_CONTRAST = 0.12;

/** From 1 at black to 2 at white: all on one side of 0, so that shrinking takes plain means. */
async function readShades(image: Image, backdrop: number, signal?: AbortSignal): Promise<Raster> {
  const shrinker = new Shrinker(image, MAX_MASK_WIDTH);
  const take = (row: Float32Array, opacity: Float32Array): void => {
    for (let column = 0; column < row.length; column++) {
      const paint = Math.max(0, Math.min(1, row[column] / image.white || 0));
      row[column] = 1 + backdrop + (paint - backdrop) * opacity[column];
    }
    shrinker.add(row);
  };
  await readRows(image, take, signal);
  return shrinker.raster;
}

/** The mean dark and light shades, split halfway between them (Ridler and Calvard 1978). */
function findPaints({ values }: Raster): { dark: number; light: number } | undefined {
  let [dark, light] = [2, 1];
  for (let at = 0; at < values.length; at++) {
    dark = Math.min(dark, values[at]);
    light = Math.max(light, values[at]);
  }
  for (let round = 0; round < 4 && light - dark >= LEAST_CONTRAST; round++) {
    const split = (dark + light) / 2;
    let [darkSum, lightSum, lightCount] = [0, 0, 0];
    for (let at = 0; at < values.length; at++) {
      if (values[at] > split) {
        lightSum += values[at];
        lightCount++;
      } else darkSum += values[at];
    }
    [dark, light] = [darkSum / (values.length - lightCount), lightSum / lightCount];
  }
  return light - dark >= LEAST_CONTRAST ? { dark, light } : undefined;
}

/** What is transparent is sea, unless all the paint is dark: then the sea is what was painted. */
export async function readMask(image: Image, signal?: AbortSignal): Promise<Raster> {
  for (const backdrop of image.header.hasAlpha ? [0, 1] : [0]) {
    const raster = await readShades(image, backdrop, signal);
    const paints = findPaints(raster);
    if (!paints) continue;
    const { dark, light } = paints;
    const { values } = raster;
    for (let at = 0; at < values.length; at++) {
      values[at] = Math.max(-1, Math.min(1, (2 * values[at] - dark - light) / (light - dark)));
    }
    evenOutPoles(raster);
    return raster;
  }
  throw new InputError(`${image.label} is all one colour, so it has no coast; paint land white and sea black`);
}
