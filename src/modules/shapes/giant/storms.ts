/**
 * Oval storms that ride their bands. Each band is cut into sectors that hold at most one oval, whole, so a sample
 * looks up one storm however many there are. The great storm is broader than its band, and no oval shares its path.
 */

import { lookUp, table } from '../../../graph/control.js';
import { bell, cosTurns, sinTurns, smoothstep } from '../../../graph/functions.js';
import { type Float, float, select } from '../../../graph/scalar.js';
import { type Vec3, vec3 } from '../../../graph/vector.js';
import type { Place } from '../../../noise/place.js';
import type { Random } from '../../../noise/random.js';
import type { Band } from './bands.js';
import { type Jets, Turn, turnsAt } from './jets.js';
import type { Giant } from './keys.js';

/** How far a storm stirs the cloud, in its own radii. */
const REACH = 2.2;
const MAX_SECTORS = 24;
/** The speed of a storm's rim, as a share of `windSpeedMps`. */
export const RIM_WIND = 0.6;
/** Turns by which a storm has wound the cloud at its centre. */
const WINDING = 0.12;
/** How nearly a storm parts the bands, which then pass to either side of it. */
const PARTING = 0.85;

/** `tone` runs from -1 for the darkest oval to 1 for the whitest. `length` and `height` are half-axes in radians. */
const KEYS = ['turns', 'sine', 'cosine', 'length', 'height', 'spin', 'tone'] as const;
type Oval<Value> = Record<(typeof KEYS)[number], Value>;
/** Fills an empty sector: it sits on the far side of the planet. */
const NO_OVAL = { sine: 0, cosine: 0, turns: 0, length: 1, height: 1, spin: 0, tone: 0 };

export interface Storm {
  /** Distance from the centre of the nearest storm, where 1 is its rim. */
  radius: Float;
  /** 1 where that is the great storm. */
  isGreat: Float;
  tone: Float;
  /** Back to where the cloud was before the storm pushed it aside and wound it up. */
  shift: Vec3;
  /** The sample in the storm's own turning frame, in radians. Noise read there is mottled at the eye and drawn into arcs at the rim. */
  inside: Vec3;
  /** Of its turning core, in metres a second. */
  swirl: Vec3;
  turnsPerSecond: Float;
  /** The churned cloud west of the great storm, and the place for bright cloud along its poleward side. */
  wake: Float;
  companion: Float;
}

/** The inverse of `sectorOf`, in turns. */
function sectorEdge(share: number): number {
  const along = 4 * share - 2;
  const cosine = 1 - Math.abs(along);
  return Math.atan2(Math.sign(along) * (1 - Math.abs(cosine)), cosine) / (2 * Math.PI);
}

function sectorOf({ x, z }: Vec3, count: Float): Float {
  const along = z.div(x.abs().add(z.abs()).max(1e-9)).oneMinus();
  return select(x.lt(0), along.neg(), along).add(2).mul(count.div(4)).floor().min(count.sub(1));
}

const sectorsIn = ({ middle }: Band): number => Math.max(7, Math.round(MAX_SECTORS * Math.cos(middle)));

function scatterOvals(
  giant: Giant,
  bands: Band[],
  isClear: (latitude: number, reach: number) => boolean,
  random: Random,
): Oval<number>[] {
  // Some bands hold strings of ovals and others few. The tropics hold fewest.
  const appeal = bands.map(({ rank }) => (rank === 0 ? 0 : random.between(0.2, 1) * Math.min(1, Math.abs(rank) / 4)));
  const room = bands.reduce((total, band, index) => total + appeal[index] * sectorsIn(band), 0);
  return bands.flatMap((band, index) => {
    const [sectors, width] = [sectorsIn(band), band.north - band.south];
    const isCap = index === 0 || index === bands.length - 1;
    const darkShare = random.next() < 0.3 + 0.8 * giant.softness ? 0.8 : 0.2;
    return Array.from({ length: MAX_SECTORS }, (_, sector) => {
      if (sector >= sectors || random.next() >= (giant.storms * appeal[index] * (isCap ? 3 : 1)) / room) return NO_OVAL;
      const [west, east] = [sectorEdge(sector / sectors), sectorEdge((sector + 1) / sectors)];
      const tone = (random.next() < darkShare ? -1 : 1) * random.between(0.35, 1);
      const aspect = 1 + random.between(0.3, tone < 0 ? 1.6 : 0.7) * Math.cos(band.middle);
      const size = random.between(0.3, tone < 0 ? 0.7 : 0.95);
      const latitude = band.middle + random.between(-0.4, 0.4) * (1 - size) * width;
      const span = Math.sin(Math.PI * (east - west)) * Math.cos(latitude);
      const height = (size * Math.min(width / 2, span / aspect, 0.075)) / REACH;
      if (!isClear(latitude, height * REACH)) return NO_OVAL;
      const slack = 1 - (height * aspect * REACH) / span;
      return {
        turns: (west + east + random.between(-0.8, 0.8) * slack * (east - west)) / 2,
        sine: Math.sin(latitude),
        cosine: Math.cos(latitude),
        length: height * aspect,
        height,
        spin: -Math.sign(latitude * tone),
        tone,
      };
    });
  });
}

/** A direction in a storm's axes and radii. Points on the far side are put out of its reach. */
function locate(direction: Vec3, { turns, sine, cosine, length, height }: Oval<Float>) {
  const turn = new Turn(turns);
  const { x, y, z } = turn.west(direction);
  const isNear = y.mul(sine).add(z.mul(cosine)).gt(0.1);
  return { turn, a: select(isNear, x.div(length), 100), b: y.mul(cosine).sub(z.mul(sine)).div(height) };
}

export function findStorm(
  { direction, time }: Place,
  giant: Giant,
  radiusKm: number,
  bands: Band[],
  jets: Jets,
  random: Random,
): Storm {
  const side = random.next() < 0.7 ? -1 : 1;
  const home = bands.reduce(
    (a, b) => (Math.abs(b.middle - 0.38 * side) < Math.abs(a.middle - 0.38 * side) && b.isZone ? b : a),
    bands[side < 0 ? 0 : bands.length - 1],
  );
  const latitude = side * Math.min(0.6, Math.abs(home.middle) - (home.north - home.south) / 4);
  const length = (giant.greatStormDeg * random.between(0.85, 1.15) * Math.PI) / 360;
  const height = length / random.between(1.45, 1.8);
  const great: Oval<Float> = {
    // It starts within sight of longitude 0, which previews face.
    turns: turnsAt(time, float(home.turnsPerSecond), float(random.between(-0.04, 0.09))),
    sine: float(Math.sin(latitude)),
    cosine: float(length ? Math.cos(latitude) : 0),
    length: float(length || 1e-6),
    height: float(height || 1e-6),
    spin: float(-side),
    tone: float(1),
  };
  const fromGreat = locate(direction, great);
  const isGreat = fromGreat.a
    .squared()
    .add(fromGreat.b.squared())
    .lt(length ? REACH * REACH : 0);

  const isClear = (at: number, reach: number): boolean =>
    !length || Math.abs(at - latitude) > reach + 1.1 * height * REACH;
  const ovals = table(
    Float32Array.from(
      scatterOvals(giant, bands, isClear, random.fork('ovals')).flatMap((oval) => KEYS.map((key) => oval[key])),
    ),
  );
  const sector = sectorOf(jets.own.turn.west(direction), lookUp(table(Float32Array.from(bands, sectorsIn)), jets.band));
  const row = jets.band.mul(MAX_SECTORS).add(sector.toInt()).mul(KEYS.length);
  const entries = KEYS.map((key, offset) => {
    const lesser = lookUp(ovals, row, offset);
    return [key, select(isGreat, great[key], key === 'turns' ? lesser.add(jets.own.turn.turns) : lesser)];
  });
  const storm: Oval<Float> = Object.fromEntries(entries);

  const { turn, a, b } = locate(direction, storm);
  const radius = a.squared().add(b.squared()).sqrt();
  const onSphere = (along: Float, up: Float): Vec3 => {
    const north = up.mul(storm.height);
    return turn.east(vec3(along.mul(storm.length), north.mul(storm.cosine), north.mul(storm.sine).neg()));
  };
  const wind = (turns: Float): [Float, Float] => {
    const [cos, sin] = [cosTurns(turns), sinTurns(turns)];
    return [a.mul(cos).add(b.mul(sin)), b.mul(cos).sub(a.mul(sin))];
  };
  const grip = bell(radius.div(REACH));
  const [woundA, woundB] = wind(grip.squared().mul(grip).mul(storm.spin).mul(WINDING));
  const pushed = smoothstep(REACH, 0.45, radius).mul(-PARTING).add(1);
  const rate = storm.spin.mul((RIM_WIND * giant.windSpeedMps) / (2000 * Math.PI * radiusKm)).div(storm.length);
  const [coreA, coreB] = wind(time.mul(rate).fract().add(radius.mul(storm.spin).mul(-0.22)));
  const isStirred = select(radius.lt(REACH), 1, 0);
  const [behind, equatorward] = [fromGreat.a.neg(), fromGreat.b.mul(-side)];
  return {
    radius,
    isGreat: select(isGreat, 1, 0),
    tone: storm.tone,
    shift: onSphere(woundA.sub(a), woundB.mul(pushed).sub(b)).scale(isStirred),
    inside: vec3(
      coreA.mul(storm.height),
      coreB.mul(storm.height),
      radius.squared().mul(storm.height).mul(2.2).add(storm.sine),
    ),
    swirl: onSphere(b.neg(), a).scale(rate.mul(2000 * Math.PI * radiusKm).mul(isStirred)),
    turnsPerSecond: select(isGreat, home.turnsPerSecond, jets.own.turnsPerSecond),
    wake: smoothstep(0.4, 1.6, behind)
      .mul(smoothstep(Math.min(7, 0.95 / length), Math.min(4, 0.5 / length), behind))
      .mul(
        bell(
          equatorward
            .sub(behind.mul(0.12).add(0.75))
            .sub(behind.squared().mul((Math.abs(Math.tan(latitude)) * length * length) / (-2 * height || 1)))
            .div(1.4),
        ),
      ),
    companion: bell(fromGreat.a.div(1.7)).mul(
      bell(equatorward.add(1.15).sub(fromGreat.a.squared().mul(0.25)).div(0.55)),
    ),
  };
}
