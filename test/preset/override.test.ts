import { expect, it } from 'vitest';
import { z } from 'zod';
import { openPreset } from '../../src/files/presets/load.js';
import { color, whole } from '../../src/recipe/values.js';

// Kinds of value that presets may hold, whether or not one does today.
const keys = {
  rings: z.boolean().default(false),
  octaves: whole(4, 1, 12, ''),
  range: z.tuple([z.number(), z.number()]).default([0, 1]),
  bands: z.array(color('#000000', '')).default(['#111111', '#222222']),
  storms: z.array(z.strictObject({ latDeg: z.number(), size: z.number() })).default([{ latDeg: 1, size: 2 }]),
};
const plugin = { name: 'kinds', kinds: [], landforms: [{ name: 'kinds', description: '', keys }] };
const set = async (override) => (await openPreset({}, [`kinds.${override}`], [plugin]))(42).kinds;

it.each([
  ['rings=true', { rings: true }],
  ['range=-2,3.5', { range: [-2, 3.5] }],
  ['range=[2, 3]', { range: [2, 3] }],
  ['range.1=7', { range: [0, 7] }],
  ['bands=#aabbcc,001122', { bands: ['#aabbcc', '#001122'] }],
  ['bands=[]', { bands: [] }],
  ['bands[2]=#333333', { bands: ['#111111', '#222222', '#333333'] }],
  ['storms.0.size=9', { storms: [{ latDeg: 1, size: 9 }] }],
])('sets %s', async (override, expected) => {
  expect(await set(override)).toMatchObject(expected);
});

it.each([
  ['rings=yes', 'rings is "yes"; use true or false'],
  ['octaves=2.6', 'use a whole number from 1 to 12, such as 3'],
  ['bands.5=#333333', 'no item 5 in a list of 2'],
  ['bands=red', 'bands.0 is "red"; use a colour'],
  ['storms.0.sise=1', 'did you mean kinds.storms.0.size?'],
])('explains %s', async (override, message) => {
  await expect(set(override)).rejects.toThrow(message);
});
