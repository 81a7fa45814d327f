/** Which diagnostic views a world can show, and how each is drawn. Names from a manifest stay out of shader text. */
import type { CauseEntry, FieldEntry, Manifest } from '../../manifest/manifest.js';
import { lookOf } from '../look.js';
import type { SurveyPlan } from './survey.js';

export interface View {
  /**
   * A GLSL expression for an sRGB colour, at the end of the fragment shader. `viewUp` is the unit direction, and
   * `viewShade` a grey that shows the ground through a colour that is the same everywhere.
   */
  color: string;
  /** What it needs of the WebAssembly field. */
  survey?: SurveyPlan;
  /** What `viewField` must return of the GLSL field. */
  shader?: 'elevation' | 'albedo';
  /** For the uniform `viewRange`. */
  range?: [min: number, max: number];
}

const IN_RANGE = '((surveyBetween(viewUp) - viewRange.x) / (viewRange.y - viewRange.x))';
const CLASS = 'viewClass(surveyAt(surveyNode(viewUp)).x)';
const axesOf = (name: string): string[] => [`${name}.x`, `${name}.y`, `${name}.z`];

function parityViews(hasGround: boolean): Record<string, View> {
  const shader = hasGround ? 'elevation' : 'albedo';
  const survey = { outputs: hasGround ? ['elevation'] : axesOf('albedo') };
  const paint = (value: string): string => (hasGround ? `viewHeight(${value}.x)` : value);
  const gaps = 'abs(surveyAt(surveyNode(viewUp)) - viewField(surveyDirection(surveyNode(viewUp)), viewFootprint))';
  return {
    cpuHeight: { color: paint('surveyBetween(viewUp)'), survey },
    shaderHeight: { color: paint('viewField(viewUp, viewFootprint)'), shader },
    difference: { color: `viewGap(${hasGround ? `${gaps}.x` : `max3(${gaps})`}) * viewShade`, survey, shader },
  };
}

function causeView(outputs: string[], cause: CauseEntry | undefined): View {
  const survey = { outputs };
  if (cause?.kind === 'class') return { color: CLASS, survey };
  const color = outputs.length === 3 ? IN_RANGE : `viewRamp(${IN_RANGE}.x)`;
  return { color, survey, range: [cause?.min ?? 0, cause?.max ?? 1] };
}

function fieldViews({ outputs, causes }: FieldEntry, hasSea: boolean): Record<string, View> {
  const views: Record<string, View> = {};
  if (hasSea) views.waterDepth = { color: 'viewDepth(surveyBetween(viewUp).x)', survey: { outputs: ['elevation'] } };
  const biomes = outputs.filter((name) => name.startsWith('biome.'));
  if (biomes.length > 0) views.biomes = { color: CLASS, survey: { outputs: biomes, largest: true } };
  for (const name of biomes) views[name] = { color: 'surveyBetween(viewUp).xxx', survey: { outputs: [name] } };
  for (const output of outputs.filter((name) => name.startsWith('cause.'))) {
    const stem = output.slice(0, -2);
    const isVector = axesOf(stem).includes(output) && axesOf(stem).every((axis) => outputs.includes(axis));
    const name = isVector ? stem : output;
    views[name] = causeView(isVector ? axesOf(stem) : [output], causes?.[name.slice('cause.'.length)]);
  }
  return views;
}

export function viewsOf(manifest: Manifest): Map<string, View> {
  const { field } = manifest;
  const { giant, ocean, atmosphere } = lookOf(manifest);
  const when = (holds: unknown, color: string): View | undefined => (holds ? { color } : undefined);
  const views: Record<string, View | undefined> = {
    ...(field && parityViews(!giant)),
    silhouette: { color: 'vec3(0.0)' },
    slope: when(!giant, 'viewRamp(asin(min(1.0, length(cross(viewNormal, viewUp)))) / radians(45.0))'),
    normals: { color: 'viewNormal * 0.5 + 0.5' },
    albedo: { color: 'viewAlbedo' },
    roughness: { color: 'vec3(roughnessFactor)' },
    wetness: when(ocean, 'mix(vec3(0.45, 0.36, 0.25), vec3(0.1, 0.6, 1.0), planetWetness)'),
    lod: { color: 'viewClass(viewLevel) * viewShade' },
    detailWeights: { color: 'planetDetail * viewShade' },
    coastWidths: when(ocean, 'vec3(planetCoastWidths / vec2(0.016, 0.006), 0.25) * viewShade'),
    bump: when(!giant, 'viewSigned(sign(planetBump) * sqrt(abs(planetBump) / 0.01))'),
    sparkle: when(!giant, 'viewRamp(sqrt(planetSparkle))'),
    limbClip: when(atmosphere && !giant, 'mix(vec3(0.6 * viewShade), vec3(1.0, 0.0, 0.0), planetLimbClip)'),
    airMix: when(atmosphere, 'mix(vec3(0.2, 0.5, 1.0), vec3(1.0, 0.55, 0.1), planetPassMix) * viewShade'),
    ...(field && fieldViews(field, Boolean(ocean))),
  };
  return new Map(Object.entries(views).filter((entry): entry is [string, View] => entry[1] !== undefined));
}
