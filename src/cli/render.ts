import { Command } from 'commander';
import { LOWEST_ALTITUDE, MAX_FRAMES, MAX_PICTURE_SIDE, RENDER_DEFAULTS } from '../render/defaults.js';
import type { RenderOptions } from '../render/picture/options.js';
import type { RenderReport } from '../render/picture/render.js';
import { numbers, numeric } from './arguments.js';
import { formatBytes, formatDuration, type OutputFlags, printJson } from './print.js';
import { observed } from './progress.js';

type RenderFlags = Omit<RenderOptions, 'world'> & OutputFlags;

function describe({ file, bytes, seconds, width, height, frames, columns, rows }: RenderReport): string {
  const grid = columns * rows > 1 ? `, ${columns} to a row,` : '';
  const drawn = `${frames > 1 ? `${frames} frames of ` : ''}${width / columns} x ${height / rows}${grid}`;
  return `Drew ${drawn} in ${formatDuration(seconds)}: ${file} (${formatBytes(bytes)})`;
}

async function runRender(world: string, flags: RenderFlags): Promise<void> {
  const { json, quiet, verbose: _, ...options } = flags;
  const { render } = await import('../render/picture/render.js');
  const report = await observed(quiet, (observers) => render({ ...options, ...observers, world }));
  if (json) printJson(report);
  else if (!quiet) console.log('%s', describe(report));
}

const EXAMPLES = `
Examples:
  planetgen render out/pelagia-42 --out poster.png --size 3840x2160
  planetgen render out/pelagia-42 --out coast.jpg --at 35,-120 --altitude-km 600 --tilt 60 --sun 10,-60
  planetgen render out/pelagia-42 --out sprites.png --size 128x128 --frames 16 --sheet --transparent`;

const { size, frameSize, threads } = RENDER_DEFAULTS;

export const renderCommand = (): Command =>
  new Command('render')
    .description('draw a finished picture, a turntable or a sprite sheet of a baked world, with no browser')
    .argument('<world>', "a baked world's folder")
    .requiredOption('--out <file>', 'the .png, .jpg or .webp to write; for an animation, .webp or .gif')
    .option(
      '--size <WxH>',
      `pixels, up to ${MAX_PICTURE_SIDE} a side (default: ${size.join('x')}, or ${frameSize.join('x')} for each of --frames)`,
    )
    .option('--at <lat,lon>', 'the point under the camera, in degrees north and east (default: the best side)', numbers)
    .option('--altitude-km <km>', `from ${LOWEST_ALTITUDE} radii up (default: to show the whole body)`, numeric)
    .option('--heading <degrees>', 'east of north, of the top of the picture (default: 0)', numeric)
    .option('--tilt <degrees>', 'up from straight down, to 150 (default: rises as the camera sinks)', numeric)
    .option('--sun <lat,lon>', "the point under the sun (default: west of the camera's)", numbers)
    .option('--time <seconds>', 'moves clouds and waves (default: 0)', numeric)
    .option(
      '--link <url>',
      "take the view from a viewer's address; the flags above override it, and nothing is fetched",
    )
    .option('--transparent', 'no stars, and alpha for the air and rings')
    .option('--frames <count>', `animate one turn in up to ${MAX_FRAMES} frames`, numeric)
    .option('--sheet', 'set those frames side by side in one picture')
    .option('--threads <count>', `worker threads (default: ${threads})`, numeric)
    .option('--json', "print a report on stdout: file, size, a sheet's grid and the view")
    .option('--quiet', 'print only errors, and the report if --json is given')
    .option('--verbose', 'also print the stack of an unexpected error')
    .addHelpText('after', EXAMPLES)
    .action(runRender);
