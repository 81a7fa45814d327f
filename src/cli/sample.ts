import { Command } from 'commander';
import type { Climate, Sample } from '../sampling/sampler.js';
import { numbers, numeric } from './arguments.js';
import { oneLine } from './print.js';

/** Smaller shares are left out of the text. */
const LEAST_SHARE = 0.005;

function show(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(show).join(', ')})`;
  return typeof value === 'number' ? `${Number(value.toPrecision(5))}` : `${value ?? 'none'}`;
}

/** Largest first. */
const showShares = (shares: Record<string, number>): string | null =>
  Object.entries(shares)
    .filter(([, share]) => share >= LEAST_SHARE)
    .sort(([, a], [, b]) => b - a)
    .map(([name, share]) => `${name} ${Math.round(100 * share)}%`)
    .join(', ') || null;

function describe(sample: Sample): string[] {
  const { liquid, liquidKind, cover, emission } = sample;
  const { temperatureC, ...climate }: Partial<Climate> = sample.climate ?? {};
  const rows = {
    height: `${show(sample.heightKm)} km`,
    elevation: `${show(sample.elevation)} (${show(sample.elevationKm)} km without exaggeration)`,
    slope: `${sample.slopeDeg.toFixed(1)}°`,
    normal: sample.normal,
    biomes: showShares(sample.biomes),
    ...(liquid !== undefined && { liquid: showShares({ [liquidKind ?? 'liquid']: liquid }) }),
    ...(cover && { cover: showShares(cover) }),
    emission: emission.some(Boolean) ? emission : null,
    ...climate,
    ...(sample.climate && { temperature: `${show(climate.temperature)} (${temperatureC?.toFixed(1)} °C)` }),
  };
  return Object.entries(rows).map(([name, value]) => `${name.padEnd(12)}${oneLine(show(value))}`);
}

async function runSample(world: string, { json, ...flags }: { json?: boolean }): Promise<void> {
  const { z } = await import('zod');
  const { advise, option, parseOptions, placeOption, required } = await import('../recipe/check-option.js');
  const schema = z.object({
    at: required(placeOption),
    footprintKm: option(z.number().min(0), advise('--footprint-km', 'use a number of 0 or more, such as 2.5')),
  });
  const { at, footprintKm } = parseOptions(schema, flags);
  const { loadSampler } = await import('../files/load-sampler.js');
  const sample = (await loadSampler(world)).sample(at, { footprintKm });
  console.log('%s', json ? JSON.stringify(sample, null, 2) : describe(sample).join('\n'));
}

export const sampleCommand = (): Command =>
  new Command('sample')
    .description('print the height, normal, biomes, cover, glow and climate at one place of a baked world')
    .argument('<world>', "a baked world's folder")
    .requiredOption('--at <lat,lon>', 'the place, in degrees north and east', numbers)
    .option('--footprint-km <km>', "smooth away smaller detail (default: the finest terrain's cell)", numeric)
    .option('--json', 'print one object, with every cause')
    .addHelpText('after', '\nExample:\n  planetgen sample out/pelagia-42 --at 35,-120')
    .action(runSample);
