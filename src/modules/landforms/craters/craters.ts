/** The two ages of cratering, between which lava may flood the ground, and the marks that they leave on it. */

import { float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { type Body, elevationPerRadius, SIGNED, signal } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { metreOf } from '../../patterns/close.js';
import { AGE, BUMPS } from '../../patterns/crust.js';
import { onFigure } from '../../patterns/figure.js';
import { windOf } from '../../patterns/wind.js';
import { continents } from '../../shapes/continents.js';
import { atmosphere } from '../../skies/atmosphere.js';
import { bandsOf } from '../detail.js';
import { dichotomy } from '../dichotomy.js';
import { dunes } from '../dunes.js';
import { dust } from '../mantle/dust.js';
import { FLOOD, plains } from '../plains.js';
import { volcanoes } from '../volcanoes.js';
import { type Pitting, pepper } from './bowls.js';
import { haloCraters } from './haloes.js';
import {
  canKeep,
  craterRelief,
  heightOf,
  IMPACTS,
  type Impacts,
  slopeOf,
  unscarred,
  whenStruck,
  writeImpacts,
} from './impacts.js';
import { CRATERS, type CraterSettings } from './keys.js';
import { crowding } from './lattices.js';
import { bombard, largestOf } from './population.js';
import { REACH } from './profile.js';
import { rayCraters } from './rays.js';
import { secondaries } from './secondaries.js';

/** The most that are young, as a share of all craters. */
const LATE = 0.3;
/** In crater radii: the room that an old crater takes, and where its worn ejecta ends. */
const [WORN_ROOM, WORN_REACH] = [1.45, 1.33];
/** A height map holds its own craters down to about this many pixels across. */
const IMPORTED_PIXELS = 3;
/** Where sand blows, it has filled most craters of less than this diameter. */
const DRIFTED = 2e-3;

/** How many young craters have secondaries, besides those with rays. */
const PARENTS = 40;
/** Smaller bowls are laid on the finished ground, so that they steer no other landform. */
const SMALLEST = 3e-5;
/** Those end at this many metres across. Where sand blows, this share of them is still unfilled. */
const [SMALLEST_METRES, UNFILLED] = [1.6, 0.3];

/** The share of a sample under bright rays. */
const RAYS = signal(() => float(0));

const largestOn = ({ importedPixel = Infinity }: Body, { largest }: CraterSettings): number =>
  Math.min(largest, IMPORTED_PIXELS * importedPixel);

/** The age that parts the old from the young. Where there are plains it is theirs, so that no shore cuts a young crater. */
const parting = (body: Body): number => body.settings(plains)?.age ?? LATE;

/** Drifting continents are young, and keep only this share of their craters. */
const keptShare = (body: Body): number => (body.settings(continents) ? 0.3 : 1);

const dustyWind = (body: Body): Vec3 | undefined =>
  body.settings(atmosphere) && body.settings(dust) ? windOf(body) : undefined;

function scar(body: Body, before: Impacts, after: Impacts): void {
  // Floors are laid level over the crust's small relief, and young walls and ejecta hide most of it.
  const renewed = after.age.div(before.age.max(1e-6)).oneMinus().mul(0.62);
  const buried = body.read(BUMPS).mul(after.floor.sub(before.floor).max(renewed).saturate().mul(0.85));
  writeImpacts(body, after);
  body.write(BUMPS, body.read(BUMPS).sub(buried));
  body.raise(heightOf(after).sub(heightOf(before)).mul(elevationPerRadius(body)).sub(buried));
}

export const oldCraters = defineLandform({
  ...CRATERS,
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const before = unscarred(body.read(AGE));
    const population = {
      from: parting(body),
      to: 1,
      share: keptShare(body),
      step: 1.45,
      largest: largestOn(body, settings),
      smallest: 1.1 * settings.transition,
      room: WORN_ROOM,
      reach: WORN_REACH,
      bands: bandsOf(body),
      wind: dustyWind(body),
    };
    const struck = bombard(body.at, body.random.fork('old craters'), before, population, settings);
    // Only lowlands and lava leave enough young ground to repay the test.
    const isPartlyYoung = body.settings(dichotomy) || body.settings(volcanoes);
    scar(body, before, isPartlyYoung ? whenStruck(canKeep(before.age, population.from), struck, before) : struck);
  },
});

export const youngCraters = defineLandform({
  ...CRATERS,
  phase: 'landforms',
  isDetail: true,
  build(body, settings) {
    const { at, random, importedPixel } = body;
    const old = body.read(IMPACTS);
    // Lava buries old bowls by its depth. Its age would cut them off at the shore.
    const flood = body.read(FLOOD);
    const before = { ...old, age: flood?.crustAge ?? body.read(AGE) };
    const rayed = rayCraters(body, before, settings);
    const largest = largestOn(body, settings);
    const population = {
      from: 0,
      to: parting(body),
      share: Math.min(1, (1.5 * parting(body)) / LATE) * keptShare(body),
      step: 2,
      largest: 0.6 * largest,
      smallest: 1.1 * settings.transition,
      room: REACH,
      reach: REACH,
      bands: bandsOf(body),
      wind: dustyWind(body),
    };
    const large = bombard(at, random.fork('young craters'), rayed.impacts, population, settings);

    const unfilled = (diameter: number): number => (body.settings(dunes) ? Math.min(1, 0.04 + diameter / DRIFTED) : 1);
    const bowls = {
      largest: Math.min(largest, settings.transition),
      smallest: Math.max(SMALLEST, settings.smallest),
      chance: (diameter: number) => keptShare(body) * unfilled(diameter) * crowding(diameter, settings),
      groundAge: large.age.min(old.age),
      flood,
      metre: metreOf(body),
    };
    const small = pepper(onFigure(body), random.fork('bowls'), bowls, settings);
    const parents = largestOf(random.fork('young craters'), population, settings).slice(0, PARENTS);
    const thrown = settings.smallest > 0 ? 0 : secondaries(at, [...rayed.parents, ...parents], large.age, settings);
    const haloes =
      importedPixel || body.settings(continents) ? undefined : haloCraters(body, settings, population.wind);
    const slope = slopeOf(large).add(small.slope);
    const impacts = {
      ...large,
      rims: large.rims
        .add(small.height)
        .add(haloes?.height ?? 0)
        .add(thrown),
      walls: large.walls.add(small.walls).min(1),
      blocks: large.blocks.add(small.blocks).min(1),
      fresh: large.fresh.add(small.fresh).add(haloes?.fresh ?? 0),
      slopeX: slope.x,
      slopeY: slope.y,
      slopeZ: slope.z,
    };

    scar(body, before, impacts);
    body.cause('craters', craterRelief(body), SIGNED);
    body.cause('craterFloors', impacts.floor);
    body.cause('surfaceAge', impacts.age.min(body.read(AGE)));
    body.cause('freshRock', impacts.fresh.saturate());
    body.cause('rays', body.write(RAYS, rayed.rays));
    body.deposit({ share: body.cause('ejecta', impacts.ejecta), unit: 'ejecta' });
  },
});

/** The bowls that `youngCraters` leaves out. They are all younger than any lava. */
export function smallCraters(body: Body, settings: CraterSettings): Pitting {
  const metre = metreOf(body);
  const share = keptShare(body) * (body.settings(dunes) ? UNFILLED : 1);
  const bowls = {
    largest: Math.min(SMALLEST, settings.largest),
    smallest: Math.max(SMALLEST_METRES * metre, settings.smallest),
    chance: (diameter: number) => share * Math.min(1, crowding(Math.max(diameter, SMALLEST), settings)),
    groundAge: float(1),
    metre,
  };
  return pepper(onFigure(body), body.random.fork('small bowls'), bowls, settings);
}

/** Fresh rock is partly the ground's own, so it is dimmer on dark plains, and short of white on ice. */
export const freshAlbedo =
  ({ freshColor }: CraterSettings) =>
  (under: Vec3): Vec3 =>
    under.mul(under.scale(-0.85).add([1.85, 1.85, 1.85])).mix(rgb(freshColor), 0.35);

/** The colours of craters, which show through whatever the wind has spread. */
export const craterMarks = defineLandform({
  ...CRATERS,
  phase: 'laterLandforms',
  build(body, settings) {
    const { fresh } = body.read(IMPACTS);
    const { brightness } = settings;
    const albedo = freshAlbedo(settings);
    const stained = fresh.neg().saturate().mul(Math.sqrt(brightness));
    body.deposit({ share: stained, albedo: (under) => under.mul([0.44, 0.45, 0.48]) });
    body.deposit({ share: fresh.saturate().mul(brightness), albedo });
    body.deposit({ share: body.read(RAYS).mul(Math.sqrt(brightness)), albedo, unit: 'rays' });
  },
});
