import { once } from 'node:events';
import { Command } from 'commander';
import { BAKE_DEFAULTS, MAX_SIZE, MIN_SIZE } from '../bake/defaults.js';
import { InputError, quote } from '../recipe/input-error.js';
import type { WatchOptions } from '../watch/preset-watch.js';
import { addTerrainFlags, collect, DEFAULT_PORT, numeric, pluginOption } from './arguments.js';
import { interruptible } from './interrupt.js';
import { describeSketch, formatDuration, oneLine, printWarning } from './print.js';

interface ViewFlags extends Omit<WatchOptions, 'preset'> {
  port?: string;
  watch?: string;
}

const MAX_PORT = 65535;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > MAX_PORT) {
    throw new InputError(`--port is ${JSON.stringify(text)}; use a whole number up to ${MAX_PORT}, such as 8080`);
  }
  return Number(text);
}

function printAddress(doing: string, url: string): void {
  process.stderr.write(`${doing}. Open this address in a browser; Ctrl+C stops.\n`);
  process.stdout.write(`${url}\n`);
}

async function showWorlds(dir: string, port?: number): Promise<void> {
  const { serveWorlds } = await import('./view-server.js');
  const { url, worlds, warnings } = await serveWorlds(dir, port);
  warnings.forEach(printWarning);
  printAddress(`Showing ${worlds.length === 1 ? worlds[0] : `${worlds.length} worlds`}`, url);
}

/** Runs until it is interrupted. */
async function followPreset(options: WatchOptions, port: number | undefined, signal: AbortSignal): Promise<void> {
  const stopped = once(signal, 'abort');
  const { PresetWatch } = await import('../watch/preset-watch.js');
  const { serveWatch } = await import('./view-server.js');
  const watch = await PresetWatch.open(options);
  watch.on('warning', printWarning);
  watch.on('sketch', (sketch) => console.error('%s', describeSketch(sketch)));
  watch.on('unchanged', () => console.error('Up to date, skipped'));
  watch.on('mistake', (message) => console.error('%s', oneLine(`error: ${message}`)));
  watch.on('edition', ({ name, detail }, seconds) => {
    if (detail === 'field') return;
    console.error('%s', `${detail === 'full' ? 'Baked' : 'Drafted'} ${name} in ${formatDuration(seconds)}`);
  });
  try {
    const server = await serveWatch(watch, port);
    printAddress(`Watching ${oneLine(options.preset)}`, server.url);
    await stopped;
    await server.close();
    throw Object.assign(signal.reason, { message: 'stopped' });
  } finally {
    await watch.close();
  }
}

function runView(
  dir: string,
  { port: portText, watch: preset, ...options }: ViewFlags,
  command: Command,
): Promise<void> {
  const port = portText === undefined ? undefined : parsePort(portText);
  if (preset === undefined) {
    const stray = command.options.find((option) => option.attributeName() in options);
    if (stray)
      throw new InputError(`${stray.long} needs --watch PRESET; add that, or give the flag to "planetgen bake"`);
    return showWorlds(dir, port);
  }
  if (command.args.length > 0) {
    throw new InputError(`--watch shows one preset, and not the worlds in ${quote(dir)}; leave out one of the two`);
  }
  return interruptible((signal) => followPreset({ ...options, preset }, port, signal));
}

const EXAMPLES = `
Examples:
  planetgen view out/pelagia-42 --port 8080
  planetgen view --watch dune.json --seed 7`;

export const viewCommand = (): Command =>
  addTerrainFlags(
    new Command('view')
      .description('show baked worlds in a browser on this machine, or a preset as you edit it')
      .argument('[dir]', 'a world, or a folder of worlds', 'out')
      .option('--port <n>', `0 to ${MAX_PORT}, where 0 is any free port (default: the first free from ${DEFAULT_PORT})`)
      .option('--watch <preset>', 'show a JSON file or a built-in name, and rebake on each save of it or what it reads')
      .optionsGroup('With --watch:')
      .option('--seed <seed>', `a whole number, or a word of letters, digits, - and _ (default: ${BAKE_DEFAULTS.seed})`)
      .option(
        '--size <texels>',
        `a face's edge: a power of two from ${MIN_SIZE} to ${MAX_SIZE} (default: ${BAKE_DEFAULTS.size})`,
        numeric,
      )
      .option('--set <path=value>', 'override one preset value; repeatable', collect)
      .addOption(pluginOption())
      .option('--threads <count>', `worker threads (default: ${BAKE_DEFAULTS.threads})`, numeric)
      .addHelpText('after', EXAMPLES)
      .action(runView),
  );
