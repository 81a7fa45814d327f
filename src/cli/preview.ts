import { Command } from 'commander';
import { BAKE_DEFAULTS } from '../bake/defaults.js';
import { MAX_PANEL_SIZE, MAX_SEEDS, MIN_PANEL_SIZE, PREVIEW_DEFAULTS } from '../render/defaults.js';
import type { PreviewOptions } from '../render/options.js';
import { addTerrainFlags, collect, numbers, numeric, pluginOption } from './arguments.js';
import { describeSketch, formatBytes, type OutputFlags, printJson } from './print.js';
import { observed } from './progress.js';

type PreviewFlags = PreviewOptions & OutputFlags;

async function runPreview(world: string | undefined, flags: PreviewFlags): Promise<void> {
  const { json, quiet, verbose: _, ...options } = flags;
  const { preview } = await import('../render/preview.js');
  const report = await observed(quiet, (observers) => preview({ ...options, ...observers, world }));
  if (json) printJson(report);
  if (json || quiet) return;
  if (report.sketch) console.log('%s', describeSketch(report.sketch));
  console.log(`Drew ${report.width} x ${report.height}: ${report.file} (${formatBytes(report.bytes)})`);
}

const EXAMPLES = `
Examples:
  planetgen preview out/pelagia-42
  planetgen preview --preset pelagia --seed 1..12
  planetgen preview --sketch map.png --seed 1..6
  planetgen preview --preset lava-world,ice-moon,star --seed 1..3
  planetgen preview --seed 42 --set ocean.share=0.5 --at 35,-120 --width-km 800 --out coast.png`;

export const previewCommand = (): Command =>
  addTerrainFlags(
    new Command('preview')
      .description('draw a contact sheet of a planet, or several seeds or presets side by side, as a PNG')
      .argument('[world]', "a baked world's folder; without it, --preset and --seed are drawn with no bake")
      .option(
        '--preset <name|file>',
        `a built-in name or a JSON file, or a list such as moon,astra (default: ${BAKE_DEFAULTS.preset})`,
        collect,
      )
      .option(
        '--seed <seeds>',
        `one seed, or up to ${MAX_SEEDS} as in 1..12 or 1,5,moss (default: ${BAKE_DEFAULTS.seed})`,
      )
      .option('--set <path=value>', 'override one preset value; repeatable', collect)
      .addOption(pluginOption())
      .option('--at <lat,lon>', 'where to look, in degrees north and east (default: the most varied land)', numbers)
      .option('--width-km <km>', 'the width of the close crop (default: from a fifth of the radius)', numeric)
      .option(
        '--panel-size <pixels>',
        `from ${MIN_PANEL_SIZE} to ${MAX_PANEL_SIZE} (default: ${PREVIEW_DEFAULTS.panelSize}, or ${PREVIEW_DEFAULTS.seedPanelSize} for several planets)`,
        numeric,
      )
      .option('--out <file>', `the PNG to write (default: beside the world, or in ${BAKE_DEFAULTS.out})`)
      .option('--threads <count>', `worker threads for several planets (default: ${BAKE_DEFAULTS.threads})`, numeric)
      .option('--json', "print a report on stdout: the file, its panels, and each seed's land share and continents")
      .option('--quiet', 'print only errors, and the report if --json is given')
      .option('--verbose', 'also print the stack of an unexpected error')
      .addHelpText('after', EXAMPLES)
      .action(runPreview),
  );
