/** One planet seen in every way that its source allows. */
import { CHANNELS, type ChannelName, channelsWrittenBy } from '../format/channels.js';
import type { RingStrip } from '../modules/skies/rings.js';
import { renderGlobe } from '../sampling/pictures/globe.js';
import { bestCrop, bestSide, scoutLand } from '../sampling/pictures/scout.js';
import type { SurfaceSource } from '../sampling/pictures/source.js';
import { surveyView } from '../sampling/pictures/survey.js';
import { cropView, frameAt, mapView } from '../sampling/pictures/views.js';
import type { LatLon } from '../sampling/place.js';
import { type Picture, paint, plainBackdrop, type Shader, SPACE_COLOR, type Survey } from '../shading/picture.js';
import {
  type Air,
  airBackdrop,
  CROP_SUN,
  LIT_CHANNELS,
  NIGHT_SUN,
  sunlitShader,
  toDisplay,
} from '../shading/sunlight.js';
import { biomeLegend, biomeShader, channelShader, GRAZING_SUN_DEG, grazingShader } from './diagnostics.js';
import { GAP, layOut, type Panel, type Sheet } from './layout.js';
import { renderSilhouette } from './silhouette.js';

/** What a sheet asks its source for. */
export const SHEET_CHANNELS: readonly ChannelName[] = [...new Set([...LIT_CHANNELS, ...channelsWrittenBy('preview')])];

export interface Subject {
  title: string;
  source: SurfaceSource;
  radiusKm: number;
  air: Air | null;
  rings?: RingStrip | null;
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

const placeText = ({ latitudeDeg, longitudeDeg }: LatLon): string => `${latitudeDeg},${longitudeDeg}`;

const paintGlobe = (survey: Survey, shader: Shader): Picture => paint(survey, shader, plainBackdrop(SPACE_COLOR));

/** A channel with no light on it, or nothing if the source lacks it. */
function channelPanel(survey: Survey, name: ChannelName): Panel | undefined {
  const planes = survey[name];
  if (!planes) return undefined;
  const label = name[0].toUpperCase() + name.slice(1);
  const panel = (shader: Shader): Panel => ({ name, label, picture: paintGlobe(survey, shader) });
  if (planes instanceof Float32Array) return panel(channelShader([planes, planes, planes]));
  if (!Array.isArray(planes)) return { ...panel(biomeShader(planes)), legend: biomeLegend(Object.keys(planes)) };
  const { kind } = CHANNELS[name];
  if (kind !== 'normal') return panel(channelShader(planes, kind === 'light' ? toDisplay : undefined));
  return {
    ...panel(channelShader(planes, (part) => 0.5 + 0.5 * part)),
    name: 'normals',
    label: 'Normals, in planet space',
  };
}

async function globePanels({ source, air, rings }: Subject, place: LatLon, size: number): Promise<Panel[]> {
  const { frame, survey, lit } = await renderGlobe(source, air, place, size);
  const { normal, emission, directions, view } = survey;
  const panels: (Panel | undefined)[] = [
    {
      name: 'lit',
      label: `Lit, above ${placeText(place)}`,
      picture: rings ? (await renderGlobe(source, air, place, size, rings)).lit : lit,
    },
    normal && {
      name: 'grazing',
      label: `Grazing light, sun at ${GRAZING_SUN_DEG}°`,
      picture: paintGlobe(survey, grazingShader(directions, normal, frame)),
    },
    { name: 'silhouette', label: 'Silhouette', picture: await renderSilhouette(source, frame, size, view.footprint) },
    ...channelsWrittenBy('preview').map((name) => channelPanel(survey, name)),
    emission && {
      name: 'night',
      label: 'The same side at night',
      picture: paint(survey, sunlitShader(survey, frame, NIGHT_SUN, air), airBackdrop(NIGHT_SUN, air)),
    },
  ];
  const rank = ({ name }: Panel): number =>
    FIRST_PANELS.includes(name) ? FIRST_PANELS.indexOf(name) : FIRST_PANELS.length;
  return panels.filter((panel) => panel !== undefined).sort((a, b) => rank(a) - rank(b));
}

/** Lit, with no air or cloud in the way. */
async function cropPanel({ source, radiusKm }: Subject, place: LatLon, span: number, size: number): Promise<Panel> {
  const frame = frameAt(place);
  const survey = await surveyView(source, cropView(frame, size, span));
  const widthKm = Number((span * radiusKm).toPrecision(3));
  // Without roughness there is no glint, which from so near would wash out all the water.
  const shader = sunlitShader({ ...survey, clouds: undefined, roughness: undefined }, frame, CROP_SUN, null);
  return { name: 'crop', label: `Crop at ${placeText(place)}, ${widthKm} km wide`, picture: paint(survey, shader) };
}

/** Equirectangular albedo, or nothing if the source has none. */
async function mapPanel(source: SurfaceSource, width: number): Promise<Panel | undefined> {
  const survey = await surveyView(source, mapView(width));
  return survey.albedo && { name: 'map', label: 'Flat map', picture: paint(survey, channelShader(survey.albedo)) };
}

export async function renderContactSheet(subject: Subject, framing: Framing, signal?: AbortSignal): Promise<Sheet> {
  const { source, radiusKm } = subject;
  const { panelSize, at, widthKm } = framing;
  const land = at ? [] : await scoutLand(source);
  const sharpSpan = (source.finestFootprint * panelSize) / PIXELS_PER_TEXEL;
  const span = widthKm ? widthKm / radiusKm : Math.min(CROP_SPANS.max, Math.max(CROP_SPANS.min, sharpSpan));

  const panels = await globePanels(subject, at ?? bestSide(land), panelSize);
  signal?.throwIfAborted();
  panels.push(await cropPanel(subject, at ?? bestCrop(land, span), span, panelSize));
  signal?.throwIfAborted();
  const map = await mapPanel(source, 2 * panelSize + GAP);
  if (map) panels.push(map);
  return layOut(subject.title, panels, panelSize, COLUMNS);
}
