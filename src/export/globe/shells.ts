/**
 * Clouds and air about a globe, in plain glTF, whose materials cannot tell the angle that they are seen at.
 *
 * So the air is one faint shell that veils the disc, and several that face inward. Only their far sides are drawn, and
 * the planet hides those but for a ring about its outline. They stack up toward the ground, as air does at the limb.
 */
import sharp from 'sharp';
import { faceChart } from '../../sampling/charts.js';
import { airUniforms } from '../../shading/air/air.js';
import { appearanceOf } from '../../shading/appearance.js';
import { mix } from '../../shading/curves.js';
import { srgbFromHex } from '../../shading/srgb.js';
import { FACE_NAMES, faceDirection } from '../../sphere/cube.js';
import { readRows } from '../charts/band-buffer.js';
import type { GlobeLayer } from '../defaults.js';
import { type ExportJob, sheetOf } from '../job.js';
import { emptyPart, insetUv, type ModelObject, type Part, type Skin } from '../model.js';
import type { Source } from '../source.js';

/** Along a face's edge. */
const SEGMENTS = { clouds: 40, air: 28 };
/** A shell's flat faces sag by up to a quarter of this, in radii, and must stay clear of what is under them. */
const CLEARANCE = 0.004;
const HALO_SHELLS = 10;
/** The halo is at least this deep, in radii, or it would be lost in a picture of the whole planet. */
const LEAST_HALO = 0.036;
/** The share of the air that lies over an unbroken deck of cloud. */
const OVER_A_DECK = 0.03;
const CLOUDS = 'cause.clouds';

/** Adds one face of a sphere to a part. Its normals point outward whichever way it faces, so the sun lights it alike. */
function addFace(part: Part, face: number, radius: number, segments: number, texels: number, facesIn = false): Part {
  const first = part.positions.length / 3;
  // Even angles.
  const along = Array.from({ length: segments + 1 }, (_, index) => Math.tan((Math.PI / 2) * (index / segments - 0.5)));
  for (const [row, t] of along.entries()) {
    for (const [column, s] of along.entries()) {
      const up = faceDirection(face, s, t);
      part.positions.push(...up.map((axis) => radius * axis));
      part.normals.push(...up);
      if (texels > 0) part.uvs.push(insetUv((s + 1) / 2, texels), insetUv((t + 1) / 2, texels));
      if (row === 0 || column === 0) continue;
      const [here, above] = [row, row - 1].map((line) => first + line * along.length + column);
      const corners = [above - 1, here - 1, above, above, here - 1, here];
      part.indices.push(...(facesIn ? corners.reverse() : corners));
    }
  }
  return part;
}

async function cloudSkin(job: ExportJob, { world }: Source, face: number, size: number): Promise<Skin> {
  const { clouds, cloudDeck } = appearanceOf(world.manifest);
  const [drawn] = await job.draw(sheetOf(faceChart(face, size, true)), [
    { kind: 'bytes', outputs: [CLOUDS], min: 0, max: 1 },
  ]);
  const [color, shade] = [clouds?.color, cloudDeck?.shadeColor].map((hex) => srgbFromHex(hex ?? '#ffffff'));
  // A deck's map is a tone, and any other's is a cover.
  const texels = Uint8Array.from({ length: 4 * 256 }, (_, at) => {
    const [value, channel] = [(at >> 2) / 255, at & 3];
    if (channel === 3) return cloudDeck ? 255 : Math.round(255 * (1 - Math.exp(1.25 * Math.log(1 - 0.995 * value))));
    return Math.round(255 * (cloudDeck ? mix(shade[channel], color[channel], value) : color[channel]));
  });
  const palette = new Uint32Array(texels.buffer);
  const rgba = Uint32Array.from(new Uint8Array(readRows(drawn)), (value) => palette[value]);
  const png = await sharp(new Uint8Array(rgba.buffer), { raw: { width: size, height: size, channels: 4 } })
    .png({ compressionLevel: 3, adaptiveFiltering: true })
    .toBuffer();
  job.noteEncoded();
  return { textures: { albedo: { png } }, isBlended: !cloudDeck };
}

/** The colour of a world's air and smog, and their optical depth straight down. */
function airOf({ world: { manifest } }: Source): { color: number[]; depth: number; smog: number; height: number } {
  const show = { atmosphere: true, clouds: true, rings: true };
  const uniforms = airUniforms(manifest, { eye: [0, 0, 1e3], exaggeration: 1, show });
  const [gas, haze, smogColor] = ['rayleighScattering', 'mieScattering', 'smogColor'].map(
    (name) => uniforms[name] as number[],
  );
  const smog = 3 * Number(uniforms.smogThickness);
  const scattered = gas.map((share, axis) => share + haze[axis] + smog * smogColor[axis]);
  const depth = Math.max(1e-9, ...scattered);
  const brightest = mix(1, Math.max(...smogColor), Math.min(1, smog));
  return {
    color: scattered.map((share) => (brightest * share) / depth),
    depth,
    smog,
    height: Number(uniforms.airTop) - 1,
  };
}

/** `veiling` is the share of the air that lies over what is seen. */
function airObjects(source: Source, over: number, veiling: number): ModelObject[] {
  const { color, depth, smog, height } = airOf(source);
  const shell = (name: string, radius: number, tint: number[], opacity: number, facesIn: boolean): Part => {
    const part = emptyPart(name, { textures: {}, color: [...tint, opacity], isBlended: true });
    for (const face of FACE_NAMES.keys()) addFace(part, face, radius, SEGMENTS.air, 0, facesIn);
    return part;
  };
  const top = Math.max(1 + Math.max(height, LEAST_HALO), over + CLEARANCE);
  /** Of the air that a ray passes through, if it comes no lower than a share of the way up. */
  const slantDepth = (share: number): number =>
    Math.min(3, 9 * depth + 2 * smog) * (Math.exp(-3.5 * share) - Math.exp(-3.5));
  const halo = Array.from({ length: HALO_SHELLS }, (_, index) => {
    const [from, to] = [index, index + 1].map((step) => step / HALO_SHELLS);
    // Light that has been scattered again and again is paler.
    const tint = color.map((share) => mix(share, Math.max(...color), 0.2 * (1 - from) * (1 - from)));
    return shell(`halo${index}`, mix(1, top, to), tint, 1 - Math.exp(slantDepth(to) - slantDepth(from)), true);
  });
  const veil = shell('air', over, color, 1 - Math.exp(-veiling * (0.2 * depth + 0.4 * smog)), false);
  return [
    { name: 'atmosphere', parts: [veil] },
    { name: 'halo', parts: halo },
  ];
}

/** Those of the layers that a world has. */
export function layersOf(
  source: Source,
  wanted: readonly GlobeLayer[],
  onWarning?: (message: string) => void,
): GlobeLayer[] {
  const { clouds, atmosphere } = appearanceOf(source.world.manifest);
  const has = { clouds: clouds && source.field.outputs.includes(CLOUDS), atmosphere };
  for (const layer of wanted.filter((name) => !has[name])) {
    onWarning?.(`${source.world.folder} has no ${layer}, so --layers adds none`);
  }
  return wanted.filter((name) => has[name]);
}

/** `summit` is the radius of the highest ground, which the shells lie over. */
export async function shellsOf(
  job: ExportJob,
  source: Source,
  layers: GlobeLayer[],
  size: number,
  summit: number,
): Promise<ModelObject[]> {
  const { manifest } = source.world;
  const objects: ModelObject[] = [];
  let radius = summit + CLEARANCE / 4;
  if (layers.includes('clouds')) {
    radius = Math.max(radius, 1 + CLEARANCE, 1 + (appearanceOf(manifest).clouds?.altitudeKm ?? 0) / manifest.radiusKm);
    const skins = await Promise.all(FACE_NAMES.map((_, face) => cloudSkin(job, source, face, size)));
    const parts = skins.map((skin, face) =>
      addFace(emptyPart(`clouds-${FACE_NAMES[face]}`, skin), face, radius, SEGMENTS.clouds, size),
    );
    objects.push({ name: 'clouds', parts });
  }
  const veiling = layers.includes('clouds') && appearanceOf(manifest).cloudDeck ? OVER_A_DECK : 1;
  return layers.includes('atmosphere') ? [...objects, ...airObjects(source, radius + CLEARANCE / 2, veiling)] : objects;
}
