import { join } from 'node:path';
import { Command } from 'commander';
import { formatBytes, type OutputFlags, printJson, printWarning } from './print.js';

export const siteCommand = (): Command =>
  new Command('site')
    .description('write a viewer beside baked worlds, for any static host')
    .argument('[dir]', 'a folder of worlds, or one world', 'out')
    .option('--json', 'print a report on stdout')
    .option('--quiet', 'print only errors, and the report if --json is given')
    .addHelpText('after', '\nExample:\n  planetgen site out')
    .action(async (dir: string, { json, quiet }: OutputFlags) => {
      const { site } = await import('../site/site.js');
      const report = await site({ dir });
      const { describeUnreadable } = await import('../site/find-worlds.js');
      if (!quiet) [...report.unreadable.map(describeUnreadable), ...report.warnings].forEach(printWarning);
      if (json) return printJson(report);
      const shown = report.worlds.length === 1 ? '1 world' : `${report.worlds.length} worlds`;
      if (!quiet) console.log('%s', `${join(dir, 'index.html')} (${shown}, ${formatBytes(report.bytes)} of viewer)`);
    });
