import { sha256Of } from '../../src/files/hash.js';

/** The given files, with the least manifest that lists them. */
export const mockWorld = (files: Record<string, string>) => ({
  ...files,
  'manifest.json': JSON.stringify({
    format: 1,
    generator: { name: 'planetgen' },
    preset: { name: 'mock' },
    radiusKm: 1,
    maps: {},
    lods: [],
    files: Object.fromEntries(Object.entries(files).map(([path, text]) => [path, { bytes: text.length, sha256: '' }])),
  }),
});

/** The given files, with the least record of an export that lists them. */
export const mockExport = (files: Record<string, string>) => ({
  ...files,
  'export.json': JSON.stringify({
    generator: { name: 'planetgen' },
    files: Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, { bytes: text.length, sha256: sha256Of(text) }]),
    ),
  }),
});
