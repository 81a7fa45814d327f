import { Command } from 'commander';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import {
  ATLAS_PROJECTIONS,
  ATLAS_THEMES,
  ATLAS_WIDTH,
  EXPORT_FORMATS,
  MAX_EQUIRECT_WIDTH,
  MAX_TILES,
  PATCH_SIZE,
} from '../export/defaults.js';
import type { ExportReport } from '../export/export-world.js';
import type { ExportOptions } from '../export/options.js';
import { collectNames, numbers, numeric } from './arguments.js';
import { formatBytes, formatDuration, type OutputFlags, printJson } from './print.js';
import { observed } from './progress.js';

type ExportFlags = Omit<ExportOptions, 'world'> & OutputFlags;

const metres = (value: number): string => `${Number(value.toFixed(3))} m`;

function describe({ folder, bytes, seconds, files, image, patch, tiles, ...report }: ExportReport): string[] {
  // Tiles share one scale.
  const { height } = tiles?.[0] ?? report;
  return [
    ...Object.entries(files).map(([name, file]) => `  ${name.padEnd(24)}${formatBytes(file.bytes).padStart(9)}`),
    ...(image.width > 0
      ? [`Images are ${image.width} x ${image.height}${patch ? `, ${metres(patch.widthM)} across` : ''}`]
      : []),
    ...(height?.files.png || height?.files.raw
      ? [
          `16-bit height runs from ${metres(height.minM)} to ${metres(height.maxM)}: ${metres(height.maxM - height.minM)}`,
        ]
      : []),
    ...(height?.files.tiff ? [`${height.files.tiff} holds metres above sea level`] : []),
    `Exported in ${formatDuration(seconds)}: ${folder} (${formatBytes(bytes)})`,
  ];
}

async function runExport(world: string, flags: ExportFlags): Promise<void> {
  const { json, quiet, verbose: _, ...options } = flags;
  const { exportWorld } = await import('../export/export-world.js');
  const report = await observed(quiet, (observers) => exportWorld({ ...options, ...observers, world }));
  if (json) printJson(report);
  else if (!quiet) console.log('%s', describe(report).join('\n'));
}

const EXAMPLES = `
Examples:
  planetgen export out/pelagia-42
  planetgen export out/pelagia-42 --format equirect --size 8192 --normals directx --height-format raw,tiff
  planetgen export out/island-42 --at 0,0 --width-km 8
  planetgen export out/pelagia-42 --layers clouds,atmosphere
  planetgen export out/pelagia-42 --format atlas --projection equal-earth --theme climate`;

export const exportCommand = (): Command =>
  new Command('export')
    .description('write a baked world as a textured glb, flat maps, terrain patches, GeoJSON or an atlas')
    .argument('<world>', "a baked world's folder")
    .option('--format <format>', `${EXPORT_FORMATS.join(', ')} (default: glb, or patch with --at)`)
    .option(
      '--size <texels>',
      `a face's edge (default: as baked), an equirect's width up to ${MAX_EQUIRECT_WIDTH} (default: four faces), an atlas's (default: ${ATLAS_WIDTH}), or a patch's side (default: ${PATCH_SIZE})`,
      numeric,
    )
    .option('--lod <levels>', 'for glb: all, or levels from 0 to 3 such as 0,2 (default: 0, the finest)', (list) =>
      list.toLowerCase() === 'all' ? 'all' : numbers(list),
    )
    .option('--layers <names>', 'for glb: shells to add, of clouds and atmosphere', collectNames)
    .option('--projection <name>', `for atlas: ${ATLAS_PROJECTIONS.join(', ')} (default: ${ATLAS_PROJECTIONS[0]})`)
    .option('--theme <name>', `for atlas: ${ATLAS_THEMES.join(', ')} (default: ${ATLAS_THEMES[0]})`)
    .option(
      '--maps <names>',
      'albedo, roughness, normal, height, biomes or any cause (default: as baked)',
      collectNames,
    )
    .option('--normals <space>', 'opengl, directx or planet (default: planet for cubes, or else opengl)')
    .option('--height-format <formats>', 'png, raw or tiff, or several (default: png; all for a patch)', collectNames)
    .option('--at <lat,lon>', 'the centre of a patch or an atlas, in degrees north and east', numbers)
    .option('--width-km <km>', "a patch's side, up to three radii", numeric)
    .option(
      '--tiles <count>',
      `that many patches each way about --at, up to ${MAX_TILES}, which share their edges`,
      numeric,
    )
    .option('--out <dir>', "where the export's folder lands (default: beside the world)")
    .option('--name <name>', "that folder's name (default: <world>-<format>)")
    .option('--threads <count>', `worker threads (default: ${BAKE_DEFAULTS.threads})`, numeric)
    .option('--json', 'print a report on stdout: folder, files, the height scale and what each map holds')
    .option('--quiet', 'print only errors, and the report if --json is given')
    .option('--verbose', 'also print the stack of an unexpected error')
    .addHelpText('after', EXAMPLES)
    .action(runExport);
