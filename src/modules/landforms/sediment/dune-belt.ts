/** Seas of sand about the equator. They fill the low ground between bright uplands, in long dunes that run east. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, int, when } from '../../../graph/scalar.js';
import { vec3 } from '../../../graph/vector.js';
import { FADE_END, fade, fractal, resolved, ridged } from '../../../noise/fractal.js';
import { stripes } from '../../../noise/gullies.js';
import { type Body, elevationPerRadius, signal, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, fraction, number } from '../../../recipe/values.js';
import { RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import { bury, soakUp } from '../../patterns/burial.js';
import { metreOf } from '../../patterns/close.js';
import { renew } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { hasSea, LANDSCAPE } from '../../terrain/landscape.js';
import { DUNES, duneWaves } from '../dunes.js';

/** Cells per radius of the uplands, and how many times longer than wide the wind has drawn them. */
const [UPLAND_FREQUENCY, STRETCH] = [3.6, 1.6];
/** Dunes across a lattice cell, and a cell's length over its width. Crests fork about once in a cell. */
const [DUNES_PER_CELL, CELL_LENGTH] = [1.45, 7];
/** Height over spacing, and the share of the spacing that a dune covers where sand is plentiful. */
const [ASPECT, WIDEST] = [0.055, 0.64];
/** In radians: how far north and south the wind feels an upland, and how far that turns crests aside. */
const [FELT, PARTING] = [0.008, 0.012];
/** The wavelengths in metres of the small dunes that ride on the great ones, and of ripples. */
const [RIDERS, RIPPLES] = [240, 11];
/** A sharp crest needs more samples than a smooth wave. */
const SHARPNESS = 1.7;

/** The share of a sample that stands above the sand. */
export const UPLANDS = signal(() => float(0));
/** How deep the sand is, about 0.3 in the heart of a sea and under 0 on uplands, and the broad part of that. */
const SUPPLY = signal(() => ({ depth: float(0), belt: float(0) }));

/** The broad pattern of the belt, `north` radians from the sample: above 0 in seas of sand, and below on uplands. */
function seasOf(body: Body, north = 0): Float {
  const direction = body.at.direction.mul([1 / STRETCH, 1, 1 / STRETCH]).add([0, north, 0]);
  const octaves = { frequency: UPLAND_FREQUENCY, octaves: 5, gain: 0.6, lacunarity: 2.2 };
  return fractal({ ...body.at, direction }, body.random.fork('duneBelt').fork('seas'), octaves);
}

export const duneBelt = defineLandform({
  name: 'duneBelt',
  description: 'A belt of sand seas about the equator, whose long dunes run east and part round bright uplands.',
  keys: {
    latitudeDeg: number(30, 5, 60, 'No dune lies further from the equator.'),
    coverage: fraction(0.55, 'Roughly the share of the middle of the belt that is sand.'),
    frequency: number(1000, 50, 20000, 'Dunes to a radian.'),
    uplandHeight: fraction(0.1, 'How far the uplands rise over the sand, in elevation.'),
    color: color('#3a2b20', 'Colour of sand.'),
    uplandColor: color('#c4a574', 'Colour of the uplands.'),
  },
  phase: 'landforms',
  build(body, { latitudeDeg, coverage, uplandHeight }) {
    const { at } = body;
    const random = body.random.fork('duneBelt');
    const out = at.direction.y.abs().div(Math.sin(latitudeDeg * RADIANS_PER_DEGREE));
    const drawn = { ...at, direction: at.direction.mul([1 / STRETCH, 1, 1 / STRETCH]) };
    const hills = fractal(drawn, random.fork('hills'), {
      frequency: 45 * UPLAND_FREQUENCY,
      octaves: 5,
      gain: 0.55,
      lacunarity: 2.2,
    });
    const belt = smoothstep(1.4, 0.6, out);
    const inBelt = (value: Float): Float => when(belt.gt(0), value);
    const broad = inBelt(
      seasOf(body)
        .add(hills.mul(0.13))
        .add(1.2 * (coverage - 0.5)),
    );
    const uplands = takenAsLevel(body, smoothstep(0.02, -0.06, broad).mul(belt));
    const crags = ridged(at, random.fork('crags'), { frequency: 9 * UPLAND_FREQUENCY, octaves: 3, gain: 0.55 });
    const rise = smoothstep(0.03, -0.5, broad).mul(crags.mul(0.55).add(0.7)).add(uplands.mul(0.2)).mul(belt);
    body.raise(takenAsLevel(body, when(broad.lt(0.03), inBelt(rise))).mul(uplandHeight));

    const rugged = ramp(0.2, 0.5, body.read(LANDSCAPE).ruggedness);
    // The edge frays only toward the equator, so that the limit holds.
    const { province, patches } = mottlingOf(body);
    const frayed = out.add(province.add(patches.mul(0.35)).mul(0.45).add(0.1).max(0));
    const depth = broad.sub(out.squared().mul(out).mul(0.5)).min(frayed.oneMinus().mul(0.9)).sub(rugged.mul(0.6));
    body.write(UPLANDS, uplands);
    body.write(SUPPLY, { depth, belt });
    bury(body, smoothstep(-0.02, 0.04, depth));
    renew(body, ramp(0.15, 0, depth));
  },
});

/** From 0 between dunes to 1 on a crest. Thinner sand makes narrower dunes, with the same spacing. */
function crestsOf(body: Body, frequency: number, width: Float, swing: Float): Float {
  const { x, y, z } = body.at.direction;
  const cells = frequency / DUNES_PER_CELL;
  const point = vec3(x.mul(cells / CELL_LENGTH), y.add(swing).mul(cells), z.mul(cells / CELL_LENGTH));
  const wave = stripes({ point, across: vec3(0, DUNES_PER_CELL, 0), seed: int(body.random.fork('crests').int32()) });
  const fromCrest = wave.height.div(wave.height.abs().add(wave.descent.abs()).max(1e-6)).oneMinus().mul(0.5);
  const blunt = body.at.footprint.mul(2 * frequency).add(0.01);
  const flank = fromCrest.squared().add(blunt.squared()).sqrt().sub(blunt.mul(0.7)).div(width).oneMinus().max(0);
  return flank.mul(flank.add(1)).mul(0.5).mul(wave.height.squared().add(wave.descent.squared()));
}

/** Small dunes and ripples, which lie aslant the great crests. The height is in radians. */
function smallDunesOf(body: Body, greatest: number, share: Float): { height: Float; tone: Float } {
  const { direction } = body.at;
  const wind = vec3(direction.z, 0.6, direction.x.neg()).tangentTo(direction).normalize();
  const [riders, ripples] = [RIDERS, RIPPLES].map((metres) =>
    duneWaves(body, wind, Math.max(6 * greatest, 1 / (metres * metreOf(body))), `belt ${metres}`, 2),
  );
  const onSand = (value: Float): Float =>
    when(resolved(body.at, 6 * greatest).gt(0), when(share.gt(0), value.mul(share)));
  return {
    height: onSand(riders.height.mul(0.9).add(ripples.height.mul(0.7))),
    tone: onSand(riders.tone.add(ripples.tone.mul(0.6))),
  };
}

export const beltDunes = defineLandform({
  ...duneBelt,
  phase: 'laterLandforms',
  isDetail: true,
  build(body, { frequency, color, uplandColor }) {
    const { at } = body;
    const random = body.random.fork('beltDunes');
    const { depth, belt } = body.read(SUPPLY);
    const { patches, grain } = mottlingOf(body);
    const ashore = hasSea(body) ? ramp(0, 0.01, body.elevation) : 1;
    const sand = takenAsLevel(body, smoothstep(0, 0.08, depth).mul(ashore));
    soakUp(body, sand);
    body.cause('dunes', sand.max(body.read(DUNES)));

    const sway = fractal(at, random.fork('sway'), {
      frequency: frequency / 8,
      octaves: 5,
      gain: 0.46,
      lacunarity: 2.6,
    });
    // Crests bend north on an upland's north side and south on its south side, as a stream does round a pier.
    const parting = seasOf(body, -FELT)
      .sub(seasOf(body, FELT))
      .mul(smoothstep(0.5, 0, depth));
    const swing = parting
      .mul(PARTING)
      .add(patches.mul(0.003))
      .add(sway.mul(0.45 / frequency));
    const width = mix(0.25, WIDEST, sand).add(sway.mul(0.25)).max(0.1);
    const footprint = at.footprint.mul(SHARPNESS * frequency);
    const mean = width.mul(0.36);
    const crest = when(footprint.lt(FADE_END), when(sand.gt(0), crestsOf(body, frequency, width, swing)));
    const dune = mix(mean, crest, fade(footprint)).mul(ramp(0, 0.4, sand));
    const onDune = mix(width, smoothstep(0, 0.14, crest), fade(footprint))
      .mul(ramp(0, 0.3, sand))
      .saturate();
    const small = smallDunesOf(body, frequency, onDune);
    const height = dune
      .sub(mean.mul(sand))
      .mul(ASPECT / frequency)
      .add(small.height);
    body.raise(takenAsLevel(body, height.mul(elevationPerRadius(body, 0.002))));
    body.write(DUNES, onDune.max(body.read(DUNES)));

    const bright = grain.mul(0.35).add(patches.mul(0.3)).add(0.7).saturate();
    body.deposit({
      share: body.read(UPLANDS),
      albedo: (under) => under.mix(rgb(uplandColor), bright),
      unit: 'highlands',
    });
    // The floors between dunes are gravel, with a thinner sheet of sand.
    const sheet = smoothstep(-0.2, 0.25, depth)
      .mul(belt)
      .mul(patches.mul(0.3).add(grain.mul(0.3)).add(0.55))
      .mul(ashore);
    body.deposit({ share: sheet.saturate(), albedo: rgb(color) });
    body.deposit({ share: sand, unit: 'dunes' });
    body.deposit({
      share: onDune,
      albedo: rgb(color).scale(grain.mul(0.07).add(small.tone.mul(0.45)).add(dune.mul(0.3)).add(0.95)),
      roughness: 0.9,
      cover: 'sand',
    });
  },
});
