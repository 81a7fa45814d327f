/** Every release must pass this with the files beside it unchanged: see "Compatibility" in docs/format.md. */

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { checksumOf } from '../../src/files/hash.js';
import { exportWorld, InputError, inspect, loadPreset, loadSampler, preview, validate } from '../../src/index.js';
import { completePreset } from '../../src/modules/preset.js';
import { scratch } from '../scratch.js';
import { roughly } from './roughly.js';
import { ANSWERS_FILE, ask, NAMES, presetFile, readJson, WORLDS } from './stored.js';

const answers = readJson(ANSWERS_FILE);

/** A copy of a stored world, as another version might have written it. */
function rewritten(change) {
  const folder = join(scratch(), 'tiny');
  cpSync(join(WORLDS, 'tiny'), folder, { recursive: true });
  const manifest = readJson(folder, 'manifest.json');
  change(manifest);
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...manifest, checksum: checksumOf(manifest) }));
  return folder;
}

const drawSheet = async (world) =>
  readFileSync((await preview({ world, panelSize: 64, at: [0, 0], out: join(scratch(), 'sheet.png') })).file);

describe.each(NAMES)('the stored world %s', (name) => {
  const world = join(WORLDS, name);

  test('is valid', async () => {
    expect((await validate(world)).faults).toEqual([]);
  });

  test('answers as it did when it was baked', async () => {
    const { texels: _, places, ...recorded } = answers[name];
    expect(await ask(name, places)).toMatchObject(roughly(recorded));
  });

  test('exports the colours that it answered with, and a mesh', async () => {
    const options = { world, out: scratch(), size: 16, threads: 1 };
    const { folder, maps } = await exportWorld({ ...options, format: 'strip', maps: ['albedo'] });
    const { data, width, channels } = decode(readFileSync(join(folder, maps.albedo.file)));
    const { texels } = answers[name];
    for (const { face, x, y, albedo } of texels) {
      const at = (y * width + 16 * face + x) * channels;
      for (const [channel, level] of albedo.entries()) expect(Math.abs(data[at + channel] - level)).toBeLessThan(3);
    }
    const { meshes } = await exportWorld({ ...options, format: 'glb', lod: [3] });
    expect(meshes).toMatchObject([{ fromAltitudeKm: readJson(world, 'manifest.json').lods[3].fromAltitudeKm }]);
  });

  test('has a preset file whose values keep their keys', async () => {
    const { format: _format, extends: _extends, ...written } = readJson(presetFile(name));
    expect(await loadPreset(presetFile(name))).toMatchObject(written);
  });

  test('has a resolved preset that is still a preset', async () => {
    const { preset } = readJson(world, 'manifest.json');
    expect(await loadPreset(preset)).toMatchObject(preset);
  });
});

describe("another version's world of format 1", () => {
  test('opens whole with keys that are unknown, absent or out of range here', async () => {
    const world = rewritten((manifest) => {
      const { preset, maps, field, lods } = manifest;
      for (const part of [manifest, preset, preset.atmosphere, maps.albedo, field, lods[0]]) part.later = { key: 1 };
      Object.assign(preset, { worldCells: 1e6, colors: undefined });
      Object.assign(preset.climate, { model: 'later' });
      delete preset.atmosphere.hazeColor;
    });
    const [place] = answers.tiny.places;
    expect((await validate(world)).faults).toEqual([]);
    expect((await inspect(world)).landShare).toBeCloseTo(answers.tiny.landShare, 6);
    expect((await loadSampler(world)).heightKm(place, { footprintKm: 0.01 })).toBe(answers.tiny.samples[0].heightKm);
    expect((await drawSheet(world)).equals(await drawSheet(join(WORLDS, 'tiny')))).toBe(true);
  });

  test('gets defaults for the preset keys that it lacks', async () => {
    const stored = { name: 'old', ocean: { share: 0.2 }, foliage: { pine: null } };
    expect(completePreset({ ...stored, later: 1 })).toEqual(await loadPreset(stored));
  });

  test('is not drawn with a preset value of the wrong type', async () => {
    const world = rewritten(({ preset }) => Object.assign(preset.atmosphere, { density: 'thick' }));
    await expect(drawSheet(world)).rejects.toThrow('preset.atmosphere.density has the wrong type; copy or bake');
  });

  test('is invalid with a preset value of the wrong type', async () => {
    const { faults } = await validate(rewritten(({ preset }) => Object.assign(preset, { terrainAmplitude: 'high' })));
    expect(faults).toMatchObject([{ problem: expect.stringMatching(/^preset.terrainAmplitude/) }]);
  });
});

describe('a newer format', () => {
  test.each([
    ['format 2', (manifest) => Object.assign(manifest, { format: 2, maps: [] })],
    ['field interface 2', ({ field }) => Object.assign(field, { interface: 2, wasm: undefined })],
  ])('of world is refused by every reader: %s', async (what, change) => {
    const world = rewritten(change);
    for (const open of [validate, inspect, loadSampler, drawSheet, () => exportWorld({ world })]) {
      const error = await open(world).catch((error) => error);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(new RegExp(`has ${what} .*; upgrade planetgen$`));
    }
  });

  test('of preset is refused before its keys are read, also where it is extended', async () => {
    const files = {
      'new.json': '{ "later": 1,\n"format": 2 }',
      'child.json': '{ "format": 1, "extends": "new.json" }',
    };
    const folder = scratch(files);
    for (const file of Object.keys(files)) {
      await expect(loadPreset(join(folder, file))).rejects.toThrow(/new.json:2: format is 2; .* upgrade planetgen$/);
    }
    await expect(loadPreset({ format: 'one' })).rejects.toThrow(/use 1, or leave it out$/);
  });
});
