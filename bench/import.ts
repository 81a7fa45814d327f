/** A very large height map, as a PNG and as the TIFFs that elevation data comes in. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { runBake } from './bake-run.js';
import type { Row, Section } from './section.js';

const [WIDTH, HEIGHT] = [21_600, 10_800];
const SEED_WIDTH = 1080;

/** Hills at two sizes, enlarged, so that it compresses about as real heights do. */
function heights(): Sharp {
  const samples = Uint16Array.from({ length: (SEED_WIDTH * SEED_WIDTH) / 2 }, (_, at) => {
    const [x, y] = [at % SEED_WIDTH, Math.floor(at / SEED_WIDTH)];
    return 10_000 + 4000 * Math.sin(x / 57) * Math.cos(y / 43) + 300 * Math.sin(x * y);
  });
  const raw = { width: SEED_WIDTH, height: SEED_WIDTH / 2, channels: 1 } as const;
  return sharp(samples, { raw }).pipelineColourspace('grey16').resize(WIDTH, HEIGHT).toColourspace('grey16');
}

const FORMS: Record<string, (image: Sharp) => Sharp> = {
  PNG: (image) => image.png({ compressionLevel: 1, adaptiveFiltering: true }),
  'TIFF, LZW': (image) => image.tiff({ compression: 'lzw' }),
  'TIFF, Deflate in tiles': (image) => image.tiff({ compression: 'deflate', tile: true }),
};

export const importing: Section = {
  name: 'import',
  title: `A 16-bit height map of ${WIDTH} x ${HEIGHT}, at size 256`,
  async measure() {
    const folder = await mkdtemp(join(tmpdir(), 'planetgen-bench-'));
    const rows: Row[] = [];
    try {
      let pngSeconds: number | undefined;
      for (const [label, encode] of Object.entries(FORMS)) {
        const heightmap = join(folder, 'heights');
        await encode(heights()).toFile(heightmap);
        const { cpuSeconds, peakBytes } = runBake({ heightmap, 'height-range': '-11000,54535', size: 256, threads: 2 });
        pngSeconds ??= cpuSeconds;
        rows.push(
          { label, value: cpuSeconds / pngSeconds, unit: 'times the PNG', atMost: 1.2 },
          { label: '  peak resident memory', value: peakBytes / 1e6, unit: 'MB', atMost: 750 },
        );
      }
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
    return rows;
  },
};
