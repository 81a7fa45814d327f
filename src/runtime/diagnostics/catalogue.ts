/** Which diagnostic views a world can show, and how each is drawn. Names from a manifest stay out of shader text. */
import type { CauseEntry, FieldEntry } from '../../format/manifest.js';
import { appearanceOf } from '../appearance.js';
import type { WorldAssets } from '../world-assets.js';
import { koppenStyle } from './koppen.js';
import { biomeLegend, captionOnly, causeLegend, classLegend, heightLegend, LEGENDS, type Legend } from './legends.js';
import { glslOf, PALETTES } from './palettes.js';
import type { SurveyPlan } from './survey.js';

export interface DiagnosticView {
  /**
   * A GLSL expression for an sRGB colour, at the end of the fragment shader. `viewUp` is the unit direction, and
   * `viewShade` a grey that shows the ground through a colour that is the same everywhere.
   */
  color: string;
  legend: Legend;
  /** What it needs of the WebAssembly field. */
  survey?: SurveyPlan;
  /** What `viewField` must return of the GLSL field. */
  shader?: 'elevation' | 'albedo';
  /** For the uniform `viewRange`. */
  range?: [min: number, max: number];
}

const IN_RANGE = '((surveyBetween(viewUp) - viewRange.x) / max(viewRange.y - viewRange.x, 1e-30))';
const CLASS_INDEX = 'surveyAt(surveyNode(viewUp)).x';
const CLASS = `viewClass(${CLASS_INDEX})`;
/** Darkens the shore, and leaves all else its own colour. */
const SHORELINE = 'mix(0.25, 1.0, smoothstep(0.0, 0.25, abs(planetGround.liquid - 0.5)))';
const axesOf = (name: string): string[] => [`${name}.x`, `${name}.y`, `${name}.z`];
const unprefixed = (output: string): string => output.slice(output.indexOf('.') + 1);

function parityViews(hasGround: boolean): Record<string, DiagnosticView> {
  const shader = hasGround ? 'elevation' : 'albedo';
  const survey = { outputs: hasGround ? ['elevation'] : axesOf('albedo') };
  const paint = (value: string): string => (hasGround ? `viewHeight(${value}.x)` : value);
  const gaps = 'abs(surveyAt(surveyNode(viewUp)) - viewField(surveyDirection(surveyNode(viewUp)), viewFootprint))';
  const legendOf = (source: string): Legend =>
    hasGround ? heightLegend(source) : captionOnly(`Albedo from ${source}`);
  return {
    cpuHeight: { color: paint('surveyBetween(viewUp)'), legend: legendOf('the WebAssembly'), survey },
    shaderHeight: { color: paint('viewField(viewUp, viewFootprint)'), legend: legendOf('the GLSL'), shader },
    difference: {
      color: `viewGap(${hasGround ? `${gaps}.x` : `max3(${gaps})`}) * viewShade`,
      legend: LEGENDS.difference,
      survey,
      shader,
    },
  };
}

function causeView(name: string, outputs: string[], cause: CauseEntry | undefined): DiagnosticView {
  const survey = { outputs };
  if (cause?.kind === 'class' && name === 'koppen') {
    const styles = cause.classes.map(koppenStyle);
    const colors = styles.map(({ color }) => color);
    const index = `clamp(int(${CLASS_INDEX} + 0.5), 0, ${colors.length - 1})`;
    const legend = classLegend(
      'Köppen climate',
      styles.map(({ label }) => label),
      colors,
    );
    return { color: `vec3[](${glslOf(...colors)})[${index}]`, legend, survey };
  }
  const legend = causeLegend(name, outputs.length === 3, cause);
  if (cause?.kind === 'class') return { color: CLASS, legend, survey };
  const color = outputs.length === 3 ? IN_RANGE : `viewRamp(${IN_RANGE}.x)`;
  return { color, legend, survey, range: [cause?.min ?? 0, cause?.max ?? 1] };
}

function fieldViews({ outputs, causes }: FieldEntry, hasSea: boolean): Record<string, DiagnosticView> {
  const views: Record<string, DiagnosticView> = {};
  if (hasSea) {
    views.waterDepth = {
      color: 'viewDepth(surveyBetween(viewUp).x)',
      legend: LEGENDS.waterDepth,
      survey: { outputs: ['elevation'] },
    };
  }
  const biomes = outputs.filter((name) => name.startsWith('biome.'));
  if (biomes.length > 0) {
    const legend = classLegend('The strongest biome', biomes.map(unprefixed));
    views.biomes = { color: CLASS, legend, survey: { outputs: biomes, largest: true } };
  }
  for (const name of biomes) {
    views[name] = {
      color: 'surveyBetween(viewUp).xxx',
      legend: biomeLegend(unprefixed(name)),
      survey: { outputs: [name] },
    };
  }
  for (const output of outputs.filter((name) => name.startsWith('cause.'))) {
    const stem = output.slice(0, -2);
    const isVector = axesOf(stem).includes(output) && axesOf(stem).every((axis) => outputs.includes(axis));
    const name = isVector ? stem : output;
    views[name] = causeView(unprefixed(name), isVector ? axesOf(stem) : [output], causes?.[unprefixed(name)]);
  }
  return views;
}

export function viewsOf(assets: WorldAssets): Map<string, DiagnosticView> {
  const { field } = assets.source.manifest;
  const { ocean, atmosphere } = appearanceOf(assets.manifest);
  const hasGround = assets.has('surface');
  const shown = (name: keyof typeof LEGENDS, applies: unknown, color: string): [string, DiagnosticView][] =>
    applies ? [[name, { color, legend: LEGENDS[name] }]] : [];
  return new Map([
    ...Object.entries(field ? parityViews(hasGround) : {}),
    ...shown('silhouette', true, 'vec3(0.0)'),
    ...shown('slope', hasGround, 'viewRamp(asin(min(1.0, length(cross(viewNormal, viewUp)))) / radians(45.0))'),
    ...shown('normals', true, 'viewNormal * 0.5 + 0.5'),
    ...shown('albedo', true, 'viewAlbedo'),
    ...shown('roughness', true, 'vec3(roughnessFactor)'),
    ...shown(
      'emission',
      assets.has('emission'),
      'sRGBTransferOETF(vec4(planetGround.emission / emissionIntensity, 1.0)).rgb',
    ),
    ...shown(
      'wetness',
      assets.has('wetness') || assets.has('liquid'),
      `mix(${glslOf(...PALETTES.wetness)}, planetWetness)`,
    ),
    ...shown('lod', true, 'viewClass(viewLevel) * viewShade'),
    ...shown('detailWeights', true, 'planetDetail * viewShade'),
    ...shown('coastWidths', ocean, `vec3(planetCoastWidths / FAR_COAST_WIDTHS, 0.25) * ${SHORELINE}`),
    ...shown('bump', hasGround, 'viewSigned(sign(planetBump) * sqrt(abs(planetBump) / 0.01))'),
    ...shown('sparkle', hasGround, 'viewRamp(sqrt(planetSparkle))'),
    ...shown('limbClip', atmosphere && hasGround, 'mix(vec3(0.6 * viewShade), vec3(1.0, 0.0, 0.0), planetLimbClip)'),
    ...shown('airMix', atmosphere, `mix(${glslOf(...PALETTES.airMix)}, planetPassMix) * viewShade`),
    ...Object.entries(field ? fieldViews(field, Boolean(ocean)) : {}),
  ]);
}
