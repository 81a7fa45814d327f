/** Chooses where to look, from a few thousand samples of the whole planet. Places fall on whole degrees. */
import { irregularityOf } from '../../format/irregularity.js';
import { evenDirections, RADIANS_PER_DEGREE } from '../../sphere/directions.js';
import type { LatLon } from '../place.js';
import type { GroundSource } from './ground-source.js';
import { sampleChannels } from './survey.js';
import { frameAt } from './views.js';

const SCOUT_COUNT = 4000;
const SCOUT_SPACING = Math.sqrt((4 * Math.PI) / SCOUT_COUNT);
/** For a body with no land to show. Off the equator, so that bands curve. */
const FALLBACK: LatLon = { latitudeDeg: 15, longitudeDeg: 0 };
/** How much the low ground of an irregular body counts. To face that is to see the body's whole length. */
const BROADSIDE = 1;

/** A mean albedo that a world with a sea has only when it is mostly ice. */
const FROZEN_BRIGHTNESS = 0.55;

export interface Landmark {
  x: number;
  y: number;
  z: number;
  /** From 0 to 1, as a share of the source's amplitude. */
  height: number;
  brightness: number;
  /** 1 for bare or living ground, and less for ice, which shows little. On a dry body, what stands out counts more. */
  interest: number;
}

/** Ice that fills a basin away from the poles: the least share of a dry body that counts as a sheet, and its interest. */
const SHEET = { share: 0.012, interest: 4 };

/** Such a sheet is the one sight of a body that has it, though other ice shows little. */
function favourIceSheet(land: Landmark[], meanBrightness: number): void {
  const sheet = land.filter(
    ({ y, height, brightness }) =>
      Math.abs(y) < 0.75 && height < -0.25 && brightness > Math.max(0.78, meanBrightness + 0.12),
  );
  if (sheet.length > SHEET.share * SCOUT_COUNT) for (const mark of sheet) mark.interest = SHEET.interest;
}

/** The samples that fell on land, or on the open sea of a frozen world. */
export function scoutLand(source: GroundSource): Landmark[] {
  const directions = evenDirections(SCOUT_COUNT);
  const { albedo, surface: height, biomes, liquid } = sampleChannels(source, directions, SCOUT_SPACING / 4);
  const water = biomes?.water;
  // What is seen of a sea is level, so ground under the datum means a dry body, all of it land.
  const isDry = !water && height?.some((value) => value < 0);
  const meanBrightness = (albedo?.[1].reduce((sum, value) => sum + value) ?? 0) / SCOUT_COUNT;
  const irregularity = irregularityOf(source.amplitude);
  // On a world that is mostly ice, open sea is as much a sight as land.
  const isFrozen = !isDry && liquid !== undefined && meanBrightness > FROZEN_BRIGHTNESS;
  const land: Landmark[] = [];
  for (let i = 0; i < SCOUT_COUNT; i++) {
    const isOpenSea = isFrozen && liquid[i] >= 0.5;
    if (!isDry && !isOpenSea && !(height ? height[i] > 0 : water && water[i] < 0.5)) continue;
    const brightness = albedo ? albedo[1][i] : 0;
    const isIce = albedo && Math.min(albedo[0][i], albedo[1][i], albedo[2][i]) > 0.7;
    const standsOut = isDry ? 0.1 + 3 * Math.abs(brightness - meanBrightness) : 1;
    const low = height && irregularity > 0 ? 1 - height[i] / source.amplitude : 0;
    land.push({
      x: directions[3 * i],
      y: directions[3 * i + 1],
      z: directions[3 * i + 2],
      height: height ? height[i] / source.amplitude : 0,
      brightness,
      interest: (isIce ? (isFrozen ? 0.01 : 0.2) : 1) * (standsOut + irregularity * BROADSIDE * low * low * low),
    });
  }
  if (isDry) favourIceSheet(land, meanBrightness);
  return land;
}

function best(places: LatLon[], score: (place: LatLon) => number): LatLon {
  let leader = { place: FALLBACK, score: 0 };
  for (const place of places) {
    const scored = score(place);
    if (scored > leader.score) leader = { place, score: scored };
  }
  return leader.place;
}

/** The side with most land toward the middle of the disc, from no higher a latitude than keeps north plainly up. */
export function bestSide(land: Landmark[]): LatLon {
  const places: LatLon[] = [];
  for (let latitudeDeg = -30; latitudeDeg <= 30; latitudeDeg += 15) {
    for (let longitudeDeg = -180; longitudeDeg < 180; longitudeDeg += 10) places.push({ latitudeDeg, longitudeDeg });
  }
  return best(places, (place) => {
    const [x, y, z] = frameAt(place).up;
    let shown = 0;
    for (const mark of land) {
      const facing = Math.max(0, mark.x * x + mark.y * y + mark.z * z);
      shown += mark.interest * facing * facing;
    }
    return shown;
  });
}

/** The piece of land, `span` radians across, with most relief and change of colour, and by preference some coast. */
export function bestCrop(land: Landmark[], span: number): LatLon {
  const reach = Math.max(span / 2, 1.5 * SCOUT_SPACING);
  const nearness = Math.cos(reach);
  const samplesInReach = (SCOUT_COUNT * (1 - nearness)) / 2;
  const places = land.map(({ x, y, z }) => ({
    latitudeDeg: Math.round(Math.asin(y) / RADIANS_PER_DEGREE),
    longitudeDeg: Math.round(Math.atan2(x, z) / RADIANS_PER_DEGREE),
  }));
  return best(places, (place) => {
    const [x, y, z] = frameAt(place).up;
    const near = land.filter((mark) => mark.x * x + mark.y * y + mark.z * z > nearness);
    const mean = (of: (mark: Landmark) => number): number => near.reduce((sum, m) => sum + of(m), 0) / near.length;
    const spread = (of: (mark: Landmark) => number): number => {
      const centre = mean(of);
      return mean((mark) => Math.abs(of(mark) - centre));
    };
    const landShare = Math.min(1, near.length / samplesInReach);
    const framing = landShare * landShare * (1.2 - landShare);
    const variety = 0.01 + spread((mark) => mark.height) + 0.3 * spread((mark) => mark.brightness);
    return framing * variety * mean((mark) => mark.interest * mark.interest);
  });
}
