/** The ground that the world simulated, with detail added below the cells of its grid. */
import { gradient } from '../../graph/derivative.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { sampleCubic, sampleLinear, sampleNearest } from '../../graph/grid.js';
import { float, when } from '../../graph/scalar.js';
import { vec3, whenVec3 } from '../../graph/vector.js';
import { broadNoise, fractal, ridged } from '../../noise/fractal.js';
import { type Body, SIGNED } from '../../recipe/body.js';
import { bendContinents } from '../../simulation/tectonics/continents.js';
import { alongStrike } from '../../simulation/tectonics/strike.js';
import type { GridName } from '../../simulation/world.js';
import type { Relief } from '../terrain/landscape.js';

/** Detail fades out between these depths, and deeper floor costs none. */
const [SHALLOW, DEEP] = [-0.02, -0.05];
/** Elevation per radian of the most rugged ranges. */
export const RUGGED = 16;

/** Cells per radius of the bends that take valleys off the coarse grid's lines, and their reach in radians. */
const BENDS = { frequency: 38, reach: 0.0034 };
/** Ridges to a radian across the strike. */
const RIDGES = 62;

export function nameCauses(body: Body): void {
  const { at, preset, random } = body;
  body.cause('continent', sampleLinear(body.grid('continent'), at.direction), SIGNED);
  if (preset.continents) {
    const moved = bendContinents(at, random, preset.continents).direction.sub(at.direction);
    body.cause('warp', moved.length(), { max: 0.25, unit: 'radii' });
  }
  if (!preset.plates) return;
  body.cause('uplift', sampleLinear(body.grid('uplift'), at.direction).saturate());
  const classes = Array.from({ length: preset.plates.count }, (_, plate) => `plate${plate}`);
  body.causes.plates = { kind: 'class', value: sampleNearest(body.grid('plates'), at.direction).round(), classes };
}

export function simulatedGround(body: Body): Relief {
  const { at, random } = body;
  const heights = body.grid('elevation');
  const cell = Math.PI / 2 / heights.cells;
  const frequency = 0.42 / cell;
  nameCauses(body);

  const detailed = smoothstep(DEEP, SHALLOW, sampleLinear(heights, at.direction));
  const isDetailed = detailed.gt(0);
  // Swirling the grid bends its valleys and their rivers together, and hides its rows.
  const eddies = fractal(at, random.fork('meanders'), { frequency, octaves: 6, gain: 0.2, lacunarity: 2.3 });
  const inland = sampleLinear(body.grid('inland'), at.direction);
  const interior = ramp(0.004, 0.04, inland);
  const broken = mix(sampleLinear(body.grid('ragged'), at.direction), 1, interior);
  const bends = broadNoise(at.direction, random.fork('bends'), BENDS.frequency);
  const swirl = at.direction
    .cross(
      gradient(eddies, at.direction)
        .scale(mix(0.4, 1, broken).mul((0.26 * cell) / frequency))
        .add(
          whenVec3(interior.gt(0), gradient(bends, at.direction).scale(interior.mul(BENDS.reach / BENDS.frequency))),
        ),
    )
    .scale(detailed);
  const onGrid = at.direction.add(whenVec3(isDetailed, swirl));
  const read = (name: GridName) => when(isDetailed, sampleLinear(body.grid(name), onGrid));

  const base = sampleCubic(heights, onGrid);
  const steepness = read('steepness');
  const hills = fractal(at, random.fork('hills'), { frequency, gain: 0.52, lacunarity: 2.2 });
  const hillHeight = steepness
    .mul(0.3)
    .min(base.abs().mul(0.25 / cell))
    .add(
      base
        .mul(-60)
        .clamp(0, 2)
        .add(0.45)
        .mul(mix(0.15, 0.8, broken)),
    )
    .mul(cell)
    .mul(detailed);
  const exposure = read('exposure');
  const folded = alongStrike(at, sampleLinear(body.grid('strike'), at.direction).add(hills.mul(0.0022)), 3);
  const fabric = when(
    base.gt(-0.004),
    ridged(folded, random.fork('fabric'), { frequency: RIDGES, octaves: 3, gain: 0.6, lacunarity: 2.2 }),
  );
  // Rivers have cut through the ridges, so they sink toward each valley.
  const ridgeHeight = steepness
    .mul(0.34 / RIDGES)
    .min(base.mul(0.22))
    .max(0)
    .mul(ramp(-0.9, 0, exposure));
  return {
    elevation: base.add(when(isDetailed, hills.mul(hillHeight).add(fabric.mul(ridgeHeight)))),
    fabric,
    gradient: vec3(read('gradientX'), read('gradientY'), read('gradientZ')),
    ruggedness: steepness.div(RUGGED).saturate(),
    exposure,
    prominence: read('prominence'),
    sediment: body.cause('sediment', smoothstep(0, 0.004, read('sediment'))),
    onGrid,
    cell,
    age: float(1),
    deposits: [],
  };
}
