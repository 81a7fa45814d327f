/** One planet seen in every way that its source allows. */
import type { RingStrip } from '../modules/skies/rings.js';
import { renderGlobe } from '../sampling/pictures/globe.js';
import { bestCrop, bestSide, scoutLand } from '../sampling/pictures/scout.js';
import { surveyView } from '../sampling/pictures/survey.js';
import { cropView, frameAt, mapView, type Place } from '../sampling/pictures/views.js';
import { paint, plainBackdrop, type Shader, SPACE_COLOR } from '../shading/picture.js';
import { type Air, CROP_SUN, sunlitShader } from '../shading/sunlight.js';
import { biomeLegend, biomeShader, channelShader, GRAZING_SUN_DEG, grazingShader } from './diagnostics.js';
import { GAP, layOut, type Panel, type Sheet } from './layout.js';
import { renderSilhouette } from './silhouette.js';
import type { SurfaceSource } from './source.js';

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
  at?: Place;
  widthKm?: number;
}

const COLUMNS = 3;
/** The crop's width in radians, unless asked: as close as the source stays sharp, within these bounds. */
const CROP_SPANS = { min: 0.2, max: 0.7 };
const PIXELS_PER_TEXEL = 1.5;

const placeText = ({ latitudeDeg, longitudeDeg }: Place): string => `${latitudeDeg},${longitudeDeg}`;

async function* globePanels({ source, air, rings }: Subject, place: Place, size: number): AsyncGenerator<Panel> {
  const { frame, survey, lit } = await renderGlobe(source, air, place, size);
  const { albedo, normal, biomes, directions, view } = survey;
  const panel = (name: string, label: string, shader: Shader): Panel => ({
    name,
    label,
    picture: paint(survey, shader, plainBackdrop(SPACE_COLOR)),
  });

  const picture = rings ? (await renderGlobe(source, air, place, size, rings)).lit : lit;
  yield { name: 'lit', label: `Lit, above ${placeText(place)}`, picture };
  if (albedo) yield panel('albedo', 'Albedo', channelShader(albedo));
  if (normal) {
    yield panel('grazing', `Grazing light, sun at ${GRAZING_SUN_DEG}°`, grazingShader(directions, normal, frame));
  }
  yield {
    name: 'silhouette',
    label: 'Silhouette',
    picture: await renderSilhouette(source, frame, size, view.footprint),
  };
  if (biomes.size) yield { ...panel('biomes', 'Biomes', biomeShader(biomes)), legend: biomeLegend(biomes.keys()) };
  if (normal) yield panel('normals', 'Normals, in planet space', channelShader(normal, 0.5, 0.5));
}

/** Lit, with no air or cloud in the way. */
async function cropPanel({ source, radiusKm }: Subject, place: Place, span: number, size: number): Promise<Panel> {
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

  const panels: Panel[] = [];
  for await (const panel of globePanels(subject, at ?? bestSide(land), panelSize)) {
    signal?.throwIfAborted();
    panels.push(panel);
  }
  panels.push(await cropPanel(subject, at ?? bestCrop(land, span), span, panelSize));
  signal?.throwIfAborted();
  const map = await mapPanel(source, 2 * panelSize + GAP);
  if (map) panels.push(map);
  return layOut(subject.title, panels, panelSize, COLUMNS);
}
