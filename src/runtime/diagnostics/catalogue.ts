/** Which diagnostic views a world can show, and how each is drawn. */

import type { CauseEntry, FieldEntry } from '../../format/manifest.js';
import { finestLevelOf } from '../../sampling/chunks/address.js';
import { appearanceOf } from '../../shading/appearance.js';
import { koppenStyle } from '../../shading/koppen.js';
import { DEPTH_STEPS, DRY_GREY, grey, PALETTES, type Rgb } from '../../shading/palettes.js';
import { COAST_WIDTHS } from '../../shading/uniforms.js';
import type { WorldAssets } from '../world-assets.js';
import {
  biomeLegend,
  captionOnly,
  causeLegend,
  classLegend,
  heightLegend,
  LEGENDS,
  type Legend,
  levelLegend,
} from './legends.js';
import type { SurveyPlan } from './survey.js';

export interface DiagnosticView {
  /** Its switch in diagnostics.glsl, less `SHOWS_`. */
  shows: string;
  legend: Legend;
  /** For the uniform `viewPalette`. */
  palette?: readonly Rgb[];
  /** For the uniform `viewRange`. */
  range?: readonly number[];
  /** What it needs of the WebAssembly field. */
  survey?: SurveyPlan;
  /** Whether it needs the field's shader. */
  needsShader?: boolean;
}

const axesOf = (name: string): string[] => [`${name}.x`, `${name}.y`, `${name}.z`];
const unprefixed = (output: string): string => output.slice(output.indexOf('.') + 1);

function parityViews(hasGround: boolean): Record<string, DiagnosticView> {
  const survey = { outputs: hasGround ? ['elevation'] : axesOf('albedo') };
  const palette = [...PALETTES.seaFloor, ...PALETTES.land];
  const legendOf = (source: string): Legend =>
    hasGround ? heightLegend(source) : captionOnly(`Albedo from ${source}`);
  return {
    cpuHeight: { shows: 'SURVEY', legend: legendOf('the WebAssembly'), palette, survey },
    shaderHeight: { shows: 'FIELD', legend: legendOf('the GLSL'), palette, needsShader: true },
    difference: {
      shows: 'DIFFERENCE',
      legend: LEGENDS.difference,
      palette: [...PALETTES.gapWithin, ...PALETTES.gapBeyond],
      survey,
      needsShader: true,
    },
  };
}

function causeView(name: string, outputs: string[], cause: CauseEntry | undefined): DiagnosticView {
  const survey = { outputs };
  if (cause?.kind === 'class' && name === 'koppen') {
    const styles = cause.classes.map(koppenStyle);
    const palette = styles.map(({ color }) => color);
    const labels = styles.map(({ label }) => label);
    return { shows: 'NAMED_CLASS', legend: classLegend('Köppen climate', labels, palette), palette, survey };
  }
  const legend = causeLegend(name, outputs.length === 3, cause);
  if (cause?.kind === 'class') return { shows: 'CLASS', legend, survey };
  const range = [cause?.min ?? 0, cause?.max ?? 1];
  return { shows: outputs.length === 3 ? 'VECTOR' : 'SCALAR', legend, palette: PALETTES.ramp, range, survey };
}

function fieldViews({ outputs, causes }: FieldEntry, hasSea: boolean): Record<string, DiagnosticView> {
  const views: Record<string, DiagnosticView> = {};
  if (hasSea) {
    views.waterDepth = {
      shows: 'DEPTH',
      palette: [...PALETTES.depth, grey(DRY_GREY)],
      range: DEPTH_STEPS,
      legend: LEGENDS.waterDepth,
      survey: { outputs: ['elevation'] },
    };
  }
  const biomes = outputs.filter((name) => name.startsWith('biome.'));
  if (biomes.length > 0) {
    const legend = classLegend('The strongest biome', biomes.map(unprefixed));
    views.biomes = { shows: 'CLASS', legend, survey: { outputs: biomes, largest: true } };
  }
  for (const name of biomes) {
    views[name] = {
      shows: 'SHARE',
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
  type Shown = [string, DiagnosticView][];
  const shown = (name: keyof typeof LEGENDS, applies: unknown, shows: string, more?: Partial<DiagnosticView>): Shown =>
    applies ? [[name, { shows, legend: LEGENDS[name], ...more }]] : [];
  return new Map([
    ...Object.entries(field ? parityViews(hasGround) : {}),
    ...shown('silhouette', true, 'SILHOUETTE'),
    ...shown('slope', hasGround, 'SLOPE', { palette: PALETTES.ramp }),
    ...shown('normals', true, 'NORMALS'),
    ...shown('albedo', true, 'ALBEDO'),
    ...shown('roughness', true, 'ROUGHNESS'),
    ...shown('emission', assets.has('emission'), 'EMISSION'),
    ...shown('wetness', assets.has('wetness') || assets.has('liquid'), 'WETNESS', { palette: PALETTES.wetness }),
    ['lod', { shows: 'LEVEL', legend: levelLegend(finestLevelOf(assets.manifest)) }],
    ...shown('detailWeights', true, 'DETAIL'),
    ...shown('coastWidths', ocean, 'COAST_WIDTHS', { range: COAST_WIDTHS.far }),
    ...shown('bump', hasGround, 'BUMP', { palette: PALETTES.signed }),
    ...shown('sparkle', hasGround, 'SPARKLE', { palette: PALETTES.ramp }),
    ...shown('limbClip', atmosphere && hasGround, 'LIMB_CLIP'),
    ...shown('airMix', atmosphere, 'AIR_MIX', { palette: PALETTES.airMix }),
    ...Object.entries(field ? fieldViews(field, Boolean(ocean)) : {}),
  ]);
}
