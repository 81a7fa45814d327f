import sharp from 'sharp';
import type { StoredWorld } from '../files/stored-world.js';
import { emptyPart, type Part } from './model.js';

const SEGMENTS = 256;

/** The world's rings, if it has any, as a flat band in the equator's plane. */
export async function ringPart(world: StoredWorld): Promise<Part | undefined> {
  const { rings, radiusKm } = world.manifest;
  if (!rings) return undefined;
  const [color, opacity] = await Promise.all([world.read(rings.color), world.read(rings.opacity)]);
  const png = await sharp(color).joinChannel(opacity).png().toBuffer();
  const part = emptyPart('rings', { textures: { albedo: { png } }, isSheer: true });
  for (let segment = 0; segment < SEGMENTS; segment++) {
    const angle = (2 * Math.PI * segment) / SEGMENTS;
    for (const [u, km] of [rings.innerRadiusKm, rings.outerRadiusKm].entries()) {
      part.positions.push((km / radiusKm) * Math.sin(angle), 0, (km / radiusKm) * Math.cos(angle));
      part.normals.push(0, 1, 0);
      part.uvs.push(u, 0.5);
    }
    const [here, next] = [2 * segment, 2 * ((segment + 1) % SEGMENTS)];
    part.indices.push(here, here + 1, next + 1, here, next + 1, next);
  }
  return part;
}
