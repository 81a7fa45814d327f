import type { StoredGrid } from '../graph/grid.js';
import type { Lattice } from '../sphere/lattice.js';
import type { Runner } from './runner.js';

/** Cells along a face's edge at the first level: about one degree. */
export const COARSE_CELLS = 96;

/** `basins` are hollows that sink after erosion and hold lakes, in elevation. */
export type GroundByNode = {
  elevation: Float32Array;
  basins: Float32Array;
  /** Given where landforms lie on continents: the elevation without them, and with them before the sea was levelled. */
  crust?: Float32Array;
  formed?: Float32Array;
};

/** Where a world's ground comes from, before water has touched it. */
export interface TerrainSource {
  /** On the coarse grid. */
  ground: GroundByNode;
  groundOn(grid: Lattice, run: Runner): Promise<GroundByNode>;
  /** How far each coarse node tends to sink after erosion. Without it, coasts stay exactly where they are. */
  sinking?: Float32Array;
  /** The ground is as water left it already, and is not eroded again. */
  isFinished?: boolean;
  /** How far it was lowered to put the shore at 0. */
  seaLevel?: number;
  grids: Partial<Record<'continent' | 'plates' | 'uplift' | 'strike' | 'ragged', StoredGrid>>;
}
