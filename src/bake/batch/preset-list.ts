import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

/** Commas part presets, unless they belong to the name of a file in `folder`. */
export const splitPresets = (presets: unknown, folder = '.'): unknown[] =>
  [presets]
    .flat()
    .flatMap((item) =>
      typeof item === 'string' && !existsSync(resolve(folder, item.replaceAll('\\', '/')))
        ? item.split(',').map((name) => name.trim())
        : [item],
    );
