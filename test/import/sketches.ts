/** One made-up world for each seed, painted in many people's styles, with the truth to compare a reading to. */
import sharp, { type Sharp } from 'sharp';
import { Random } from '../../src/noise/random.js';

export const PARTS = ['sea', 'lowland', 'mountains', 'forest', 'desert', 'ice', 'rivers'] as const;
export type Part = (typeof PARTS)[number];
/** A part with no colour is not painted. The river is in the sea's colour unless it has its own. */
export type Colors = Partial<Record<Part, string>>;

export interface Style {
  colors: Colors;
  /** SVG attributes for the edge of the land. */
  outline?: string;
  /** A band of shallow water. */
  shelf?: string;
  /** SVG, in a drawing that is 2000 x 1000. */
  under?: string;
  over?: string;
  /** How far each channel of a pixel may be off, and how far the brightness of a broad blotch. */
  noise?: number;
  blotches?: number;
  /** The share of the pixels at which white paper shows through. */
  crayon?: number;
  blur?: number;
  /** Makes a JPEG of this quality. */
  quality?: number;
}

function blob(random: Random, x: number, y: number, across: number, down = across): string {
  const waves = [2, 3, 5, 8].map((count) => [count, random.between(0, 7), random.between(0.1, 0.22) / count]);
  const points = Array.from({ length: 120 }, (_, step) => {
    const angle = (step * Math.PI) / 60;
    const reach = waves.reduce((sum, [count, phase, size]) => sum + size * Math.sin(count * angle + phase), 1);
    return `${x + across * reach * Math.cos(angle)},${y + down * reach * Math.sin(angle)}`;
  });
  return `M${points.join(' ')}Z`;
}

/** Places in every seed's drawing. */
export const ISLET = [1130, 760] as const;
export const LAKE = [1480, 600] as const;
export const STRAIT = [1650, 420] as const;

function draw(seed: number, { colors, outline = '', shelf, under = '', over = '' }: Style): string {
  const random = new Random(seed);
  const lands = [
    blob(random, 560, 500, 390, 290),
    blob(random, 1530, 480, 270, 240),
    blob(random, 1080, 250, 40, 28),
    blob(random, ...ISLET, 11),
  ].join('');
  const [forest, desert] = [blob(random, 400, 600, 95, 70), blob(random, 720, 400, 110, 70)];
  const cap = (edge: number, side: number): string =>
    `M-20,${edge}${Array.from({ length: 51 }, (_, step) => `L${40 * step},${edge + side * (65 + 15 * Math.sin(step * 0.63))}`).join('')}L2020,${edge}Z`;
  const fill = (color: string | undefined, path: string, more = ''): string =>
    color ? `<path d="${path}" fill="${color}" ${more}/>` : '';
  const line = (color: string | undefined, path: string, width: number): string =>
    color ? `<path d="${path}" fill="none" stroke="${color}" stroke-width="${width}" stroke-linecap="round"/>` : '';
  return [
    under,
    fill(colors.sea, 'M0,0H2000V1000H0Z'),
    line(shelf, lands, 60),
    fill(colors.lowland, lands, outline),
    fill(colors.ice, cap(0, 1) + cap(1000, -1), outline),
    fill(colors.forest, forest),
    fill(colors.desert, desert),
    line(colors.mountains, 'M330,430Q450,330 560,470', 56),
    line(colors.mountains, 'M1400,470Q1450,360 1560,350', 24),
    line(colors.rivers ?? colors.sea, 'M600,540Q700,600 640,690T660,860', 7),
    line(colors.sea, `M${STRAIT[0]},170V790`, 12),
    fill(colors.sea, blob(random, ...LAKE, 30)),
    over,
  ].join('');
}

export const svgOf = (drawing: string, width: number, height = width / 2, more = ''): Sharp =>
  sharp(
    Buffer.from(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 2000 ${(2000 * height) / width}" ${more}>${drawing}</svg>`,
    ),
  );

export const text = (words: string, x: number, y: number, size: number, color: string, more = ''): string =>
  `<text x="${x}" y="${y}" font-family="DejaVu Sans, sans-serif" font-size="${size}" fill="${color}" ${more}>${words}</text>`;

export async function paintSketch(file: string, seed: number, style: Style, width: number): Promise<string> {
  const { noise = 0, blotches = 0, crayon = 0, blur, quality } = style;
  const drawn = svgOf(draw(seed, style), width);
  const rgba = await (blur ? drawn.blur(blur) : drawn).raw().toBuffer();
  const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
  const random = new Random(seed).fork('grain');
  for (let at = 0; noise + blotches + crayon > 0 && at < pixels.length; at += 4) {
    const [x, y] = [((at / 4) % width) / width, at / 4 / width / width];
    const wash = blotches * Math.sin(37 * x + 3 * Math.sin(29 * y)) * Math.sin(43 * y + 2 * Math.sin(23 * x));
    const isBare = random.next() < crayon;
    for (let channel = at; channel < at + 3; channel++)
      pixels[channel] = isBare ? 250 : pixels[channel] + wash + random.between(-noise, noise);
  }
  const image = sharp(rgba, { raw: { width, height: width / 2, channels: 4 } });
  await (quality ? image.jpeg({ quality }) : image.png({ compressionLevel: 1 })).toFile(file);
  return file;
}

/** Each pixel's index in `PARTS`. The river counts as lowland, and so does a part that the style leaves out. */
export async function truthOf(seed: number, { colors }: Style, width: number): Promise<Uint8Array> {
  const codes = PARTS.filter((part) => colors[part]).map((part) => [part, `rgb(${PARTS.indexOf(part)},0,0)`]);
  const drawing = draw(seed, { colors: { ...Object.fromEntries(codes), rivers: 'none' } });
  return svgOf(drawing, width, width / 2, 'shape-rendering="crispEdges"')
    .extractChannel(0)
    .raw()
    .toBuffer();
}

const palette = (list: string): Colors =>
  Object.fromEntries(list.split(' ').flatMap((color, index) => (color === '-' ? [] : [[PARTS[index], `#${color}`]])));

const PLAIN = palette('3f8fd9 58b050 7a4b21 1f6b30 e8d28a ffffff');
const BOLD = 'font-weight="bold"';
const names = (color: string, size: number): string =>
  text('Kingdom of Eldoria', 420, 300, size, color) +
  text('The Shining Sea', 960, 520, size, color) +
  text('Great Waste', 650, 410, size, color) +
  text('Westmarch and the coast', 60, 500, size, color, BOLD) +
  text('Northern ice', 800, 40, size, color);
const titles = (color: string): string =>
  text('Middle Isles', 620, 890, 96, color, BOLD) + text('AVALON', 1310, 545, 60, color, BOLD);
const grid = (color: string, width: number): string =>
  Array.from({ length: 11 }, (_, index) => {
    const at = ((index + 1) * 2000) / 12 + 9;
    return `<path d="M${at},0V1000M0,${at - 25}H2000" stroke="${color}" stroke-width="${width}"/>`;
  }).join('');
const legend =
  '<rect x="1790" y="700" width="190" height="180" fill="#fff" stroke="#000" stroke-width="2"/>' +
  PARTS.slice(0, 5)
    .map(
      (part, row) =>
        `<rect x="1805" y="${715 + 32 * row}" width="36" height="22" fill="${PLAIN[part]}"/>${text(part, 1850, 733 + 32 * row, 20, '#000')}`,
    )
    .join('');

export const STYLES = {
  plain: { colors: PLAIN },
  'paint box': { colors: palette('00a2e8 b5e61d b97a57 22b14c fff200 ffffff') },
  'navy and olive': { colors: palette('0b1f4b 808000 808080 - ffa500 e6f2ff'), quality: 60 },
  'teal and rust': { colors: palette('1f8a8a 6b8e23 b7410e 2f4f1f edc9af f4f4f0'), noise: 10, quality: 75 },
  pastel: { colors: palette('d4ebf7 c5e0b4 c4a484 8fbc8f fff2b3 ffffff'), quality: 85 },
  'tan beside brown': { colors: palette('7f9fb0 8fa876 5c4033 - d2b48c dddddd'), noise: 6 },
  'slate and shelves': { colors: palette('1c4e9c 2e8b57 708090 - daa520 cfe8f5'), shelf: '#a5d8f0', quality: 70 },
  gradient: {
    colors: { ...PLAIN, sea: 'url(#deep)' },
    under:
      '<linearGradient id="deep" gradientUnits="userSpaceOnUse" x2="2000"><stop stop-color="#0a2555"/><stop offset="1" stop-color="#9fe0ea"/></linearGradient>',
  },
  watercolour: {
    colors: palette('79b4d6 9cc47a 96714b 4f8a4f ecd9a0 fbfaf5'),
    blotches: 14,
    noise: 7,
    blur: 2,
    quality: 80,
  },
  crayon: { colors: PLAIN, crayon: 0.2, noise: 20 },
  'black ink': {
    colors: PLAIN,
    outline: 'stroke="#000" stroke-width="5"',
    over: names('#000', 26) + titles('#111') + legend,
    quality: 40,
  },
  'white letters': { colors: PLAIN, over: names('#fff', 30) + titles('#fff') + grid('#fff', 2), quality: 70 },
  'red letters': {
    colors: PLAIN,
    outline: 'stroke="#4a3218" stroke-width="6"',
    over: names('#d01818', 20) + titles('#c00000'),
    quality: 60,
  },
  'painted letters': {
    colors: PLAIN,
    outline: 'stroke="#555" stroke-width="3"',
    over: names('#666', 24) + titles('#f0d040') + grid('#2060b0', 3),
  },
  'navy ink': {
    colors: { ...PLAIN, rivers: '#60c8ff' },
    outline: 'stroke="#14213d" stroke-width="4"',
    over: names('#14213d', 28),
    quality: 80,
  },
  clear: { colors: { ...PLAIN, sea: undefined }, outline: 'stroke="#222" stroke-width="3"', over: names('#000', 26) },
  'white paper': {
    colors: palette('ffffff 58b050 8a8a8a 1f6b30 f0d060 - 3070d0'),
    over: names('#000', 26),
    quality: 70,
  },
  parchment: {
    colors: palette('e8dab8 8a9a5b 6f4e37 - e0b040 - 4a80b0'),
    outline: 'stroke="#3a2a18" stroke-width="3"',
    blotches: 8,
    noise: 6,
    quality: 80,
  },
  framed: {
    colors: PLAIN,
    over: '<path d="M0,0H2000V1000H0Z" fill="none" stroke="#fff" stroke-width="50"/>',
    quality: 80,
  },
} satisfies Record<string, Style>;
