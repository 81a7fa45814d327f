/** A pin that moves with no change to the generator means that this machine or this Node makes another planet. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadPreset } from '../../src/files/presets/load.js';
import { scratch } from '../scratch.js';
import { bakePins, FROZEN_PRESETS, PINS_FILE, writtenOut } from './pins.js';

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

describe.each(FROZEN_PRESETS)('$name', ({ name, file }) => {
  test('leaves no value to a default', async () => {
    expect(readJson(file), 'Run "npm run pins" to write out a new key').toEqual(await writtenOut(file));
  });

  // A map or an output that has no pin yet is let through.
  test('has the recorded pixels and field', async () => {
    const [recorded, pins] = [readJson(PINS_FILE)[name], await bakePins(file, scratch())];
    expect(recorded, 'Run "npm run pins" to record a new preset').toHaveProperty(['map albedo']);
    const moved = Object.keys(recorded).filter((pin) => pins[pin] !== recorded[pin]);
    const changes = moved.map((pin) => `${pin}: ${recorded[pin]} -> ${pins[pin] ?? 'none'}`);
    expect(changes, 'If the planet was meant to change, run "npm run pins"').toEqual([]);
  });
});

test('every key of a preset is used by a frozen one', async () => {
  const used = FROZEN_PRESETS.flatMap(({ file }) => Object.keys(readJson(file)));
  const unused = Object.keys(await loadPreset({})).filter((key) => !used.includes(key));
  expect(unused, 'Add each, as {}, to a file in test/pins/presets, and run "npm run pins"').toEqual([]);
});
