/** From close by, a sample is no longer a blend: rock takes the steep spurs, snow the gullies and woods the valleys. */

import { mix, ramp, smoothstep } from '../../../graph/functions.js';
import { type Float, float } from '../../../graph/scalar.js';
import type { Body } from '../../../recipe/body.js';
import { inPatches, onGround, patchwork, whenClose } from '../../patterns/close.js';
import { mottlingOf } from '../../patterns/mottling.js';
import type { Dissection } from '../../terrain/landscape.js';
import type { Terrain } from '../../terrain/terrain.js';
import type { Cover } from './cover.js';

const UNDISSECTED: Dissection = { valley: float(0.35), spur: float(0), floor: float(0), glacial: float(0) };

/** About ±0.5: how much better than its surroundings a place is sheltered and watered. */
function shelter({ ruggedness, dissection = UNDISSECTED }: Terrain): Float {
  return dissection.valley
    .sub(0.35)
    .mul(ramp(0.5, 0.1, ruggedness).mul(0.6))
    .sub(dissection.spur.mul(0.5));
}

const groundPatches = (body: Body, { elevation }: Terrain): Float =>
  patchwork(body, 'ground patches', onGround(body, elevation));

export function closeCover(body: Body, terrain: Terrain, cover: Cover): Cover {
  const { slope, ruggedness, dissection = UNDISSECTED } = terrain;
  const patches = groundPatches(body, terrain);
  const sheltered = shelter(terrain);
  const steep = slope.sub(ruggedness.sqrt().mul(0.5)).mul(1.6);
  const crags = whenClose(
    body,
    cover.rock.max(
      smoothstep(0.35, 1, slope)
        .mul(ramp(0.1, 0.5, ruggedness))
        .mul(0.5),
    ),
    cover.rock,
  );
  const scrub = whenClose(body, cover.vegetation.max(ramp(0.05, 0.4, cover.humidity).mul(0.1)), cover.vegetation);
  const thickets = inPatches(body, scrub, sheltered.add(patches.mul(0.55)), 0.35);
  return {
    ...cover,
    vegetation: whenClose(body, mix(scrub, thickets, 0.6), cover.vegetation),
    rock: inPatches(body, crags, steep.min(0.5).mul(0.6).add(dissection.spur.mul(0.7)).add(patches.mul(0.45)), 0.2),
    snow: inPatches(
      body,
      whenClose(body, cover.snow.mul(smoothstep(0.4, 0.9, slope).mul(-0.25).add(1)), cover.snow),
      sheltered.mul(1.5).sub(steep.mul(0.35)).add(patches.mul(0.3)),
    ),
  };
}

/**
 * The share of trees. In dry country they keep to the valleys; in wet country the valleys' floors are the meadows.
 * Even unbroken forest has a few clearings.
 */
export function woodland(body: Body, terrain: Terrain, canopy: Float): Float {
  const { valley, spur } = terrain.dissection ?? UNDISSECTED;
  const favour = patchwork(body, 'woods', onGround(body, terrain.elevation))
    .mul(0.6)
    .add(mottlingOf(body).grain.mul(0.9))
    .add(
      valley
        .squared()
        .sub(0.2)
        .mul(mix(0.6, -0.6, smoothstep(0.2, 0.7, canopy))),
    )
    .sub(spur.mul(0.3));
  const stands = inPatches(body, canopy.mul(0.84).add(0.07), favour, 0.04);
  return whenClose(body, mix(canopy, stands, ramp(3e-4, 3e-5, body.at.footprint).mul(0.5).add(0.35)), canopy);
}

/** About ±0.5: stands of different ages, and beds of different rock. */
export const closeTone = (body: Body, terrain: Terrain): Float =>
  whenClose(body, groundPatches(body, terrain).mul(0.7).sub(shelter(terrain).mul(0.6)));
