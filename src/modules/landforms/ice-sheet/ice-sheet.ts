/** An old basin, and the ice that has since filled it to a level, so that its shore follows the ground. */

import { bell, mix, ramp, smoothstep } from '../../../graph/functions.js';
import { float, when } from '../../../graph/scalar.js';
import { whenVec3 } from '../../../graph/vector.js';
import { CAUSES, elevationPerRadius, takenAsLevel } from '../../../recipe/body.js';
import { rgb } from '../../../recipe/color.js';
import { defineLandform } from '../../../recipe/module.js';
import { renew } from '../../patterns/crust.js';
import { mottlingOf } from '../../patterns/mottling.js';
import { BLOCKS } from '../block-mountains/block-mountains.js';
import { bandsOf, rubbleOf } from '../detail.js';
import { ICE_SHEET } from './keys.js';
import { ICE_PLAN } from './outline.js';
import { iceSurface } from './surface.js';

/** In radii of the main lobe: the width of the basin's wall, and how far beyond the shore ice may lie in hollows. */
const [WALL, PONDS] = [0.4, 0.3];
/** As shares of the sheet's depth: the ice's thickness, the rim's height, and that of the pitted upland's relief. */
const [THICKNESS, RIM, PITTED] = [0.3, 0.2, 0.55];
/** The causes of what the ice wipes out. */
const ERASED = ['craters', 'craterFloors', 'ejecta', 'rays', 'freshRock', 'surfaceAge', 'grabens', 'scarps'];

export const iceBasin = defineLandform({
  ...ICE_SHEET,
  phase: 'crust',
  build(body, { depth }) {
    const { inside, upland } = body.read(ICE_PLAN);
    const sunk = smoothstep(-WALL, 0.06, inside);
    const floor = ramp(0, 0.3, inside).mul(THICKNESS).add(sunk.mul(1.04));
    const rim = bell(inside.add(WALL).div(1.5 * WALL)).mul(sunk.oneMinus());
    // Frost that has turned to vapour and back has left the upland a maze of pits and ridges.
    const { hills, hummocks, rubble } = bandsOf(body);
    const pits = smoothstep(-0.1, 0.5, hills.add(hummocks.mul(0.5)).add(rubble.mul(0.12)));
    const rough = upland.mul(smoothstep(-0.5, 0.3, mottlingOf(body).patches));
    const maze = float(0.4).sub(pits.mul(0.6)).sub(hummocks.abs().mul(0.3)).mul(rough).mul(sunk.oneMinus());
    body.raise(rim.mul(RIM).sub(floor).add(takenAsLevel(body, maze).mul(PITTED)).mul(depth), sunk.oneMinus());
    renew(body, mix(0.02, 1, smoothstep(0.1, -0.25, inside)).mul(mix(1, 0.03, smoothstep(0, 0.6, upland))));
  },
});

/** It comes after every other landform, since it buries even the smallest craters. */
export const iceSheet = defineLandform({
  ...ICE_SHEET,
  phase: 'laterLandforms',
  build(body, settings) {
    const { inside, upland } = body.read(ICE_PLAN);
    const { province, patches, grain } = mottlingOf(body);
    const blocks = body.read(BLOCKS);
    const under = float(-settings.depth).sub(body.elevation);
    // Away from the shore only a mountain can stand above the ice, whatever else was raised there.
    const offshore = ramp(0.12, 0.3, inside).mul(ramp(0.02, 0, blocks));
    const depth = mix(under, under.max(0.05), offshore).sub(ramp(0, -PONDS, inside).squared().mul(2));
    const shore = body.at.footprint.mul(5).add(0.0004).min(0.04);
    const ice = body.cause('iceSheet', takenAsLevel(body, smoothstep(shore.neg(), shore, depth)));
    const isIce = ice.gt(0);
    const surface = iceSurface(body, inside, settings);
    const relief = when(isIce, surface.height.mul(ramp(0, 0.02, depth)).mul(elevationPerRadius(body, 0.002)));
    body.raise(takenAsLevel(body, relief.sub(settings.depth).mul(ice)), ice.oneMinus());
    body.cause('iceTroughs', when(isIce, surface.troughs.mul(ice)));
    for (const name of ERASED) {
      const cause = body.read(CAUSES)[name];
      if (cause?.kind === 'scalar') body.cause(name, cause.value.mul(ice.oneMinus()), cause);
    }

    const [clean, dust] = [rgb(settings.color), rgb(settings.troughColor)];
    const apron = ramp(-0.2, 0.05, inside)
      .mul(ramp(0.25, 0, blocks))
      .mul(0.55 * settings.frost);
    const lying = upland.max(apron);
    const ragged = grain.mul(0.6).add(rubbleOf(body).mul(0.4)).add(patches.mul(0.7));
    const dusting = lying.add(ragged.mul(lying).mul(lying.oneMinus()).mul(1.7));
    const crisp = body.at.footprint.mul(300).add(0.03).min(0.4);
    const frost = mix(smoothstep(0.05, 0.9, dusting), smoothstep(crisp.neg(), crisp, dusting.sub(0.5)), 0.3);
    body.deposit({ share: frost.mul(0.92), albedo: clean.mul([0.96, 0.99, 1.04]).scale(grain.mul(0.05).add(0.94)) });
    // The ice is dustier where it is wasting, and clean where frost settles.
    const wasting = smoothstep(-0.3, 0.7, province.add(patches.mul(0.3)).sub(inside.mul(0.5)).add(0.2)).mul(0.2);
    const albedo = clean.mix(dust, surface.dust.add(wasting).saturate()).scale(surface.tone.mul(0.045).add(1));
    body.deposit({
      share: ice,
      albedo: whenVec3(isIce, albedo),
      roughness: 0.7,
      cover: 'snow',
      unit: 'ice',
      isOnTop: true,
    });
  },
});
