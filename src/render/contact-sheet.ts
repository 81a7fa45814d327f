/** One planet seen in every way that its source allows. */
import { CHANNELS, type ChannelName, channelsWrittenBy } from '../format/channels.js';
import { irregularityOf } from '../format/irregularity.js';
import type { ImportEntry } from '../format/manifest.js';
import { LIT_CHANNELS } from '../sampling/pictures/field-scene.js';
import { globeFootprint, renderGlobe } from '../sampling/pictures/globe.js';
import type { GroundSource } from '../sampling/pictures/ground-source.js';
import { Relief } from '../sampling/pictures/relief.js';
import { bestCrop, bestSide, scoutLand } from '../sampling/pictures/scout.js';
import { type Survey, surveyView } from '../sampling/pictures/survey.js';
import { frameAt, globeView, mapView } from '../sampling/pictures/views.js';
import type { LatLon } from '../sampling/place.js';
import type { ShadedWorld } from '../shading/cpu/shader.js';
import { facePoint, type Triple } from '../sphere/cube.js';
import { type Frame, fromFrame } from '../sphere/directions.js';
import {
  biomeLegend,
  biomeShader,
  channelShader,
  GRAZING_SUN_DEG,
  grazingShader,
  paint,
  type Shader,
  srgbFromLight,
} from './diagnostics.js';
import { facing, irregularView, levelsAt } from './irregular-view.js';
import type { SeedReport } from './land-figures.js';
import { GAP, layOut, type Panel, type Sheet } from './layout.js';
import { renderSilhouette } from './silhouette.js';

/** What a sheet asks its source for. */
export const SHEET_CHANNELS: readonly ChannelName[] = [...new Set([...LIT_CHANNELS, ...channelsWrittenBy('preview')])];

export interface Subject {
  title: string;
  radiusKm: number;
  /** Below this footprint, in radians, there is no more detail to see. */
  finestFootprint: number;
  /** Good down to that footprint, and on those cube faces if any are listed. */
  ground(channels: readonly ChannelName[], footprint: number, faces?: number[]): Promise<GroundSource>;
  /** For a globe that is `pixels` across. */
  shadedWorld(pixels: number, toEye: Triple): Promise<ShadedWorld>;
  measure(): Promise<SeedReport>;
  /** What a baked world's manifest says of the user's image. */
  imported?: ImportEntry;
}

export interface Framing {
  panelSize: number;
  /** Where both the globes and the crop look. */
  at?: LatLon;
  widthKm?: number;
}

const COLUMNS = 3;
/** The globes that fill the first two rows. Any others follow. */
const FIRST_PANELS = ['lit', 'albedo', 'grazing', 'silhouette', 'biomes', 'normals'];
/** The crop's width in radians, unless asked: as close as the source stays sharp, within these bounds. */
const CROP_SPANS = { min: 0.2, max: 0.7 };
const PIXELS_PER_TEXEL = 1.5;
/** Toward the sun, in a camera's axes. The crop's is low, for relief, and the night's leaves only a crescent. */
const CROP_SUN: Triple = [-0.62, 0.48, 0.62];
const NIGHT_SUN: Triple = [-0.64, 0.48, -0.6];

const placeText = ({ latitudeDeg, longitudeDeg }: LatLon): string => `${latitudeDeg},${longitudeDeg}`;

/** A channel with no light on it, or nothing if the source lacks it. */
function channelPanel(survey: Survey, name: ChannelName): Panel | undefined {
  const planes = survey[name];
  if (!planes) return undefined;
  const label = name[0].toUpperCase() + name.slice(1);
  const panel = (shader: Shader): Panel => ({ name, label, picture: paint(survey, shader, true) });
  if (planes instanceof Float32Array) return panel(channelShader([planes, planes, planes]));
  if (!Array.isArray(planes)) return { ...panel(biomeShader(planes)), legend: biomeLegend(Object.keys(planes)) };
  const { kind } = CHANNELS[name];
  if (kind !== 'normal') return panel(channelShader(planes, kind === 'light' ? srgbFromLight : undefined));
  return {
    ...panel(channelShader(planes, (part) => 0.5 + 0.5 * part)),
    name: 'normals',
    label: 'Normals, in planet space',
  };
}

function globePanels(ground: GroundSource, world: ShadedWorld, place: LatLon, size: number): Panel[] {
  const frame = frameAt(place);
  const footprint = globeFootprint(world.manifest, ground.amplitude, size, false);
  const unlit = channelsWrittenBy('preview');
  const silhouette = renderSilhouette(ground, frame, size, footprint);
  const relief = irregularityOf(ground.amplitude) > 0 ? new Relief(ground) : undefined;
  const view = relief ? irregularView(relief, frame, silhouette, footprint) : globeView(frame, size, 1 / footprint);
  const survey = surveyView(ground, view, [...unlit, 'surface']);
  const { normal, emission, directions } = survey;
  const panels: (Panel | undefined)[] = [
    { name: 'lit', label: `Lit, above ${placeText(place)}`, picture: renderGlobe(ground, world, frame, size) },
    normal && {
      name: 'grazing',
      label: `Grazing light, sun at ${GRAZING_SUN_DEG}°`,
      picture: paint(survey, grazingShader(relief ? levelsAt(relief, directions) : directions, normal, frame), true),
    },
    { name: 'silhouette', label: 'Silhouette', picture: silhouette },
    ...unlit.map((name) => channelPanel(survey, name)),
    emission && {
      name: 'night',
      label: 'The same side at night',
      picture: renderGlobe(ground, world, frame, size, { sun: NIGHT_SUN, without: ['rings'] }),
    },
  ];
  const rank = ({ name }: Panel): number =>
    FIRST_PANELS.includes(name) ? FIRST_PANELS.indexOf(name) : FIRST_PANELS.length;
  return panels.filter((panel) => panel !== undefined).sort((a, b) => rank(a) - rank(b));
}

/** The cube faces that a square shows, with a wide margin. `half` is from its middle to its side, in radii. */
function facesUnder(frame: Frame, half: number): number[] {
  const steps = Array.from({ length: 41 }, (_, step) => (1.2 * half + 0.01) * (step / 20 - 1));
  const faceAt = (east: number, north: number): number =>
    facePoint(...fromFrame(frame, east, north, Math.sqrt(Math.max(0, 1 - east * east - north * north))))[0];
  return [...new Set(steps.flatMap((east) => steps.map((north) => faceAt(east, north))))];
}

/** Lit, with no air or cloud in the way. `span` is the angle between the middles of its sides. */
async function cropPanel(
  subject: Subject,
  world: ShadedWorld,
  place: LatLon,
  span: number,
  size: number,
): Promise<Panel> {
  const above = frameAt(place);
  const half = Math.sin(span / 2);
  const footprint = (2 * half) / size;
  // One part of an irregular body may stand before another, or shade it.
  const isIrregular = irregularityOf(Number(world.manifest.preset.terrainAmplitude ?? 0)) > 0;
  const ground = await subject.ground(LIT_CHANNELS, footprint, isIrregular ? undefined : facesUnder(above, half));
  const { frame, centre } = isIrregular ? facing(ground, above.up, footprint) : { frame: above, centre: undefined };
  const without = ['atmosphere', 'clouds', 'rings'] as const;
  const widthKm = Number((span * subject.radiusKm).toPrecision(3));
  return {
    name: 'crop',
    label: `Crop at ${placeText(place)}, ${widthKm} km wide`,
    picture: renderGlobe(ground, world, frame, size, { sun: CROP_SUN, footprint, centre, without }),
  };
}

/** Equirectangular albedo, or the light of a body that is all glowing gas. Nothing if the source has neither. */
function mapPanel(ground: GroundSource, width: number): Panel | undefined {
  const survey = surveyView(ground, mapView(width), ['albedo', 'emission']);
  const { albedo, emission } = survey;
  const isGlowingGas = emission && !ground.outputs.includes('surface') && ground.amplitude === 0;
  const shader = isGlowingGas ? channelShader(emission, srgbFromLight) : albedo && channelShader(albedo);
  return shader && { name: 'map', label: 'Flat map', picture: paint(survey, shader) };
}

export async function renderContactSheet(subject: Subject, framing: Framing, signal?: AbortSignal): Promise<Sheet> {
  const { panelSize, at, widthKm } = framing;
  const ground = await subject.ground(SHEET_CHANNELS, 2 / panelSize);
  const land = at ? [] : scoutLand(ground);
  const place = at ?? bestSide(land);
  const world = await subject.shadedWorld(panelSize, frameAt(place).up);
  const sharpSpan = (subject.finestFootprint * panelSize) / PIXELS_PER_TEXEL;
  const span = widthKm ? widthKm / subject.radiusKm : Math.min(CROP_SPANS.max, Math.max(CROP_SPANS.min, sharpSpan));

  const panels = globePanels(ground, world, place, panelSize);
  signal?.throwIfAborted();
  panels.push(await cropPanel(subject, world, at ?? bestCrop(land, span), span, panelSize));
  signal?.throwIfAborted();
  const map = mapPanel(ground, 2 * panelSize + GAP);
  if (map) panels.push(map);
  return layOut(subject.title, panels, panelSize, COLUMNS);
}
