/** Every release must pass this with the files beside it unchanged: see README.md. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { editsOf, exportWorld, loadPreset, preview, render, validate } from '../../src/index.js';
import { roughly } from '../format-1/roughly.js';
import { readJson } from '../format-1/stored.js';
import { scratch } from '../scratch.js';
import {
  ANSWERS_FILE,
  ask,
  askEdited,
  askGeography,
  askStanding,
  EDITS_FILE,
  JOBS,
  NAMES,
  open,
  PRESETS_FILE,
  PROJECT,
  WORLDS,
} from './stored.js';

const answers = readJson(ANSWERS_FILE);
const manifestOf = (name: string) => readJson(WORLDS, name, 'manifest.json');

describe.each(NAMES)('the stored world %s', (name) => {
  const world = join(WORLDS, name);

  test('is valid', async () => {
    expect((await validate(world)).faults).toEqual([]);
  });

  test('answers as it did when it was baked', async () => {
    expect(await ask(name, answers.places)).toMatchObject(roughly(answers[name]));
  });

  test('has a sheet with its night side, and exports its light', async () => {
    const { panels } = await preview({ world, panelSize: 64, at: [0, 0], out: join(scratch(), 'sheet.png') });
    expect(panels.map((panel) => panel.name)).toContain('night');
    const { maps } = await exportWorld({ world, out: scratch(), format: 'strip', size: 16, threads: 1 });
    expect(maps.emission.intensity).toBe(manifestOf(name).maps.emission.intensity);
  });
});

test('the lava glows by night, in the view of a saved link', async () => {
  const link = 'https://example.com/?world=molten&lat=10&lon=20&altitudeKm=600&sunLat=-10&sunLon=-160&stars=0&ui=0';
  const options = { world: join(WORLDS, 'molten'), out: join(scratch(), 'night.png'), size: 32, threads: 1 };
  const { file, view } = await render({ ...options, link, onWarning: expect.unreachable });
  expect(view).toMatchObject({ at: [10, 20], altitudeKm: 600, sun: [-10, -160] });
  const reds = decode(readFileSync(file)).data.filter((_, at) => at % 3 === 0);
  expect(reds.filter((red) => red > 100).length).toBeGreaterThan(50);
});

test.each([
  ['painted', 0, ['fern', 'palm']],
  ['molten', 1, ['boulder', 'stone']],
])('on %s, all stands where it stood, and goes into a patch', async (name, index, kinds) => {
  const place = answers.places[index];
  expect(await askStanding(name, place)).toMatchObject(roughly(answers.standing[name]));
  const patch = { at: [place.latitudeDeg, place.longitudeDeg], widthKm: 0.06, size: 33, maps: ['height'] };
  const { plants } = await exportWorld({ ...patch, world: join(WORLDS, name), out: scratch(), threads: 1 });
  for (const kind of kinds) expect(plants.kinds[kind].modelled, kind).toBeGreaterThan(0);
});

test('geography keeps its ids and its rivers', async () => {
  expect(await askGeography()).toMatchObject(roughly(answers.geography));
});

test('saved edits make the same ground, and are saved again as they were', async () => {
  const saved = readJson(EDITS_FILE);
  expect(await askEdited(saved)).toMatchObject(roughly(answers.edited));
  const edits = editsOf(await open('painted'));
  edits.replace(saved);
  expect(edits.toJSON()).toEqual(saved);
});

test('resolved presets are still presets', async () => {
  for (const preset of readJson(PRESETS_FILE)) expect(await loadPreset(preset), preset.name).toMatchObject(preset);
});

test.each(['painted', 'molten'])('the preset file of %s draws the values that it drew', async (name) => {
  const { radiusKm, ocean, colors, features, embers = null } = manifestOf(name).preset;
  const preset = await loadPreset(join(PROJECT, `${name}.json`), [], { plugins: JOBS.plugins });
  expect(preset).toMatchObject({
    radiusKm,
    ocean: { share: ocean.share },
    colors: { soil: colors.soil },
    features,
    embers,
  });
});
