/** The two ages of cratering. Lava may flood the ground between them. */
import { log } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import type { Layer } from '../../../preset/schema.js';
import { type Body, SIGNED } from '../../body.js';
import { rgb } from '../../color.js';
import { deposit, type Relief } from '../../terrain/relief.js';
import { heightOf, type Impacts, lifetime, slopeOf, unscarred } from './impacts.js';
import { bombard, SMALLEST } from './population.js';
import { rayCraters } from './rays.js';

/** The most that are young, as a share of all craters. */
const LATE = 0.3;
const OLD_STEP = 1.35;
/** The mean freshness that one full lattice of old craters adds. */
const WALL_BRIGHTNESS = 0.023;
/** A height map holds its own craters down to about this many pixels across. */
const KEPT_PIXELS = 3;

/** Where sand blows, it has filled every old crater of less than this diameter, and most young ones. */
const DRIFTED = 9e-4;

const largestOn = ({ world }: Body, { largest }: Layer<'craters'>): number =>
  Math.min(largest, KEPT_PIXELS * (world.keptAbove ?? Infinity));

/** The age that parts the old from the young. Where there are plains it is theirs, so that no shore cuts a young crater. */
const parting = ({ preset }: Body): number => preset.plains?.age ?? LATE;

/** Drifting continents are young, and keep only this share of their craters. */
const keptShare = ({ preset }: Body): number => (preset.continents ? 0.3 : 1);

const inElevation = ({ preset }: Body): number => 1 / Math.max(preset.terrainAmplitude, 1e-4);

function scar(body: Body, relief: Relief, before: Impacts, impacts: Impacts): Relief {
  let change: Float = heightOf(impacts).sub(heightOf(before)).mul(inElevation(body));
  if (relief.kept && body.preset.ocean) {
    // A height map's coasts stay where they are.
    const most = relief.elevation.abs().mul(0.5);
    change = change.clamp(most.neg(), most);
  }
  const gradient = relief.gradient.add(slopeOf(impacts).sub(slopeOf(before)).scale(inElevation(body)));
  return { ...relief, elevation: relief.elevation.add(change), gradient, impacts };
}

export function oldCraters(body: Body, relief: Relief, settings: Layer<'craters'>): Relief {
  const before = unscarred(relief.age);
  const largest = largestOn(body, settings);
  const random = body.random.fork('old craters');
  const era = () => ({ from: parting(body), to: 1, share: keptShare(body) });
  const smallest = body.preset.dunes ? Math.max(SMALLEST, Math.min(DRIFTED, largest / 2)) : SMALLEST;
  const impacts = bombard(body.at, random, before, { era, step: OLD_STEP, largest, smallest }, settings);
  // Each finer size adds bright walls. Taking their mean away keeps the ground as bright from afar as from near.
  const lattices = log(float(largest / 2.6).div(body.at.footprint.max(smallest / 3)))
    .div(Math.log(OLD_STEP))
    .max(0);
  const walls = lattices.div(lattices.mul(0.025).add(1)).mul(WALL_BRIGHTNESS * settings.density * keptShare(body));
  return scar(body, relief, before, { ...impacts, fresh: impacts.fresh.sub(walls.mul(relief.age)) });
}

export function youngCraters(body: Body, relief: Relief, settings: Layer<'craters'>): Relief {
  const before = { ...(relief.impacts ?? unscarred(relief.age)), age: relief.age };
  const rayed = relief.kept ? { impacts: before, rays: float(0) } : rayCraters(body, before, settings);
  const largest = 0.8 * largestOn(body, settings);
  const random = body.random.fork('young craters');
  const era = (diameter: Float) => {
    const to = float(parting(body)).div(lifetime(diameter, settings)).min(1);
    const unfilled = body.preset.dunes ? diameter.div(DRIFTED).clamp(0.1, 1) : 1;
    return { from: 0, to, share: to.div(LATE).min(1).mul(keptShare(body)).mul(unfilled) };
  };
  const impacts = bombard(body.at, random, rayed.impacts, { era, step: 1.9, largest }, settings);

  body.cause('craters', heightOf(impacts).mul(inElevation(body)).clamp(-1, 1), SIGNED);
  body.cause('craterFloors', impacts.floor);
  body.cause('surfaceAge', impacts.age);
  const fresh = body.cause('freshRock', impacts.fresh.saturate());
  // Fresh rock is partly the ground's own, so it is dimmer on dark plains.
  const albedo = (under: Vec3) => under.scale(1.55).mix(rgb(settings.freshColor), 0.55);
  return deposit(
    scar(body, relief, before, impacts),
    { share: body.cause('ejecta', impacts.ejecta), albedo: (under) => under, unit: 'ejecta' },
    { share: impacts.fresh.neg().saturate().mul(settings.brightness), albedo: (under) => under.mul([0.5, 0.52, 0.56]) },
    { share: fresh.mul(settings.brightness), albedo },
    { share: body.cause('rays', rayed.rays).mul(Math.sqrt(settings.brightness)), albedo, unit: 'rays' },
  );
}
