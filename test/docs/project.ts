/** A reader's project: the built package installed, and every file that the manual's examples mention. */
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { paint, writePng } from '../import/images.js';
import { writeFiles } from '../scratch.js';
import { blocksOf, ROOT } from './manual.js';

const WIDTH = 64;

export async function makeProject(): Promise<string> {
  const project = realpathSync(mkdtempSync(join(tmpdir(), 'planetgen-manual-')));
  mkdirSync(join(project, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((name) => !name.startsWith('.'))) {
    symlinkSync(realpathSync(join(ROOT, 'node_modules', name)), join(project, 'node_modules', name), 'junction');
  }
  symlinkSync(ROOT, join(project, 'node_modules/planetgen'), 'junction');
  symlinkSync(join(ROOT, 'src'), join(project, 'src'), 'junction');

  // A block that opens with a file's name is that file.
  const named = blocksOf('preset', 'jobs').flatMap(({ code }) => {
    const name = code.match(/^\/\/ (\S+\.json)\n/)?.[1];
    return name ? [[name, code]] : [];
  });
  writeFiles(project, { 'package.json': '{ "type": "module" }', ...Object.fromEntries(named) });

  copyFileSync(join(ROOT, 'docs/pictures/sketch.png'), join(project, 'map.png'));
  const heights = paint(WIDTH, (x, y) => Math.round(127 + 90 * x + 30 * y));
  writePng(join(project, 'earth.png'), WIDTH, heights);
  writePng(
    join(project, 'coasts.png'),
    WIDTH,
    paint(WIDTH, (x) => (x > 0.3 ? 255 : 0)),
  );
  await sharp(join(project, 'earth.png'))
    .toColourspace('b-w')
    .tiff({ compression: 'none' })
    .toFile(join(project, 'metres.tif'));
  return project;
}
