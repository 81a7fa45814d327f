/** Continents as the world raised and eroded them, with detail added below the cells of its grid. */

import { gradient } from '../../graph/derivative.js';
import { mix, ramp, smoothstep } from '../../graph/functions.js';
import { type StoredGrid, sampleCubic, sampleLinear, sampleNearest } from '../../graph/grid.js';
import { type Float, when } from '../../graph/scalar.js';
import { whenVec3 } from '../../graph/vector.js';
import { broadNoise, fractal, ridged } from '../../noise/fractal.js';
import { type Body, CAUSES, ELEVATION, SIGNED, setGround, signal, withGradient } from '../../recipe/body.js';
import { defineLayer } from '../../recipe/layer.js';
import { defineModule } from '../../recipe/module.js';
import { fraction, number, whole } from '../../recipe/values.js';
import { bendContinents } from '../../simulation/tectonics/continents.js';
import { alongStrike } from '../../simulation/tectonics/strike.js';
import type { GridName } from '../../simulation/world.js';
import { gridOf, LANDSCAPE, type Landscape, RUGGED, WORLD } from '../terrain/landscape.js';

/** Detail fades out between these depths, and deeper floor costs none. */
const [SHALLOW, DEEP] = [-0.02, -0.05];

/** Cells per radius of the bends that take valleys off the coarse grid's lines, and their reach in radians. */
const BENDS = { frequency: 38, reach: 0.0034 };
/** Ridges to a radian across the strike. */
const RIDGES = 62;

/** Publishes what laid the continents out. A height map has these causes too. */
export function publishTectonics(body: Body): void {
  const { at, random } = body.seededAs(continents);
  const { preset } = body.read(WORLD);
  body.cause('continent', sampleLinear(gridOf(body, 'continent'), at.direction), SIGNED);
  if (preset.continents) {
    const moved = bendContinents(at, random, preset.continents).direction.sub(at.direction);
    body.cause('warp', moved.length(), { max: 0.25, unit: 'radii' });
  }
  if (!preset.plates) return;
  body.cause('uplift', sampleLinear(gridOf(body, 'uplift'), at.direction).saturate());
  const classes = Array.from({ length: preset.plates.count }, (_, plate) => `plate${plate}`);
  body.read(CAUSES).plates = {
    kind: 'class',
    value: sampleNearest(gridOf(body, 'plates'), at.direction).round(),
    classes,
  };
}

function simulatedGround(body: Body): { elevation: Float; landscape: Landscape } {
  const { at, random } = body;
  const heights = gridOf(body, 'elevation');
  const cell = Math.PI / 2 / heights.cells;
  const frequency = 0.42 / cell;
  publishTectonics(body);

  // Noise is the only detail on the sea's shelves, and on land that has no valleys.
  const { valleys, preset } = body.read(WORLD);
  const shallow = smoothstep(DEEP, SHALLOW, sampleLinear(heights, at.direction));
  const uncut = valleys && preset.gullies?.depth ? ramp(0.99, 0, sampleLinear(valleys.covered, at.direction)) : 1;
  const detailed = shallow.mul(uncut);
  const isDetailed = detailed.gt(0);
  // Swirling the grid bends its valleys and their rivers together, and hides its rows.
  const eddies = fractal(at, random.fork('meanders'), { frequency, octaves: 6, gain: 0.2, lacunarity: 2.3 });
  const inland = sampleLinear(gridOf(body, 'inland'), at.direction);
  const interior = ramp(0.004, 0.04, inland);
  const broken = mix(sampleLinear(gridOf(body, 'ragged'), at.direction), 1, interior);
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
  const read = (name: GridName) => when(shallow.gt(0), sampleLinear(gridOf(body, name), onGrid));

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
  body.cause('sediment', smoothstep(0, 0.004, read('sediment')));
  const exposure = read('exposure');
  const folded = alongStrike(at, sampleLinear(gridOf(body, 'strike'), at.direction), 3);
  const fabric = when(
    base.gt(-0.004),
    ridged(folded, random.fork('fabric'), { frequency: RIDGES, octaves: 3, gain: 0.6, lacunarity: 2.2 }),
  );
  // Rivers have cut through the ridges, so they sink toward each valley.
  const ridgeHeight = steepness
    .mul(uncut)
    .mul(0.34 / RIDGES)
    .min(base.mul(0.22))
    .max(0)
    .mul(ramp(-0.9, 0, exposure));
  return {
    elevation: base.add(when(isDetailed, hills.mul(hillHeight).add(fabric.mul(ridgeHeight)))),
    landscape: {
      trend: whenVec3(base.gt(0), gradient(base, onGrid).tangentTo(at.direction)),
      ruggedness: steepness.div(RUGGED).saturate(),
      exposure,
      prominence: read('prominence'),
      onGrid,
      cell,
    },
  };
}

export const plates = defineLayer({
  name: 'plates',
  description: 'Plates, and the chains, plateaus, trenches, arcs, ridges and rifts along their edges.',
  keys: {
    count: whole(18, 4, 60, 'How many plates.'),
    height: number(0.9, 0, 2, 'Uplift of the highest chains, in elevation, before erosion.'),
    hotspots: whole(7, 0, 100, 'How many chains of volcanoes.'),
  },
});

export const mountains = defineLayer({
  name: 'mountains',
  description: 'Ridged chains with foothills that owe nothing to plates: low ones read as old, worn ranges.',
  keys: {
    height: fraction(0.7, 'Elevation of the highest chains.'),
    frequency: number(2.1, 0.3, 40, 'Cells per radius of the pattern that chains follow.'),
    coverage: fraction(0.5, 'How much of that pattern is raised.'),
  },
});

export const erosion = defineLayer({
  name: 'erosion',
  description: 'Valleys cut by rain, and the sediment that it moves.',
  keys: {
    strength: number(1, 0, 10, 'How far rivers wear the land down.'),
    creep: fraction(0.3, 'How much hillslopes are rounded.'),
    droplets: number(0.15, 0, 10, 'Droplets that carry and drop sediment, for each node of land.'),
  },
});

/** The simulated ground, while landforms are built on the crust that it came from. */
const ERODED = signal<Float | null>(() => null);

export const continents = defineModule({
  name: 'continents',
  description: 'Large connected regions of high ground, with shelves and a deep floor between.',
  keys: {
    frequency: number(1.3, 0.3, 40, 'Cells per radius of the broadest shapes. Higher gives more, smaller continents.'),
    warp: number(0.12, 0, 0.6, 'How far outlines are bent, in radii.'),
    coastRoughness: fraction(0.68, 'How ragged the coasts are.'),
    shelfWidth: fraction(0.5, 'How far shallow sea reaches from the coast.'),
    plainHeight: fraction(0.085, 'Elevation of the interior plains.'),
    floorDepth: fraction(0.45, 'Depth of the deep floor, in elevation.'),
    drowning: number(
      0,
      0,
      0.8,
      'The share of the sea that rose after the valleys were cut, and so fills them as inlets.',
    ),
  },
  phase: 'shape',
  build(body) {
    if (body.importedPixel) return;
    const { elevation, landscape } = simulatedGround(body);
    body.write(LANDSCAPE, landscape);
    setGround(body, elevation, () => landscape.trend);
    const { crust } = body.read(WORLD).grids;
    if (!crust) return;
    body.write(ERODED, elevation);
    body.write(ELEVATION, sampleSmooth(body, crust));
  },
});

/** The swirl that hides a grid's rows hardly changes a slope, and would be dear to differentiate. */
function sampleSmooth(body: Body, grid: StoredGrid): Float {
  const { onGrid } = body.read(LANDSCAPE);
  const height = sampleCubic(grid, onGrid);
  return withGradient(body, height, gradient(height, onGrid).tangentTo(body.at.direction));
}

/**
 * The world eroded the landforms together with the continents, but only at the nodes of its grid. So the ground is
 * the eroded one, and whatever of the landforms was too fine for that grid.
 */
export const erodedLandforms = defineModule({
  ...continents,
  phase: 'water',
  build(body) {
    const eroded = body.read(ERODED);
    if (eroded) body.write(ELEVATION, eroded.add(body.elevation.sub(sampleSmooth(body, gridOf(body, 'formed')))));
  },
});
