/** Floods a body that has neither continents nor a height map, by the world's survey of its landforms. */

import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import type { Float } from '../../graph/scalar.js';
import { selectVec3, vec3 } from '../../graph/vector.js';
import { broadGradient, ELEVATION, setGround } from '../../recipe/body.js';
import type { GroundStep } from '../../recipe/module.js';
import type { GridName } from '../../simulation/world.js';
import { changeLandscape, gridOf, LANDSCAPE, RUGGED, WORLD } from '../terrain/landscape.js';

export const surveyedGround: GroundStep = {
  phase: 'water',
  build(body) {
    const { seaLevel, grids, valleys } = body.read(WORLD);
    if (seaLevel === undefined || !grids.elevation) return;
    const { direction } = body.at;
    const lifted = [grids.lift, grids.raised].reduce(
      (total, grid) => (grid ? total.add(sampleCubic(grid, direction)) : total),
      body.elevation,
    );
    const silted = valleys?.silt ? lifted.add(sampleCubic(valleys.silt, direction).max(0)) : lifted;
    const elevation = body.write(ELEVATION, silted.sub(seaLevel));
    // Ground that knows its own shore has a finer grid than the survey's.
    if (body.read(LANDSCAPE).shore) return;
    const read = (name: GridName): Float => sampleLinear(gridOf(body, name), direction);
    // A crater's wall may be far steeper than the survey's grid can show.
    const surveyed = vec3(read('gradientX'), read('gradientY'), read('gradientZ'));
    setGround(body, elevation, (own) => selectVec3(own.dot(own).gt(surveyed.dot(surveyed)), own, surveyed));
    changeLandscape(body, {
      trend: broadGradient(body),
      ruggedness: read('steepness').div(RUGGED).saturate(),
      exposure: read('exposure'),
      prominence: read('prominence'),
      cell: Math.PI / 2 / grids.elevation.cells,
    });
  },
};
