/** The ground that valleys are cut into, and how much of it they may replace. */
import { sampleCubic } from '../../graph/grid.js';
import type { Float, FloatLike } from '../../graph/scalar.js';
import type { Vec3 } from '../../graph/vector.js';
import { type Body, signal } from '../../recipe/body.js';
import { LEAST_TRUNK } from '../../simulation/valleys/main-reaches.js';
import type { Valleys } from '../../simulation/valleys/valleys.js';
import { gridOf, LANDSCAPE, WORLD } from '../terrain/landscape.js';

export interface Catchment {
  valleys: Valleys;
  /** The sample's place on the network's sphere, and how much larger things are there. */
  onGrid: Vec3;
  magnification: number;
  trueGradient(seen: Vec3): Vec3;
  /** The strength of the lens that magnifies them. */
  lens?: number;
  /** The part of the elevation that the valleys replace. On a height map finer than the network, they only add to it. */
  replaced?: Float;
  /** How much of that they replace, away from the larger rivers. */
  strength: FloatLike;
  /** Which streams are drawn, and whether the larger ones need corridors through the ground's own forms. */
  streams: 'all' | 'all, with corridors' | 'trunks';
  /** The cells of temperate land that drain to the smallest of the larger ones. */
  leastTrunk: number;
  /** They may neither flood land nor raise it from the sea. */
  keepsCoasts: boolean;
}

/** Given by ground that has a network of its own. The world's comes first. */
export const OWN_CATCHMENT = signal<Catchment | undefined>(() => undefined);

/** A height map with more pixels than this to a cell has forms that the network knows nothing of. */
const MOST_PIXELS = 1.5;
/** Real hillsides are ever smoother under this length, so valleys below a smaller pixel are fainter. */
const VALLEY_KM = 0.5;

export function catchmentOf(body: Body): Catchment | undefined {
  const { valleys, grids, hasImportedCoasts } = body.read(WORLD);
  if (!valleys) return body.read(OWN_CATCHMENT);
  const { at, importedPixel, elevation, radiusKm } = body;
  const { onGrid } = body.read(LANDSCAPE);
  const common = { valleys, onGrid, magnification: 1, leastTrunk: LEAST_TRUNK, trueGradient: (seen: Vec3) => seen };
  if (!importedPixel) {
    return {
      ...common,
      replaced: sampleCubic(valleys.ground ?? gridOf(body, 'elevation'), onGrid),
      strength: 1,
      streams: valleys.ground ? 'trunks' : grids.formed ? 'all, with corridors' : 'all',
      keepsCoasts: false,
    };
  }
  const isFiner = MOST_PIXELS * importedPixel < Math.PI / 2 / valleys.network.cells;
  const strength = Math.min(1, Math.sqrt((importedPixel * radiusKm) / VALLEY_KM));
  return {
    ...common,
    onGrid: at.direction,
    replaced: isFiner ? undefined : elevation,
    strength,
    leastTrunk: LEAST_TRUNK / (strength * strength),
    streams: isFiner || strength < 1 ? 'trunks' : 'all',
    keepsCoasts: Boolean(hasImportedCoasts),
  };
}
