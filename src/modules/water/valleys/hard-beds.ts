/** Where hard beds lie flat they cap a plateau, and where they are folded they stand out as long ridges. */
import { mix, narrow, ramp, smoothMin } from '../../../graph/functions.js';
import { sampleCubic, sampleLinear } from '../../../graph/grid.js';
import { type Float, select, when } from '../../../graph/scalar.js';
import { broadNoise, fractal } from '../../../noise/fractal.js';
import type { Body } from '../../../recipe/body.js';
import { alongStrike } from '../../../simulation/tectonics/strike.js';
import type { Valleys } from '../../../simulation/valleys/valleys.js';
import { gridOf, LANDSCAPE } from '../../terrain/landscape.js';
import type { Reshape } from './valley.js';

/** Ridges to a cell across the strike, and how many times longer they are than wide. */
const [FOLDS, FOLD_STRETCH] = [0.5, 7];
/** What is left of the relief on top of a plateau. */
const ON_PLATEAU = 0.2;

/** Heights count from `ceiling`, which lies `headroom` above the grid's own ground. */
export function hardBeds(body: Body, { network, country }: Valleys, ceiling: Float, headroom: Float): Reshape {
  const { at } = body;
  const { onGrid } = body.read(LANDSCAPE);
  const cell = Math.PI / 2 / network.cells;
  const structure = narrow(sampleLinear(country.structure, onGrid));
  const [flat, folded] = [structure.max(0), structure.neg().max(0)];
  const caprock = when(flat.gt(0), narrow(sampleCubic(country.caprock, onGrid).sub(ceiling)).div(cell));
  const usual = narrow(headroom).div(3 * cell);

  const strike = alongStrike(at, sampleCubic(gridOf(body, 'strike'), at.direction), FOLD_STRETCH);
  const kinks = fractal(at, body.random.fork('kinks'), {
    frequency: 0.5 / cell,
    octaves: 4,
    gain: 0.4,
    lacunarity: 2.6,
  });
  const beds = broadNoise(strike.direction, body.random.fork('beds'), FOLDS / cell).add(kinks.mul(0.13));
  const blur = at.footprint.mul((0.5 * FOLDS) / cell);
  const crest = (level: number, width: number): Float => {
    const from = beds.sub(level);
    return ramp(width, 0, from.squared().add(blur.squared()).add(1e-6).sqrt().add(from.mul(0.3)));
  };
  const ridges = when(
    folded.gt(0),
    crest(0.03, 0.17)
      .max(crest(-0.3, 0.12).mul(0.7))
      .add(ramp(0.2, 0.5, beds))
      .mul(usual.mul(0.7)),
  );

  const isPlain = structure.abs().le(0);
  return (above, bed, clearing) => {
    const top = caprock.sub(bed).max(clearing.mul(0.8)).max(usual.mul(0.01));
    const rim = usual.mul(at.footprint.div(cell).add(0.002));
    const capped = mix(smoothMin(above, top, rim.min(top)), above, ON_PLATEAU);
    const ridged = above.mul(0.75).add(ridges.mul(above).div(above.add(usual.mul(0.2))));
    return {
      above: when(isPlain.not(), mix(mix(above, capped, flat), ridged, folded), above),
      kept: when(isPlain.not(), select(above.gt(top), flat.mul(ON_PLATEAU - 1).add(1), 1), 1),
    };
  };
}
