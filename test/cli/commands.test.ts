import { join } from 'node:path';
import { expect, it } from 'vitest';
import { showProgress } from '../../src/cli/progress.js';
import { readFiles, scratch } from '../scratch.js';
import { planetgen } from './executable.js';

const SMALL = ['bake', '--size', '16', '--threads', '1', '--without', 'meshes,field', '--set', 'worldCells=96'];

it('lists presets, and prints one that loads again', async () => {
  expect((await planetgen('.', 'presets')).stdout).toMatch(/^pelagia +\S/m);
  const printed = await planetgen('.', 'presets', 'Pelagia', '--set', 'ocean.share=0.25');
  expect(JSON.parse(printed.stdout).ocean.share).toBe(0.25);
  expect(await planetgen(scratch({ 'mine.json': printed.stdout }), 'presets', 'mine.json')).toEqual(printed);
});

it('shows defaults and ranges in its help', async () => {
  const { code, stdout } = await planetgen('.', 'bake', '--help');
  expect(code).toBe(0);
  expect(stdout.replace(/\s+/g, ' ')).toContain('from 16 to 8192 (default: 1024)');
});

it('prints only the report with --json --quiet, and bakes what the flags ask for', async () => {
  const cwd = scratch({ 'plain.json': '{ "relief": {}, "climate": { "model": "noise" } }' });
  const flags = ['--json', '--quiet', '--seed', '007', '--set', 'radiusKm=5000', '--with', 'temperature'];
  const { code, stdout, stderr } = await planetgen(cwd, ...SMALL, '--preset', 'plain.json', ...flags);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  const report = JSON.parse(stdout);
  const files = readFiles(join(cwd, 'out/plain-7'));
  expect(report.folder).toMatch(/plain-7$/);
  expect(report.bytes).toBe(Object.values(files).join('').length);
  expect(report.stages.length).toBeGreaterThan(1);
  expect(JSON.parse(files['manifest.json'])).toMatchObject({
    seed: 7,
    radiusKm: 5000,
    lods: [],
    maps: { temperature: { size: 16 } },
  });
});

const progressText = (isTTY: boolean, env: NodeJS.ProcessEnv) => {
  const written: string[] = [];
  const display = showProgress({ isTTY, columns: 80, write: (text) => written.push(String(text)) > 0 }, env);
  for (let step = 0; step < 1000; step++) display.update({ stage: 'maps', share: step / 1000, remainingSeconds: 75 });
  display.close();
  return written.join('');
};

it('shows progress as a few plain lines in a log', () => {
  const lines = progressText(false, {}).trimEnd().split('\n');
  expect(lines).toHaveLength(10);
  expect(lines[5]).toBe(' 50% maps, 1 min 15 s left');
});

it('shows progress as one redrawn line on a terminal, in colour unless NO_COLOR is set', () => {
  expect(progressText(true, {})).not.toContain('\n');
  expect(progressText(true, {})).toContain('[36m');
  expect(progressText(true, { NO_COLOR: '1' })).not.toContain('[36m');
});
