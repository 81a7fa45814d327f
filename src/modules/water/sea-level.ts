/** The ground of a body that has neither continents nor a height map: its landforms, and the survey of them if any. */
import { sampleCubic, sampleLinear } from '../../graph/grid.js';
import { selectVec3, vec3 } from '../../graph/vector.js';
import type { Body } from '../../recipe/body.js';
import type { GridName } from '../../simulation/world.js';
import { addLandforms } from '../landforms/landforms.js';
import { RUGGED } from '../shapes/continents.js';
import { level, type Relief, raise } from '../terrain/landscape.js';

export function shapedGround(body: Body): Relief {
  const { direction } = body.at;
  const landforms = addLandforms(body, level(direction));
  const { seaLevel, grids } = body.world;
  if (seaLevel === undefined || !grids.elevation) return landforms;

  const relief = grids.lift ? raise(landforms, sampleCubic(grids.lift, direction)) : landforms;
  const read = (name: GridName) => sampleLinear(body.grid(name), direction);
  // Islands have a finer grid than the survey's.
  if (body.world.islands) return { ...relief, kept: relief.elevation };
  const elevation = relief.elevation.sub(seaLevel);
  const surveyed = vec3(read('gradientX'), read('gradientY'), read('gradientZ'));
  const { gradient } = relief;
  return {
    ...relief,
    elevation,
    kept: elevation,
    gradient: selectVec3(gradient.dot(gradient).gt(surveyed.dot(surveyed)), gradient, surveyed),
    ruggedness: relief.ruggedness.max(read('steepness').div(RUGGED).saturate()),
    exposure: relief.exposure.add(read('exposure')).clamp(-1, 1),
    prominence: read('prominence'),
    cell: Math.PI / 2 / grids.elevation.cells,
  };
}
