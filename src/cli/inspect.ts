import { Command } from 'commander';
import type { InspectionReport } from '../inspect/inspect.js';
import { describeSketch, formatBytes, oneLine, percent, printWarning } from './print.js';

/** The first column is aligned left, and the others right. */
function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column].length));
  const align = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(column)) : cell.padStart(width(column));
  return cells.map((row) => row.map(align).join('  ')).join('\n');
}

function describe(report: InspectionReport): string {
  const { maps, lods, orbit, landShare, biomeShares } = report;
  const weights = ({ diskBytes, gpuBytes }: { diskBytes: number; gpuBytes: number }): string[] => [
    formatBytes(diskBytes),
    gpuBytes > 0 ? formatBytes(gpuBytes) : '-',
  ];
  const mapRows = maps.map((map) => [map.name, `${map.size}`, map.format, ...weights(map)]);
  const lodRows = lods.map((lod) => [lod.file, `${lod.triangles}`, ...weights(lod)]);
  const biomeRows = Object.entries(biomeShares ?? {}).map(([name, share]) => [name, percent(share)]);
  const channels = Object.entries(report.channels ?? {}).map(([name, { intensity, classes }]) =>
    intensity || classes ? `${name} (${classes?.join(', ') ?? `intensity ${intensity}`})` : name,
  );
  const land = landShare === null ? '' : `, ${percent(landShare)} land`;
  return [
    oneLine(`${report.preset}, seed ${report.seed}: radius ${report.radiusKm} km${land}`),
    channels.length > 0 && oneLine(`Channels: ${channels.join(', ')}`),
    mapRows.length > 0 && table([['Map', 'Size', 'Format', 'Disk', 'GPU'], ...mapRows]),
    lodRows.length > 0 && table([['Mesh', 'Triangles', 'Disk', 'GPU'], ...lodRows]),
    biomeRows.length > 0 && table([['Biome', 'Area'], ...biomeRows]),
    report.sketch && describeSketch(report.sketch),
    `From orbit: ${formatBytes(orbit.downloadBytes)} to download, ${formatBytes(orbit.gpuBytes)} on the GPU\n` +
      `On disk: ${oneLine(report.folder)} (${formatBytes(report.diskBytes)})`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function runInspect(world: string, { json }: { json?: boolean }): Promise<void> {
  const { inspect } = await import('../inspect/inspect.js');
  const report = await inspect(world);
  console.log('%s', json ? JSON.stringify(report, null, 2) : describe(report));
  for (const warning of report.warnings) printWarning(warning);
}

export const inspectCommand = (): Command =>
  new Command('inspect')
    .description("print a baked world's maps, meshes, weight on disk and on the GPU, and shares of land and biomes")
    .argument('<world>', "a baked world's folder")
    .option('--json', 'print one object')
    .addHelpText('after', '\nExample:\n  planetgen inspect out/pelagia-42')
    .action(runInspect);
