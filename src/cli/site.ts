import { join } from 'node:path';
import { Command } from 'commander';
import { printWarning } from './failure.js';
import { formatBytes } from './units.js';

export const siteCommand = (): Command =>
  new Command('site')
    .description('write a viewer beside baked worlds, for any static host')
    .argument('[dir]', 'a folder of worlds, or one world', 'out')
    .option('--json', 'print a report on stdout')
    .option('--quiet', 'print only errors, and the report if --json is given')
    .addHelpText('after', '\nExample:\n  planetgen site out')
    .action(async (dir: string, { json, quiet }: { json?: boolean; quiet?: boolean }) => {
      const { site } = await import('../site/site.js');
      const report = await site({ dir });
      const { describeUnreadable } = await import('../site/find-worlds.js');
      if (!quiet) [...report.unreadable.map(describeUnreadable), ...report.warnings].forEach(printWarning);
      if (json) return console.log(JSON.stringify(report, null, 2));
      const shown = report.worlds.length === 1 ? '1 world' : `${report.worlds.length} worlds`;
      if (!quiet) console.log('%s', `${join(dir, 'index.html')} (${shown}, ${formatBytes(report.bytes)} of viewer)`);
    });
