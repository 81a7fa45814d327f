import { expect, test } from 'vitest';
import { CHOSEN, QUICK_FILES, TEST_FILES } from './quick.js';

const foldersOf = (files: string[]) => [...new Set(files.map((path) => path.split('/')[1]))];

test('every file chosen for the quick tests exists, and needs no browser', () => {
  const chosen = Object.entries(CHOSEN).flatMap(([folder, names]) =>
    names.map((name) => `test/${folder}/${name}.test.ts`),
  );
  expect(chosen.filter((path) => !QUICK_FILES.includes(path))).toEqual([]);
});

test("the quick tests reach every folder but the browser's", () => {
  const reached = foldersOf(QUICK_FILES);
  expect(foldersOf(TEST_FILES).filter((folder) => !reached.includes(folder))).toEqual(['browser']);
});
