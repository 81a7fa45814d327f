import { expect, test } from 'vitest';
import { absentFrom, listNames, recordedNames } from './list.js';

const { names, unexported } = await listNames();

test('no public name is gone', () => {
  const advice = 'A released name must stay. If no release had these, run "npm run names -- --drop"';
  expect(absentFrom(names, recordedNames()), advice).toEqual([]);
});

test('every public name is recorded', () => {
  const advice = 'These will be kept for good. If they are well named, run "npm run names" and commit names.txt';
  expect(absentFrom(recordedNames(), names), advice).toEqual([]);
});

test('an entry point exports every type that its signatures mention', () => {
  expect(unexported).toEqual([]);
});
