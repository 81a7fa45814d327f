/**
 * `npm run bench:koppen`. Bakes Earth's terrain with the real product and scores its Köppen map against the observed
 * one. It does so again with both maps turned and flipped, which would ruin a model that knew Earth's places.
 */
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import sharp from 'sharp';
import { systemReason } from '../src/files/system-error.js';
import { bake, InputError, type Manifest } from '../src/index.js';
import { facePoint, type Triple } from '../src/sphere/cube.js';
import { evenDirections } from '../src/sphere/directions.js';

const TARGET = { group: 80, class: 56, drift: 3 };
const SIZE = 512;
const DIRECTIONS = evenDirections(200_000);

/** `turn` is a share of the way round, chosen to line up with no grid. */
const POSES = [
  { name: 'as it is', turn: 0, isFlipped: false },
  { name: 'turned 133°', turn: 0.37, isFlipped: false },
  { name: 'flipped north to south', turn: 0, isFlipped: true },
];

/** Rough outlines, in degrees north and east. Greenland counts as North America, and New Zealand as Australia. */
function continentAt(north: number, east: number): string {
  if (north < -60) return 'Antarctica';
  if (east < -25 || (north > 60 && east < -12)) {
    return north > 12 || (north > 8 && east < -77.5) ? 'North America' : 'South America';
  }
  if (north < -10 && east > 110) return 'Australia';
  const isWestOfArabia = east < 32.5 || north < 12 || north < 30 - 1.62 * (east - 32.5);
  if (north < 36 && east < 52 && isWestOfArabia) return 'Africa';
  return east < 60 && north > 36 && (east < 27 || north > 42) ? 'Europe' : 'Asia';
}

/** One point of land, and whether the model has it right. */
interface Verdict {
  continent: string;
  group: boolean;
  class: boolean;
}

/** Prints and returns the percentages that are right. */
function report(label: string, verdicts: Verdict[]) {
  const percent = (key: 'group' | 'class') => (100 * verdicts.filter((each) => each[key]).length) / verdicts.length;
  const result = { group: percent('group'), class: percent('class') };
  console.log(`${label.padEnd(24)}${result.group.toFixed(1)}% by group, ${result.class.toFixed(1)}% by class`);
  return result;
}

interface Picture {
  values: Uint16Array | Uint8Array;
  width: number;
  height: number;
}

const unreadable = (file: string) => (error: Error) => {
  throw new InputError(`cannot read ${file}: ${systemReason(error)}`);
};

async function readGrey(file: string, bits: 8 | 16): Promise<Picture> {
  const { data, info } = await sharp(file)
    .removeAlpha()
    .toColourspace(bits === 16 ? 'grey16' : 'b-w')
    .raw({ depth: bits === 16 ? 'ushort' : 'uchar' })
    .toBuffer({ resolveWithObject: true })
    .catch(unreadable(file));
  const values = bits === 16 ? new Uint16Array(Uint8Array.from(data).buffer) : data;
  return { values, width: info.width, height: info.height };
}

function posed({ values, width, height }: Picture, { turn, isFlipped }: (typeof POSES)[number]): Picture {
  const shift = Math.round(turn * width);
  const moved = values.map((_, at) => {
    const row = Math.floor(at / width);
    return values[(isFlipped ? height - 1 - row : row) * width + ((at + shift) % width)];
  });
  return { values: moved, width, height };
}

/** `u` and `v` run from 0 to 1. */
const pixelAt = ({ values, width, height }: Picture, u: number, v: number): number =>
  values[Math.min(height - 1, Math.floor(v * height)) * width + Math.min(width - 1, Math.floor(u * width))];

async function bakeClasses(heights: Picture, heightRange: [number, number], out: string) {
  const heightmap = join(out, 'heights.png');
  const raw = { width: heights.width, height: heights.height, channels: 1 } as const;
  await sharp(heights.values, { raw }).toColourspace('grey16').png({ compressionLevel: 1 }).toFile(heightmap);
  const maps = { with: ['koppen'], without: ['meshes', 'field', 'albedo', 'normal', 'roughness', 'biomes'] };
  await bake({ preset: 'pelagia', seed: 1, size: SIZE, heightmap, heightRange, out, name: 'earth', ...maps });
  const manifest: Manifest = JSON.parse(await readFile(join(out, 'earth', 'manifest.json'), 'utf8'));
  const { faces: files, classes = [] } = manifest.maps.koppen;
  const faces = await Promise.all(files.map((file) => readGrey(join(out, 'earth', file), 8)));
  return (...direction: Triple) => {
    const [face, s, t] = facePoint(...direction);
    return classes[pixelAt(faces[face], (s + 1) / 2, (t + 1) / 2)];
  };
}

async function score(heightsFile: string, classesFile: string, options: { legend?: string; heightRange: string }) {
  const legendFile = options.legend ?? classesFile.replace(/\.\w+$/, '.json');
  const legend: Record<number, string> = await readFile(legendFile, 'utf8')
    .then(JSON.parse)
    .catch(unreadable(legendFile));
  const [low, high] = options.heightRange.split(',').map(Number);
  const seaLevel = (65535 * -low) / (high - low);
  const maps = [await readGrey(heightsFile, 16), await readGrey(classesFile, 8)];
  const out = await mkdtemp(join(tmpdir(), 'planetgen-koppen-'));
  const results: { group: number; class: number }[] = [];
  try {
    for (const pose of POSES) {
      const [heights, observed] = maps.map((map) => posed(map, pose));
      const modelled = await bakeClasses(heights, [low, high], out);
      const verdicts: Verdict[] = [];
      for (let at = 0; at < DIRECTIONS.length; at += 3) {
        const [x, y, z] = DIRECTIONS.subarray(at, at + 3);
        const [u, v] = [Math.atan2(x, z) / (2 * Math.PI) + 0.5, Math.acos(y) / Math.PI];
        const index = pixelAt(observed, u, v);
        if (index === 0 || pixelAt(heights, u, v) <= seaLevel) continue;
        const ours = modelled(x, y, z);
        const continent = continentAt(90 - 180 * v, 360 * u - 180);
        verdicts.push({ continent, group: ours?.[0] === legend[index]?.[0], class: ours === legend[index] });
      }
      results.push(report(pose.name, verdicts));
      // In the other poses the continents have moved.
      if (pose !== POSES[0]) continue;
      for (const name of new Set(verdicts.map(({ continent }) => continent).sort())) {
        const within = verdicts.filter(({ continent }) => continent === name);
        report(`  ${name}`, within);
      }
    }
  } finally {
    await rm(out, { recursive: true, force: true });
  }
  const [upright] = results;
  const isMet = (['group', 'class'] as const).every((key) =>
    results.every((each) => each[key] >= TARGET[key] && Math.abs(each[key] - upright[key]) < TARGET.drift),
  );
  console.log(
    `${isMet ? 'Met' : 'Missed'}: ${TARGET.group}% and ${TARGET.class}% in every pose, moving by under ${TARGET.drift} points.`,
  );
  if (!isMet) process.exitCode = 1;
}

await new Command('npm run bench:koppen --')
  .description("Scores the simulated climate on Earth's terrain. Exits with 1 if a target is missed.")
  .argument('<heights>', 'an equirectangular 16-bit grey PNG')
  .argument('<classes>', 'an equirectangular 8-bit grey PNG of indices into the legend, 0 for none')
  .option('--legend <file>', 'JSON from index to class, such as {"1": "Af"} (default: <classes> with .json)')
  .option('--height-range <low,high>', 'metres at black and at white', '-11000,54535')
  .action(score)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = error instanceof InputError ? 2 : 1;
  });
