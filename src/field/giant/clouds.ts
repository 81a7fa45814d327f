/** What lies on a giant's bands: filaments, festoons, the cores of storms and cirrus. */
import { bell, mix, smoothstep } from '../../graph/functions.js';
import { type Float, float, when } from '../../graph/scalar.js';
import { type Vec3, whenVec3 } from '../../graph/vector.js';
import { broadNoise, fractal, type Octaves } from '../../noise/fractal.js';
import type { Body } from '../body.js';
import type { Band, Giant } from './bands.js';
import { carried, type Jets, Turn } from './jets.js';
import type { Palette } from './palette.js';
import type { Storm } from './storms.js';

export interface Weather {
  giant: Giant;
  bands: Band[];
  jets: Jets;
  storm: Storm;
  palette: Palette;
  /** The sample with storms and jets undone, but not eddies. */
  sheared: Vec3;
  /** Where the cloud here came from. */
  origin: Vec3;
  /** 1 in the patches where bright cloud boils up. */
  outbreak: Float;
  /** 1 at the latitudes that favour cirrus. */
  wispy: Float;
  turbulence: Float;
}

/** Noise carried by the jets, `stretch` times longer from east to west than from north to south. */
function streaks(
  { at, random }: Body,
  { jets, origin }: Weather,
  label: string,
  stretch: number,
  octaves: Octaves,
): Float {
  // Fading by the full stretch would blur the streaks along their length, and thin the cloud in small maps.
  const footprint = at.footprint.mul(Math.sqrt(stretch) * 1.15);
  return carried(jets, origin, (point) =>
    fractal({ ...at, footprint, direction: point.mul([1, stretch, 1]) }, random.fork(label), octaves),
  );
}

/** Plumes from the equatorial zone's northern edge, bent back by its jet. */
function festoons({ at, random }: Body, { giant, bands, sheared, origin: traced }: Weather, grain: Float): Float {
  const origin = at.direction.add(traced.sub(sheared));
  const zone = bands.find(({ rank }) => rank === 0) as Band;
  const depth = origin.y.sub(Math.sin(zone.north)).div(zone.south - zone.north);
  const turns = at.time
    .mul(zone.turnsPerSecond)
    .fract()
    .add(depth.mul(depth.mul(0.06).add(0.02)));
  const root = new Turn(turns).west(origin).mul([1, 0.25, 1]);
  const plume = broadNoise(root, random.fork('festoons'), 6.5).add(grain.mul(0.35));
  const reach = smoothstep(-0.12, 0.03, depth).mul(smoothstep(0.85, -0.25, depth));
  return when(depth.gt(-0.12).and(depth.lt(0.85)), smoothstep(-0.05, 0.5, plume).mul(reach).mul(giant.festoons));
}

function paintStorm(body: Body, { giant, storm, palette }: Weather, under: Vec3, grain: Float): Vec3 {
  const { isGreat, tone } = storm;
  const place = { ...body.at, direction: storm.inside, footprint: body.at.footprint.mul(3) };
  const spiral = fractal(place, body.random.fork('cores'), { frequency: 22, gain: 0.6 });
  const radius = storm.radius.add(grain.mul(0.13)).add(spiral.mul(0.12));
  const soft = mix(0.3, 0.1, isGreat).add(0.4 * giant.softness);
  const core = smoothstep(soft.add(1), soft.oneMinus(), radius);
  const collar = bell(radius.sub(1.15).div(0.3)).mul(1 - giant.softness);

  const shadowed = under.mix(palette.deep, 0.45).mix(palette.belt, 0.3).scale(0.88);
  const oval = under.mix(palette.belt, 0.8).scale(0.82).mix(palette.high, tone.max(0));
  const great = palette.storm
    .mix(
      palette.high,
      bell(radius.sub(0.62).div(0.3))
        .mul(0.14)
        .add(spiral.mul(0.35 * giant.filaments)),
    )
    .scale(bell(radius.div(0.35)).mul(-0.07).add(1));
  const isPale = isGreat.max(tone.neg());
  const painted = under
    .mix(
      shadowed,
      bell(radius.sub(1.5).div(0.22))
        .mul(isGreat)
        .mul(0.6 * giant.filaments),
    )
    .mix(shadowed.mix(palette.high, isPale), collar.mul(mix(0.42, 0.6, isGreat).mul(grain.add(1).saturate())))
    .mix(
      oval.scale(spiral.mul(0.14).add(0.97)).mix(great, isGreat),
      core.mul(mix(0.25 + 0.7 * giant.filaments, 0.92, isGreat)),
    );
  const isNear = storm.radius.lt(2);
  body.cause('storms', when(isNear, core));
  return whenVec3(isNear, painted, under);
}

function cirrus(body: Body, weather: Weather, grain: Float): Float {
  const { giant, storm, outbreak, wispy, sheared, origin } = weather;
  if (giant.cirrus === 0) return float(0);
  const wisps = streaks(body, { ...weather, origin: sheared.mix(origin, 0.35) }, 'cirrus', 11, {
    frequency: 1.8,
    gain: 0.75,
    octaves: 6,
  }).add(grain.mul(0.25));
  const favour = outbreak
    .mul(0.4)
    .add(wispy.mul(0.55))
    .max(storm.companion.mul(1.6))
    .add(giant.cirrus * 0.6 - 1.47);
  return smoothstep(-0.55, 0.75, wisps.add(favour))
    .squared()
    .mul(smoothstep(0.7, 1.1, storm.radius))
    .mul(Math.min(1, 2.4 * giant.cirrus));
}

/** sRGB, which may stray a little outside 0..1. */
export function paintClouds(body: Body, weather: Weather): Vec3 {
  const { giant, palette, storm, origin, outbreak, turbulence } = weather;
  const { color, zone, polar } = palette.bandsAt(origin);
  body.cause('bands', zone);
  body.cause('polar', polar);

  const grain = streaks(body, weather, 'filaments', 3.5, { frequency: 7, gain: 0.72, lacunarity: 2.2 });
  const contrast = turbulence.mul(0.7).add(0.35).mul(giant.filaments);
  const boiling = outbreak
    .mul(mix(0.55, 0.2, zone))
    .max(storm.wake.mul(1.1))
    .mul(giant.filaments);
  const hollow = palette.belt
    .mix(palette.deep, zone.mul(0.55).max(polar))
    .scale(mix(0.72, 0.95, zone.mul(polar.oneMinus())));
  const textured = color
    .mix(palette.high, grain.max(0).mul(contrast).mul(0.55))
    .mix(hollow, grain.min(0).mul(contrast).mul(-0.8))
    .mix(palette.high, smoothstep(-0.12, 0.35, grain).mul(boiling))
    .mix(palette.deep, body.cause('festoons', festoons(body, weather, grain)));
  // Puffs are younger than the filaments, so the eddies have drawn them out less.
  const young = { ...weather, origin: weather.sheared.mix(origin, 0.3) };
  const puffs = streaks(body, young, 'puffs', 1.3, { frequency: 110, gain: 0.85, lacunarity: 2.4 });
  return paintStorm(body, weather, textured, grain)
    .mix(palette.high, body.cause('cirrus', cirrus(body, weather, grain.add(puffs.mul(0.5)))))
    .scale(puffs.mul(contrast).mul(boiling.mul(0.12).add(0.09)).add(1));
}
