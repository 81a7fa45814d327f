import type { BakeReport } from '../bake/bake.js';
import { oneLine, printWarning } from './failure.js';
import { formatBytes, formatDuration } from './units.js';

export interface OutputFlags {
  json?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

/** The lines for people about one finished world. */
export function printWorld(report: BakeReport, { json, quiet, verbose }: OutputFlags): void {
  for (const { name, seconds, cpuSeconds } of verbose ? report.stages : []) {
    const cpu = cpuSeconds === undefined ? '' : `  (${cpuSeconds.toFixed(2)} s of CPU)`;
    console.error(`${name.padEnd(12)} ${seconds.toFixed(2).padStart(7)} s${cpu}`);
  }
  for (const warning of quiet ? [] : report.warnings) printWarning(oneLine(`${report.folder}: ${warning}`));
  if (json || quiet) return;
  const outcome = report.skipped ? 'Up to date, skipped' : `Baked in ${formatDuration(report.seconds)}`;
  console.log('%s', `${outcome}: ${report.folder} (${formatBytes(report.bytes)})`);
}
