import { headroomOf, irregularityOf } from '../../format/irregularity.js';
import type { Preset } from '../../modules/preset.js';
import { footprintOf } from '../../sphere/cube.js';

/**
 * Every level samples the field at this one footprint, about the spacing of the finest. So all vertices lie on one
 * surface, and a switch of level changes its tessellation only. At its own footprint each coarser level would lose
 * an octave, and ranges would sink as the camera left.
 */
export const MESH_FOOTPRINT = footprintOf(96);

export interface LodLevel {
  /** Quads around the equator. */
  segments: number;
  /** The level is drawn from this altitude up to the next level's. */
  fromAltitudeKm: number;
}

export const LOD_CLASSES: Record<Preset['lod']['class'], { segments: number[]; fromAltitudesKm: number[] }> = {
  terrestrial: { segments: [380, 296, 228, 172], fromAltitudesKm: [0, 2400, 5600, 7600] },
  rocky: { segments: [344, 268, 206, 156], fromAltitudesKm: [0, 2200, 5000, 5800] },
  generic: { segments: [320, 248, 192, 148], fromAltitudesKm: [0, 1800, 4000, 5200] },
};

/** An irregular body's cells are long on its flanks and show in its outline, so it keeps each level this much further. */
const IRREGULAR_REACH = 12;

/** The four whole-body meshes, finest first. Altitudes scale with the radius, so switches look alike at any size. */
export function lodLevels(preset: Preset): LodLevel[] {
  const { segments, fromAltitudesKm } = LOD_CLASSES[preset.lod.class];
  const reach = 1 + (IRREGULAR_REACH - 1) * irregularityOf(preset.terrainAmplitude);
  const headroomKm = headroomOf({ preset }) * preset.radiusKm;
  return segments.map((count, level) => ({
    segments: count,
    fromAltitudeKm:
      (level > 0 ? headroomKm : 0) + (reach * fromAltitudesKm[level] * preset.radiusKm) / preset.lod.referenceRadiusKm,
  }));
}
