import { Command } from 'commander';
import { InputError } from '../recipe/input-error.js';
import { DEFAULT_PORT } from './arguments.js';
import { printWarning } from './print.js';

const MAX_PORT = 65535;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > MAX_PORT) {
    throw new InputError(`--port is ${JSON.stringify(text)}; use a whole number up to ${MAX_PORT}, such as 8080`);
  }
  return Number(text);
}

export const viewCommand = (): Command =>
  new Command('view')
    .description('show baked worlds in a browser on this machine')
    .argument('[dir]', 'a world, or a folder of worlds', 'out')
    .option('--port <n>', `0 to ${MAX_PORT}, where 0 is any free port (default: the first free from ${DEFAULT_PORT})`)
    .addHelpText('after', '\nExample:\n  planetgen view out/pelagia-42 --port 8080')
    .action(async (dir: string, options: { port?: string }) => {
      const { serveWorlds } = await import('./view-server.js');
      const { url, worlds, warnings } = await serveWorlds(
        dir,
        options.port === undefined ? undefined : parsePort(options.port),
      );
      warnings.forEach(printWarning);
      const shown = worlds.length === 1 ? worlds[0] : `${worlds.length} worlds`;
      process.stderr.write(`Showing ${shown}. Open this address in a browser; Ctrl+C stops.\n`);
      process.stdout.write(`${url}\n`);
    });
