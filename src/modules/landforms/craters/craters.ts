/** The two ages of cratering, between which lava may flood the ground, and the marks that they leave on it. */
import { type Float, float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { type Body, SIGNED } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { earlier } from '../../patterns/layout.js';
import { windOf } from '../../patterns/wind.js';
import type { Layer } from '../../preset.js';
import { deposit, type Relief, raise } from '../../terrain/landscape.js';
import { bandsOf } from '../detail.js';
import { pepper } from './bowls.js';
import { haloCraters } from './haloes.js';
import { canKeep, heightOf, type Impacts, slopeOf, unscarred, whenStruck } from './impacts.js';
import { bombard } from './population.js';
import { REACH } from './profile.js';
import { rayCraters } from './rays.js';

/** The most that are young, as a share of all craters. */
const LATE = 0.3;
/** Worn ejecta ends this many crater radii out. */
const WORN_REACH = 1.45;
/** A height map holds its own craters down to about this many pixels across. */
const KEPT_PIXELS = 3;
/** Where sand blows, it has filled most craters of less than this diameter. */
const DRIFTED = 2e-3;

const largestOn = ({ world }: Body, { largest }: Layer<'craters'>): number =>
  Math.min(largest, KEPT_PIXELS * (world.keptAbove ?? Infinity));

/** The age that parts the old from the young. Where there are plains it is theirs, so that no shore cuts a young crater. */
const parting = ({ preset }: Body): number => preset.plains?.age ?? LATE;

/** Drifting continents are young, and keep only this share of their craters. */
const keptShare = ({ preset }: Body): number => (preset.continents ? 0.3 : 1);

const inElevation = ({ preset }: Body): number => 1 / Math.max(preset.terrainAmplitude, 1e-4);

const dustyWind = (body: Body): Vec3 | undefined =>
  body.preset.atmosphere && body.preset.dust ? windOf(body) : undefined;

function scar(body: Body, relief: Relief, before: Impacts, impacts: Impacts): Relief {
  // Floors are laid level over the crust's small relief.
  const buried = relief.bumps?.mul(impacts.floor.sub(before.floor).max(0).mul(0.85)) ?? float(0);
  let change: Float = heightOf(impacts).sub(heightOf(before)).mul(inElevation(body)).sub(buried);
  if (relief.kept && body.preset.ocean) {
    // A height map's coasts stay where they are.
    const most = relief.elevation.abs().mul(0.5);
    change = change.clamp(most.neg(), most);
  }
  const gradient = relief.gradient.add(slopeOf(impacts).sub(slopeOf(before)).scale(inElevation(body)));
  return { ...raise(relief, change), bumps: relief.bumps?.sub(buried), gradient, impacts };
}

export function oldCraters(body: Body, relief: Relief, settings: Layer<'craters'>): Relief {
  const before = unscarred(relief.age);
  const population = {
    from: parting(body),
    to: 1,
    share: keptShare(body),
    step: 1.45,
    largest: largestOn(body, settings),
    smallest: 1.1 * settings.transition,
    reach: WORN_REACH,
    bands: bandsOf(body),
    wind: dustyWind(body),
  };
  const struck = bombard(body.at, body.random.fork('old craters'), before, population, settings);
  // Only lowlands and lava leave enough young ground to repay the test.
  if (!body.preset.dichotomy && !body.preset.volcanoes) return scar(body, relief, before, struck);
  return scar(body, relief, before, whenStruck(canKeep(relief.age, population.from), struck, before));
}

export function youngCraters(body: Body, relief: Relief, settings: Layer<'craters'>): Relief {
  const { at, preset, random } = body;
  const before = { ...(relief.impacts ?? unscarred(relief.age)), age: relief.age };
  const rayed = relief.kept ? { impacts: before, rays: float(0) } : rayCraters(body, before, settings);
  const largest = largestOn(body, settings);
  const population = {
    from: 0,
    to: parting(body),
    share: Math.min(1, (1.5 * parting(body)) / LATE) * keptShare(body),
    step: 2,
    largest: 0.6 * largest,
    smallest: 1.1 * settings.transition,
    reach: REACH,
    bands: bandsOf(body),
    wind: dustyWind(body),
  };
  const large = bombard(at, random.fork('young craters'), rayed.impacts, population, settings);

  const unfilled = (diameter: number): number => (preset.dunes ? Math.min(1, 0.04 + diameter / DRIFTED) : 1);
  const bowls = {
    largest: Math.min(largest, settings.transition),
    share: (diameter: number) => keptShare(body) * unfilled(diameter),
    groundAge: large.age.min(relief.impacts?.age ?? 1),
  };
  const small = pepper(at, random.fork('bowls'), bowls, settings);
  const haloes = relief.kept || preset.continents ? undefined : haloCraters(body, settings, population.wind);
  const slope = slopeOf(large).add(small.slope);
  const impacts = {
    ...large,
    rims: large.rims.add(small.height).add(haloes?.height ?? 0),
    fresh: large.fresh.add(small.fresh).add(haloes?.fresh ?? 0),
    slopeX: slope.x,
    slopeY: slope.y,
    slopeZ: slope.z,
  };

  body.cause('craters', heightOf(impacts).mul(inElevation(body)).clamp(-1, 1), SIGNED);
  body.cause('craterFloors', impacts.floor);
  body.cause('surfaceAge', impacts.age);
  body.cause('freshRock', impacts.fresh.saturate());
  body.cause('rays', rayed.rays);
  return deposit(scar(body, relief, before, impacts), {
    share: body.cause('ejecta', impacts.ejecta),
    albedo: (under) => under,
    unit: 'ejecta',
  });
}

/** The colours of craters, which show through whatever the wind has spread. */
export function craterMarks(body: Body, relief: Relief, { brightness, freshColor }: Layer<'craters'>): Relief {
  const fresh = relief.impacts?.fresh ?? float(0);
  // Fresh rock is partly the ground's own, so it is dimmer on dark plains, and short of white on ice.
  const albedo = (under: Vec3) => under.mul(under.scale(-0.85).add([1.85, 1.85, 1.85])).mix(rgb(freshColor), 0.35);
  const stained = fresh.neg().saturate().mul(Math.sqrt(brightness));
  return deposit(
    relief,
    { share: stained, albedo: (under) => under.mul([0.44, 0.45, 0.48]) },
    { share: fresh.saturate().mul(brightness), albedo },
    { share: earlier(body, 'rays').mul(Math.sqrt(brightness)), albedo, unit: 'rays' },
  );
}
