/** Swarms of straight troughs with flat floors, where the crust has cracked along radii of the volcanic province. */

import { ramp, smoothstep } from '../../graph/functions.js';
import { float, select, when } from '../../graph/scalar.js';
import { vec3 } from '../../graph/vector.js';
import { resolved } from '../../noise/fractal.js';
import { gradientNoise } from '../../noise/gradient.js';
import { signal, takenAsLevel } from '../../recipe/body.js';
import { defineLandform } from '../../recipe/module.js';
import { fraction, number } from '../../recipe/values.js';
import { intact } from '../patterns/crust.js';
import { provinceAxis } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { rubbleOf } from './detail.js';

/** The cosines of the angles from the province's middle between which the crust cracks. */
const [NEAREST, FARTHEST] = [0.94, 0.05];
/** How many troughs follow one another along a radian. */
const SEGMENTS = 11;

/** 1 on the floor of the deepest trough. */
export const GRABENS = signal(() => float(0));

export const grabens = defineLandform({
  name: 'grabens',
  description: 'Swarms of straight troughs that run out from the volcanic rise.',
  keys: {
    frequency: number(75, 10, 500, 'Roughly how many lie across a radian of a swarm.'),
    depth: fraction(0.02, 'Depth of the deepest, in elevation.'),
  },
  phase: 'landforms',
  build(body, { frequency, depth }) {
    const { at } = body;
    const random = body.random.fork('grabens');
    const { province, patches } = mottlingOf(body);
    const axis = provinceAxis(body);
    const east = axis.cross([0, 1, 0]).normalize();
    const [along, x, y] = [axis, east, axis.cross(east)].map((way) => at.direction.dot(way));
    const ring = smoothstep(NEAREST, NEAREST - 0.1, along).mul(smoothstep(FARTHEST, FARTHEST + 0.4, along));
    const bearing = vec3(x, y, 0).normalize();
    const sector = gradientNoise(bearing.scale(3.4).add([0.3, 0.6, along.mul(2.2)]), random.int32());
    const swarm = takenAsLevel(
      body,
      smoothstep(0.05, 0.45, sector.add(patches.mul(0.2)))
        .mul(ring)
        .mul(intact(body)),
    );

    // Each trough keeps to a lane of its own. Lanes are counted round the province without an angle, so with no seam.
    const bent = bearing.add(vec3(bearing.y, bearing.x.neg(), 0).scale(province.mul(0.022).add(patches.mul(0.001))));
    const lanes = bent.x.div(bent.x.abs().add(bent.y.abs()).max(1e-6)).mul(Math.round(1.3 * frequency));
    const lane = lanes
      .floor()
      .mul(1.618)
      .add(select(bent.y.gt(0), 0.3, 900.7));
    const strain = gradientNoise(vec3(lane, along.mul(SEGMENTS), lane.mul(0.37)), random.int32());
    const open = takenAsLevel(body, ramp(0, 0.45, strain.add(swarm.mul(0.4)).sub(0.38)).mul(ramp(0, 0.3, swarm)));
    const across = lanes.fract().sub(0.5).add(lane.mul(7.3).fract().sub(0.5).mul(0.36)).add(rubbleOf(body).mul(0.05));
    const rim = open.mul(0.13).add(0.1);
    const wall = at.footprint.mul(frequency).add(0.09);
    const trough = smoothstep(rim.add(wall.mul(0.5)), rim.sub(wall.mul(0.5)), across.abs())
      .mul(ramp(0.5, 0.44, lanes.fract().sub(0.5).abs()))
      .mul(open)
      .mul(resolved(at, 1.5 * frequency));
    const sunk = when(along.lt(NEAREST).and(along.gt(FARTHEST)), when(swarm.gt(0), trough));
    body.raise(body.cause('grabens', body.write(GRABENS, sunk)).mul(-depth));
  },
});
