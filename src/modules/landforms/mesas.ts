/** Old crust wasting away: tablelands with low scarps, which break up into mesas and at last into fields of knobs. */
import { bell, mix, ramp, smoothstep } from '../../graph/functions.js';
import { type Body, SIGNED } from '../../recipe/body.js';
import { earlier, intact } from '../patterns/layout.js';
import { mottlingOf } from '../patterns/mottling.js';
import { RUBBLE_FREQUENCY, rubbleOf } from '../patterns/rubble.js';
import type { Layer } from '../preset.js';
import { type Relief, raise } from '../terrain/landscape.js';

/** The heights of tablelands and of the roughness of old ground, as shares of a mesa's. */
const [TABLES, ROUGHNESS] = [0.36, 0.34];

export function mesas(body: Body, relief: Relief, { coverage, height }: Layer<'mesas'>): Relief {
  if (body.world.keptAbove) return relief;
  const { province, patches } = mottlingOf(body);
  const rubble = rubbleOf(body);
  const left = intact(body, relief);
  const blur = body.at.footprint.mul(RUBBLE_FREQUENCY).min(1);

  // The crust breaks up most where it ends: along the lowlands' edge and round the rims of basins.
  const edges = bell(earlier(body, 'lowlands').sub(0.6).mul(2.5)).max(bell(earlier(body, 'basins').sub(0.4).mul(2.5)));
  const wasting = edges
    .mul(0.5)
    .sub(province)
    .add(patches.mul(0.4))
    .sub(earlier(body, 'volcanic').mul(0.5))
    .add(coverage - 0.5);
  const broken = body.cause('brokenGround', smoothstep(-0.2, 0.55, wasting).mul(left));
  const cap = rubble.add(patches.mul(0.45)).add(mix(-0.85, 0.1, broken));
  const cliff = smoothstep(blur.mul(-0.5), blur.mul(0.5).add(0.2), cap);
  const mesa = mix(smoothstep(-0.2, 0.6, cap), cliff, 0.78).mul(ramp(0, 0.15, broken));

  const bed = patches.add(rubble.mul(0.27)).add(province.mul(0.5));
  const riser = blur.mul(0.3).add(0.03);
  const table = smoothstep(riser.neg(), riser, bed.add(0.12)).sub(smoothstep(-0.7, 0.46, bed));
  const old = relief.age.mul(left);
  const rough = old.mul(smoothstep(0.3, -0.4, bed)).add(0.07);
  const change = mesa
    .sub(broken.mul(0.3))
    .add(table.mul(old.add(left.mul(0.1))).mul(TABLES))
    .add(rubble.mul(rough).mul(ROUGHNESS));
  return raise(relief, body.cause('mesas', change, SIGNED).mul(height));
}
