/** Fine grains that settle from the air. Rain washes them off toward the poles, and elsewhere they lie as blank plains. */

import { smoothstep } from '../../../graph/functions.js';
import { float } from '../../../graph/scalar.js';
import { signal, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { color, number } from '../../../recipe/values.js';
import { RADIANS_PER_DEGREE } from '../../../sphere/directions.js';
import { bury, soakUp } from '../../patterns/burial.js';
import { closeness } from '../../patterns/close.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { LANDSCAPE } from '../../terrain/landscape.js';
import { UPLANDS } from './dune-belt.js';

/** Half the width of the plains' edge, in the sine of latitude. */
const EDGE = 0.05;
/** The ruggedness over which hills stand clear of it. */
const [COVERED, CLEAR] = [0.2, 0.35];

/** The most of a valley's floor that washed sediment covers, and its brightness beside that of the plains. */
const [WASHED, DAMP] = [0.7, 0.7];

/** The share of a sample that it covers, and that lies in its dry latitudes. */
const MANTLE = signal(() => ({ share: float(0), dry: float(0) }));

export const airfall = defineLandform({
  name: 'airfall',
  description:
    'Smooth plains of sediment from the air, which buries valleys and rivers except on hills and near the poles.',
  keys: {
    latitudeDeg: number(52, 0, 90, 'The plains reach this far from the equator.'),
    color: color('#8a6e4c', 'Their colour.'),
  },
  phase: 'landforms',
  build(body, { latitudeDeg }) {
    const { province, patches } = mottlingOf(body);
    const edge = Math.sin(latitudeDeg * RADIANS_PER_DEGREE);
    const poleward = body.at.direction.y.abs().add(province.mul(0.12)).add(patches.mul(0.04));
    const hills = smoothstep(COVERED, CLEAR, body.read(LANDSCAPE).ruggedness).max(body.read(UPLANDS));
    const share = takenAsLevel(body, smoothstep(edge + EDGE, edge - EDGE, poleward).mul(hills.oneMinus()));
    const dry = takenAsLevel(body, smoothstep(edge, edge - EDGE, poleward));
    body.write(MANTLE, { share, dry });
    // The dry valleys of the hills are too faint in a map to repay their cost.
    bury(body, share.max(dry.mul(closeness(body).oneMinus())));
  },
});

export const airfallPlains = defineLandform({
  ...airfall,
  phase: 'laterLandforms',
  build(body, { color }) {
    const { province, patches, grain } = mottlingOf(body);
    const thickness = province.mul(0.4).add(patches.mul(0.2)).add(grain.mul(0.4)).add(0.7).saturate();
    const { share, dry } = body.read(MANTLE);
    soakUp(body, dry);
    body.deposit({ share, albedo: (under) => under.mix(rgb(color), thickness), unit: 'plains' });
    // What washes off the spurs gathers in the valleys, and under a sky that casts no shadows only that shows their shape.
    const { dissection } = body.read(LANDSCAPE);
    if (!dissection) return;
    const washed = smoothstep(0.5, -0.7, dissection.spur.add(grain.mul(0.4)))
      .mul(0.6)
      .add(dissection.floor.mul(0.4));
    body.deposit({ share: washed.mul(share.oneMinus()).mul(WASHED), albedo: rgb(color).scale(DAMP) });
  },
});
