/** What `--sketch` makes of pictures whose truth is known. */
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { expect, test } from 'vitest';
import { importTerrain } from '../../src/import/import-terrain.js';
import type { ImportOptions } from '../../src/import/options.js';
import { Random } from '../../src/noise/random.js';
import { InputError } from '../../src/recipe/input-error.js';
import { scratch } from '../scratch.js';
import { preset } from './read.js';
import { ISLET, LAKE, PARTS, paintSketch, STRAIT, STYLES, type Style, svgOf, truthOf } from './sketches.js';

const WIDTH = 1000;
const [SEA, GREEN, BROWN] = ['#3f8fd9', '#58b050', '#7a4b21'];
const OCEAN = `<rect width="2000" height="9000" fill="${SEA}"/>`;

async function read(sketch: string, options: ImportOptions = {}) {
  const onWarning = (warning: string) => expect.unreachable(warning);
  const terrain = await importTerrain({ sketch, onWarning, ...options }, preset);
  const { width, height, values } = terrain.raster;
  const parts = new Uint8Array(values.length);
  for (let at = 0; at < parts.length; at++) parts[at] = values[at] > 0 ? 1 : 0;
  for (const [paint, raster] of Object.entries(terrain.paints)) {
    const part = PARTS.indexOf(paint as never);
    for (let at = 0; at < parts.length; at++) if (raster.values[at] > 0) parts[at] = values[at] > 0 ? part : 99;
  }
  expect(parts.includes(99), 'paint at sea').toBe(false);
  /** In a drawing that is 2000 x 1000. */
  const partAt = (x: number, y: number) =>
    PARTS[parts[Math.floor((y * height) / 1000) * width + Math.floor((x * width) / 2000)]];
  return { ...terrain, parts, partAt };
}

async function save(image: Sharp, name = 'map.png'): Promise<string> {
  const file = join(scratch(), name);
  await image.toFile(file);
  return file;
}

/** The pixels that have a part which the truth has nowhere within a few pixels. */
function strays(parts: Uint8Array, truth: Uint8Array): number {
  const steps = [-6, -3, 0, 3, 6].flatMap((down) => [-6, -3, 0, 3, 6].map((across) => down * WIDTH + across));
  let count = 0;
  for (let at = 0; at < parts.length; at++) {
    const part = PARTS[parts[at]] === 'rivers' ? 1 : parts[at];
    if (part !== truth[at] && !steps.some((step) => truth[at + step] === part)) count++;
  }
  return count;
}

test.each(Object.keys(STYLES).map((name, seed) => ({ name, seed })))(
  'a map in the style $name',
  async ({ name, seed }) => {
    const style: Style = STYLES[name];
    const { parts, partAt, paints } = await read(await paintSketch(join(scratch(), 'map'), seed, style, WIDTH));
    const truth = await truthOf(seed, style, WIDTH);
    const [found, painted] = [PARTS.map(() => 0), PARTS.map(() => 0)];
    for (let at = 0; at < parts.length; at++) {
      painted[truth[at]]++;
      if (truth[at] === parts[at]) found[truth[at]]++;
    }
    for (const [index, part] of PARTS.entries()) {
      if (painted[index] > 0) expect(found[index] / painted[index], part).toBeGreaterThan(index < 2 ? 0.97 : 0.85);
      else if (part !== 'rivers') expect(paints, part).not.toHaveProperty(part);
    }
    expect(strays(parts, truth)).toBeLessThan(WIDTH / 10);
    expect(partAt(...ISLET)).toBe('lowland');
    if (!style.colors.sea) return;
    expect([partAt(...LAKE), partAt(...STRAIT)]).toEqual(['sea', 'sea']);
    expect(paints).toHaveProperty('rivers');
  },
);

const LAND = `${OCEAN}<ellipse cx="1000" cy="500" rx="700" ry="350" fill="${GREEN}"/>`;
const stroke = (path: string, color: string, width: number) =>
  `<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}"/>`;

test('narrow water is a river if it ends inland or drains a lake, and a strait if it parts two lands', async () => {
  const water = ['M600,500V900', 'M1000,500V900', 'M1400,100V900', 'M1400,400H1200'].map((path) =>
    stroke(path, SEA, 10),
  );
  const lake = `<circle cx="1000" cy="480" r="50" fill="${SEA}"/>`;
  const { partAt } = await read(await save(svgOf(LAND + water.join('') + lake, WIDTH)));
  expect([partAt(600, 650), partAt(1000, 700), partAt(1280, 400)]).toEqual(['rivers', 'rivers', 'rivers']);
  expect([partAt(1000, 480), partAt(1400, 300), partAt(1400, 400), partAt(1400, 700)]).toEqual(Array(4).fill('sea'));
});

test('a cluster of peaks is one range, and so is the snow on a range, but other white is ice', async () => {
  const peaks = Array.from({ length: 16 }, (_, index) =>
    stroke(`M${500 + 17 * index},${400 + 34 * (index % 2)}l13,-26l13,26`, BROWN, 5),
  );
  const capped = stroke('M1000,600H1400', BROWN, 140) + stroke('M1050,600H1350', '#fff', 70);
  const sheet = '<circle cx="1200" cy="330" r="60" fill="#fff"/>';
  const { partAt } = await read(await save(svgOf(LAND + peaks.join('') + capped + sheet, WIDTH)));
  for (let x = 540; x < 750; x += 4) expect(partAt(x, 404), `at ${x}`).toBe('mountains');
  expect([partAt(640, 480), partAt(1200, 600), partAt(1200, 330)]).toEqual(['lowland', 'mountains', 'ice']);
});

test('it reports each main colour, with those that it ignored', async () => {
  const drawing = `${LAND}<rect x="900" y="400" width="200" height="100" fill="#aa44cc"/>${stroke('M600,600H1400', BROWN, 50)}`;
  const { entry, partAt } = await read(await save(svgOf(drawing, 400)));
  expect(entry.colors).toEqual([
    { color: SEA, share: expect.closeTo(0.615, 2), meaning: 'sea' },
    { color: GREEN, share: expect.closeTo(0.355, 2), meaning: 'lowland' },
    { color: BROWN, share: expect.closeTo(0.02, 2), meaning: 'mountains' },
    { color: '#aa44cc', share: expect.closeTo(0.01, 2), meaning: 'ignored' },
  ]);
  expect(partAt(1000, 450)).toBe('lowland');
});

test('every form of file gives the same map', async () => {
  const drawing = LAND + stroke('M500,400L900,450', BROWN, 90);
  const clean = await svgOf(drawing, 300).removeAlpha().png().toBuffer();
  const { parts } = await read(await save(sharp(clean)));
  const forms = {
    'palette.png': sharp(clean).png({ palette: true, effort: 1 }),
    'deep.png': sharp(clean).toColourspace('rgb16'),
    'faint.png': sharp(clean).ensureAlpha(0.3),
    'print.jpg': sharp(clean).toColourspace('cmyk'),
    'turned.jpg': sharp(clean).rotate(270).withMetadata({ orientation: 6 }),
    'lossy.webp': sharp(clean),
    'scan.tif': sharp(clean),
  };
  for (const [name, image] of Object.entries(forms)) {
    const other = (await read(await save(image, name))).parts;
    expect(other.filter((part, at) => part !== parts[at]).length / parts.length, name).toBeLessThan(0.015);
  }
  const large = await read(await save(svgOf(drawing, 2600)));
  expect([
    large.raster.width <= 2048,
    large.partAt(700, 425),
    large.partAt(1300, 500),
    large.partAt(1800, 500),
  ]).toEqual([true, 'mountains', 'lowland', 'sea']);
});

test('another shape is centred with square degrees, and land that its edge cuts ends in an uneven coast', async () => {
  const drawing = `${OCEAN}<circle cx="1300" cy="1000" r="400" fill="${GREEN}"/><rect y="300" width="400" height="1400" fill="${GREEN}"/>`;
  const file = await save(svgOf(drawing, 400, 400));
  const { entry, region, partAt } = await read(file);
  expect([entry.boundsDeg, region]).toEqual([[-45, -45, 45, 45], undefined]);
  const isLand = (longitude: number, latitude: number) =>
    partAt(1000 + longitude / 0.18, 500 - latitude / 0.18) !== 'sea';
  for (let angle = 0; angle < 6; angle++) {
    const at = (radius: number) => isLand(13.5 + radius * Math.cos(angle), radius * Math.sin(angle));
    expect([at(17), at(19)]).toEqual([true, false]);
  }
  const overruns = [-24, -16, -8, 0, 8, 16, 24].map((latitude) => {
    let longitude = -45;
    while (isLand(longitude, latitude)) longitude -= 0.25;
    return -45 - longitude;
  });
  expect(Math.min(...overruns)).toBeGreaterThan(0.5);
  expect(Math.max(...overruns)).toBeLessThan(15);
  expect(Math.max(...overruns) - Math.min(...overruns)).toBeGreaterThan(2);

  const bounded = await read(file, { bounds: [10, 20, 40, 50] });
  expect([bounded.entry.boundsDeg, bounded.region.corner, bounded.raster.width]).toEqual([
    [10, 20, 40, 50],
    [10, 50],
    400,
  ]);
});

test('a map of the globe on a page of another shape is still the globe', async () => {
  const map = await svgOf(LAND, 400).png().toBuffer();
  const page = sharp(map).extend({ top: 90, bottom: 40, left: 20, right: 20, background: '#fff' });
  const { entry, paints, partAt } = await read(await save(page));
  expect([entry.boundsDeg, paints, partAt(280, 500), partAt(320, 500)]).toEqual([undefined, {}, 'sea', 'lowland']);
});

test('a picture that is no sketch is refused with what was seen and what to do', async () => {
  const disc = (back: string, front: string) =>
    svgOf(`<rect width="2000" height="1000" fill="${back}"/><circle cx="900" cy="500" r="300" fill="${front}"/>`, 200);
  const random = new Random(1);
  const noise = (width: number) =>
    sharp(
      Uint8Array.from({ length: 1.5 * width * width }, () => random.between(0, 256)),
      { raw: { width, height: width / 2, channels: 3 } },
    );
  const cases: [Sharp, RegExp][] = [
    [disc(SEA, SEA), /all one colour \(#3f8fd9 100%\).*paint the sea blue/],
    [disc('none', 'none'), /all one colour \(transparent/],
    [disc(SEA, '#99ccff'), /has no land.*#99ccff/],
    [disc(GREEN, BROWN), /has no sea.*leave it clear/],
    [disc('#000', '#fff'), /only black, white or grey.*--land-mask/],
    [
      sharp(await noise(8).png().toBuffer())
        .resize(200)
        .greyscale(),
      /shades of grey.*--heightmap/,
    ],
    [disc(SEA, '#aa44cc'), /mean nothing in a sketch \(#aa44cc 14%/],
    [noise(200), /noise or a photograph/],
    [noise(30).resize(300), /may be a photograph/],
  ];
  for (const [image, message] of cases) {
    const error = await read(await save(image)).catch((error) => error);
    expect(error, String(message)).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  }
});
