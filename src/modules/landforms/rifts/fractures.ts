/** Swarms of narrow troughs, at every scale, where the crust has been pulled apart. */

import { defineFunction, repeat } from '../../../graph/control.js';
import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float, type Int, int, when } from '../../../graph/scalar.js';
import type { Vec3 } from '../../../graph/vector.js';
import { FADE_END, fade, nextOctave } from '../../../noise/fractal.js';
import { gradientNoise } from '../../../noise/gradient.js';
import type { Random } from '../../../noise/random.js';
import { type Body, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { replaceCrust } from '../../patterns/crust.js';
import { frayOf } from '../../patterns/fray.js';
import { IMPACTS } from '../craters/impacts.js';
import { PANCAKE_DOMES } from '../lava-plains/pancake-domes.js';
import { BARE_ROCK } from '../mantle/ledges.js';
import { SHIELD } from '../volcanoes.js';

/** How many of the widest troughs lie across a radian of a swarm. */
const FRACTURE_FREQUENCY = 60;
const [OCTAVES, LACUNARITY] = [7, 2.4];
/** Half the width of a trough at full strain, in the values of its noise. */
const WIDTH = 0.13;
/** A trough's depth over the distance to the next of its size. */
const DEPTH = 0.027;

/** The share of a swarm that is broken rock at full strain. It stands for the troughs that are too fine to see. */
const MEAN_WALLS = 0.32;

/** `depth` is a share of the radius, and `walls` the share of the sample that is broken rock. */
export type Fractures = { depth: Float; walls: Float };

type Swarm = { point: Vec3; strain: Float; footprint: Float; seed: Int };

const swarmAt = defineFunction('fractures', ({ point, strain, footprint, seed }: Swarm): Fractures => {
  const start = {
    point,
    seed,
    cell: float(1 / FRACTURE_FREQUENCY),
    last: float(0),
    depth: float(0),
    walls: strain.mul(MEAN_WALLS),
  };
  const { depth, walls } = repeat(
    OCTAVES,
    start,
    (set) => {
      const noise = gradientNoise(set.point, set.seed);
      const blur = footprint.div(set.cell);
      // Small troughs gather beside large ones, and each pinches out as the strain falls.
      const open = strain.mul(set.last.mul(1.6).add(1)).saturate();
      const [half, wall] = [open.mul(WIDTH), blur.mul(0.9).add(0.045)];
      const trough = smoothstep(half.add(wall), half.sub(wall), noise.abs())
        .mul(ramp(0, 0.5, open))
        .mul(fade(blur));
      return {
        point: nextOctave(set.point, LACUNARITY),
        seed: set.seed.add(0x632be5ab),
        cell: set.cell.div(LACUNARITY),
        last: noise,
        depth: set.depth.add(trough.sub(open.mul(fade(blur)).mul(0.3)).mul(set.cell)),
        walls: mix(set.walls, trough.mul(float(2.6).sub(trough.mul(2.1))), fade(blur).mul(0.42)),
      };
    },
    ({ cell }) => footprint.lt(cell.mul(FADE_END)),
  );
  return { depth: depth.mul(DEPTH), walls };
});

/** In radii. Added to the distance across a swarm, it makes the walls ragged without breaking their line. */
export const wobbleOf = (body: Body): Float => frayOf(body).mul(0.28);

/**
 * Troughs run the way in which `point` changes least. It is in radii, and should change by about 1 for each radius
 * across them. `strain` runs from 0, for none, to 1.
 */
export function fractures(body: Body, random: Random, point: Vec3, strain: Float): Fractures {
  const { footprint } = body.at;
  const swarm = swarmAt({ point: point.scale(FRACTURE_FREQUENCY), strain, footprint, seed: int(random.int32()) });
  return { depth: when(strain.gt(0), swarm.depth), walls: when(strain.gt(0), swarm.walls) };
}

/** Cuts them into the ground. Broken rock is pale. */
export function breakCrust(body: Body, { depth, walls }: Fractures, strain: Float, color: string): void {
  const unburied = body.read(PANCAKE_DOMES).max(body.read(IMPACTS).floor).max(body.read(SHIELD).mul(0.85)).oneMinus();
  body.raise(takenAsLevel(body, depth.mul(unburied).mul(-elevationPerRadius(body, 0.002))));
  body.write(BARE_ROCK, body.read(BARE_ROCK).add(walls.mul(0.4)));
  replaceCrust(body, ramp(0, 0.3, strain));
  body.deposit({ share: walls.mul(0.95).add(strain.mul(0.22)).mul(unburied).saturate(), albedo: rgb(color) });
  body.deposit({ share: smoothstep(0.3, 0.5, strain), unit: 'rifts' });
}
