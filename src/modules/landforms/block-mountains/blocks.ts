/** Where blocks stand, and their plans. Lengths are in radii. */

import type { Random } from '../../../noise/random.js';
import type { Body } from '../../../recipe/body.js';
import { defineLayer, type SettingsOf } from '../../../recipe/layer.js';
import { color, fraction, number, whole } from '../../../recipe/values.js';
import type { Triple } from '../../../sphere/cube.js';
import { distanceBetween, headingAt, type Site, stepFrom } from '../../patterns/sites.js';
import { ICE_SHEET } from '../ice-sheet/keys.js';
import { inlandOf, type Outline, outlineOf } from '../ice-sheet/outline.js';
import { PATERAE } from '../paterae/keys.js';
import { placePits } from '../paterae/vents.js';

export const BLOCK_MOUNTAINS = defineLayer({
  name: 'blockMountains',
  description: 'Blocks of crust that stand out of the plains: mesas, tilted slabs and angular peaks.',
  keys: {
    count: whole(120, 0, 600, 'How many to place, if there is room.'),
    length: number(0.085, 0.005, 0.3, 'Length of a usual one, as a share of the radius.'),
    height: fraction(0.33, 'Elevation that a usual one adds. The highest add over twice that.'),
    tilt: fraction(0.5, 'From level mesas to steeply tilted slabs.'),
    shore: fraction(0.9, "The share that crowd an ice sheet's shore, if there is one. The rest stand alone."),
    color: color('#9c8c6c', 'Colour of their cliffs.'),
  },
});

export type BlockSettings = SettingsOf<typeof BLOCK_MOUNTAINS.keys>;

/** How far its apron of debris reaches, in half-lengths. */
const APRON = 2.1;
/** The least distance between two, over the sum of their half-lengths: on the plains, and on a shore. */
const [ALONE, CROWDED] = [1.8, 0.62];
/** The most that a block's height may be of its half-width. */
const TALLEST = 0.55;

export const FACES = ['face0', 'face1', 'face2', 'face3', 'face4'] as const;

/** Each face is its outward direction over its distance from the centre, so its foot is where a dot product is 1. */
export type Block = Site &
  Record<(typeof FACES)[number], Triple> & {
    /** Half its length and half its width. */
    long: number;
    short: number;
    /** In elevation. */
    height: number;
    /** The way that its top rises, as a share of its height for each radius. */
    tilt: Triple;
  };

const scaled = (vector: Triple, factor: number): Triple => vector.map((part) => part * factor) as Triple;

function blockAt(body: Body, centre: Triple, long: number, random: Random, settings: BlockSettings): Block {
  const strike = random.between(0, 7);
  const short = long * random.between(0.36, 0.8);
  const faces = FACES.map((name, index) => {
    const turn = ((index + random.between(-0.22, 0.22)) * 2 * Math.PI) / FACES.length;
    const [along, across] = [Math.cos(turn) / long, Math.sin(turn) / short];
    const nearness = Math.sqrt(along * along + across * across) * random.between(1.05, 1.3);
    return [name, scaled(headingAt(centre, strike + Math.atan2(across, along)), nearness)];
  });
  const lift = random.next();
  const height = settings.height * (0.5 + 0.5 * lift + 1.2 * lift * lift * lift * lift);
  const lean = Math.min(1, Math.max(0, 2 * settings.tilt + random.between(-1, 0.4)));
  return {
    centre,
    reach: APRON * long,
    long,
    short,
    height: Math.min(height, (TALLEST * short) / Math.max(body.terrainAmplitude, 1e-6)),
    tilt: scaled(headingAt(centre, strike + Math.PI / 2 + random.between(-0.5, 0.5)), (0.75 * lean) / short),
    ...(Object.fromEntries(faces) as Record<(typeof FACES)[number], Triple>),
  };
}

/** A place in the shallows. Most lie in a few ranges, on the side across from the frosted upland. */
function onShore(outline: Outline, ranges: number[], random: Random): Triple {
  const { centre, radius } = outline.lobes[0];
  const scatter = random.next() - random.next();
  const bearing = ranges[Math.floor(random.next() * ranges.length)] + scatter * (random.next() < 0.1 ? 3 : 0.4);
  const offshore = radius * (0.05 + 0.24 * (random.next() - random.next()));
  let away = 0;
  while (away < 3 * radius && inlandOf(outline, stepFrom(centre, bearing, away)) > offshore) away += radius / 40;
  return stepFrom(centre, bearing, away);
}

export function placeBlocks(body: Body, settings: BlockSettings): Block[] {
  const random = body.random.fork('blockMountains');
  const [sheet, paterae] = [body.settings(ICE_SHEET), body.settings(PATERAE)];
  const outline = sheet && outlineOf(body, sheet);
  const ranges = [-0.85, 0, 0.8].map((turn) => (outline?.farShore ?? 0) + turn + random.between(-0.2, 0.2));
  const pits = paterae ? placePits(body, paterae) : [];
  const blocks: Block[] = [];
  for (let tries = 0; blocks.length < settings.count && tries < 12 * settings.count; tries++) {
    const isAshore = outline && random.next() < settings.shore;
    const centre = isAshore ? onShore(outline, ranges, random) : random.direction();
    // The large go first, and the small fill the gaps.
    const long = 0.5 * settings.length * random.between(0.6, 1.4) * (1.45 - (0.9 * blocks.length) / settings.count);
    const room = isAshore ? CROWDED : ALONE;
    const isClear =
      (isAshore || !outline || inlandOf(outline, centre) < -long) &&
      blocks.every((other) => distanceBetween(other.centre, centre) > room * (other.long + long)) &&
      pits.every((pit) => distanceBetween(pit.centre, centre) > pit.radius + 0.9 * long);
    if (isClear) blocks.push(blockAt(body, centre, long, random, settings));
  }
  return blocks;
}
