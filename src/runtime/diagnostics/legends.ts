/** What the colours of each diagnostic view mean. */
import { hexOf } from '../../format/hex-color.js';
import type { CauseEntry } from '../../format/manifest.js';
import { classColor, DEPTH_STEPS, DRY_GREY, grey, mixRgb, PALETTES, type Rgb } from '../../shading/palettes.js';
import { COAST_WIDTHS } from '../../shading/uniforms.js';

export interface Legend {
  /** What the view shows, with its unit. Like the labels, it is plain text and may come from the manifest. */
  caption: string;
  /** `scale`: the keys are evenly spaced stops of one gradient, and some have no label. `classes`: each stands alone. */
  kind: 'scale' | 'classes';
  /** Colours are sRGB, as `#rrggbb`. */
  keys: { color: string; label: string }[];
}

const [RED, GREEN, BLUE]: Rgb[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const GREYS = [grey(0), grey(1)];

const legend = (kind: Legend['kind'], caption: string, colors: readonly Rgb[], labels: string[]): Legend => ({
  caption,
  kind,
  keys: colors.map((color, index) => ({ color: hexOf(color), label: labels[index] })),
});

const rounded = (value: number): string => `${Number(value.toPrecision(3))}`;

const between = (caption: string, colors: readonly Rgb[], min: number, max: number): Legend =>
  legend('scale', caption, colors, [rounded(min), ...colors.slice(2).map(() => ''), rounded(max)]);

const axes = (caption: string): Legend => legend('classes', caption, [RED, GREEN, BLUE], ['x', 'y', 'z']);

export const classLegend = (
  caption: string,
  names: (string | null)[],
  colors = names.map((_, index) => classColor(index)),
): Legend =>
  legend(
    'classes',
    caption,
    colors,
    names.map((name) => name ?? 'none'),
  );

export const biomeLegend = (name: string): Legend => between(`Weight of ${name}`, GREYS, 0, 1);

export function causeLegend(name: string, isVector: boolean, cause?: CauseEntry): Legend {
  if (cause?.kind === 'class') return classLegend(name, cause.classes);
  const { min = 0, max = 1, unit = '' } = cause ?? {};
  const caption = unit && unit !== name ? `${name} (${unit})` : name;
  return isVector
    ? axes(`${caption}, each axis from ${rounded(min)} to ${rounded(max)}`)
    : between(caption, PALETTES.ramp, min, max);
}

/** Colour follows the root of the elevation, in thirds, and jumps at 0. */
export function heightLegend(source: string): Legend {
  const [shallow, deep] = PALETTES.seaFloor;
  const floor = [1, 2 / 3, 1 / 3, 0].map((share) => mixRgb(shallow, deep, share));
  const labels = ['-1', '-0.44', '-0.11', '-0', '0', '0.11', '0.44', '1'];
  return legend('scale', `Elevation from ${source}`, [...floor, ...PALETTES.land], labels);
}

export const captionOnly = (caption: string): Legend => legend('classes', caption, [], []);

const DEPTH_EDGES = [0, ...DEPTH_STEPS, 1];
const DEPTH_COLORS = [0, 1, 2, 3, 4].map((step) => mixRgb(...PALETTES.depth, step / 4));

const coastColor = ([color, material]: number[]): Rgb => [
  color / COAST_WIDTHS.far[0],
  material / COAST_WIDTHS.far[1],
  0.25,
];

export const LEGENDS = {
  difference: legend(
    'classes',
    'The gap between the WebAssembly and the GLSL',
    [...PALETTES.gapWithin, ...PALETTES.gapBeyond],
    ['1e-8', 'up to 1e-4', 'up to 1e-2', 'more'],
  ),
  silhouette: captionOnly('The outline'),
  slope: legend('scale', 'Slope', PALETTES.ramp, ['0°', '15°', '30°', '45°']),
  normals: axes("The normal in the planet's frame, each axis from -1 to 1"),
  albedo: captionOnly('Colour with no light'),
  emission: captionOnly('Light given off, as a share of the brightest possible'),
  roughness: between('Roughness', GREYS, 0, 1),
  wetness: legend('scale', 'Wetness', PALETTES.wetness, ['dry', 'wet']),
  waterDepth: legend(
    'classes',
    'Depth, in elevation',
    [grey(DRY_GREY), ...DEPTH_COLORS],
    ['land', ...DEPTH_COLORS.map((_, step) => `${DEPTH_EDGES[step]} to ${DEPTH_EDGES[step + 1]}`)],
  ),
  detailWeights: legend('classes', 'The weights of detail', [RED, GREEN, BLUE], ['near', 'mid', 'far']),
  coastWidths: legend(
    'scale',
    "Widths of the coast's colour edge / material edge, in elevation",
    [COAST_WIDTHS.near, COAST_WIDTHS.far].map(coastColor),
    [`near: ${COAST_WIDTHS.near.join(' / ')}`, `far: ${COAST_WIDTHS.far.join(' / ')}`],
  ),
  bump: legend('scale', "Elevation added to the mesh's", PALETTES.signed, ['-0.01', '0', '0.01']),
  sparkle: legend('scale', 'Added to roughness squared', PALETTES.ramp, ['0', '0.11', '0.44', '1']),
  limbClip: legend('classes', 'Ground against the round outline', [grey(0.5), RED], ['within', 'beyond']),
  airMix: legend('scale', 'What draws the air', PALETTES.airMix, ['shell', 'post pass']),
} satisfies Record<string, Legend>;

export const levelLegend = (finest: number): Legend =>
  classLegend(
    'The level of the mesh, or of each streamed chunk',
    Array.from({ length: finest + 1 }, (_, level) => `${level}`),
  );
