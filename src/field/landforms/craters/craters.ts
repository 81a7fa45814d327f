/** The two ages of cratering. Lava may flood the ground between them. */
import { type Float, float } from '../../../graph/scalar.js';
import type { Layer } from '../../../preset/schema.js';
import { type Body, SIGNED } from '../../body.js';
import { rgb } from '../../color.js';
import { deposit, type Relief } from '../../terrain/relief.js';
import { heightOf, type Impacts, slopeOf, unscarred } from './impacts.js';
import { bombard } from './population.js';
import { rayCraters } from './rays.js';

/** The age that parts the two, and the share of craters that are young. */
const LATE = 0.3;
/** A height map holds its own craters down to about this many pixels across. */
const KEPT_PIXELS = 3;

const largestOn = ({ world }: Body, { largest }: Layer<'craters'>): number =>
  Math.min(largest, KEPT_PIXELS * (world.keptAbove ?? Infinity));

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
  return scar(
    body,
    relief,
    before,
    bombard(body.at, random, before, { ages: [LATE, 1], step: 1.26, largest }, settings),
  );
}

export function youngCraters(body: Body, relief: Relief, settings: Layer<'craters'>): Relief {
  const before = { ...(relief.impacts ?? unscarred(relief.age)), age: relief.age };
  const rayed = relief.kept ? { impacts: before, rays: float(0) } : rayCraters(body, before, settings);
  const largest = 0.8 * largestOn(body, settings);
  const random = body.random.fork('young craters');
  const impacts = bombard(body.at, random, rayed.impacts, { ages: [0, LATE], step: 1.71, largest }, settings);

  body.cause('craters', heightOf(impacts).mul(inElevation(body)).clamp(-1, 1), SIGNED);
  body.cause('craterFloors', impacts.floor);
  body.cause('surfaceAge', impacts.age);
  const fresh = body.cause('freshRock', impacts.fresh.saturate());
  const albedo = () => rgb(settings.freshColor);
  return deposit(
    scar(body, relief, before, impacts),
    { share: body.cause('ejecta', impacts.ejecta), albedo: (under) => under, unit: 'ejecta' },
    { share: impacts.fresh.neg().saturate().mul(settings.brightness), albedo: (under) => under.mul([0.5, 0.52, 0.56]) },
    { share: fresh.mul(settings.brightness), albedo },
    { share: body.cause('rays', rayed.rays).mul(Math.sqrt(settings.brightness) * 0.8), albedo, unit: 'rays' },
  );
}
