/** An atlas's title, legend and degrees. */
import { hexOf } from '../../format/hex-color.js';
import { escaped, typeset } from '../../render/layout.js';
import type { Stamp } from './band.js';
import { INKS } from './inks.js';
import { GRATICULE_DEG } from './lines.js';
import type { MapFrame, Page } from './projections.js';
import { LONGEST_LABEL } from './themes.js';

export interface Legend {
  title: string;
  caption: string;
  /** Areas of colour, and then lines. */
  keys: { color: string; label: string; isLine?: boolean }[];
}

/** The height of the legend's text, as a share of the page's width, and at least in pixels. */
const TEXT = { share: 1 / 110, least: 9 };
/** A key's width, and the space for each, in heights of the text. */
const [SWATCH, LINE_STEP, LETTER] = [1.7, 1.55, 0.56];

async function set(markup: string, width: number, pixels: number): Promise<Omit<Stamp, 'left' | 'top'>> {
  const { data, info } = await typeset(markup, Math.ceil(width), Math.round(pixels), hexOf(INKS.text))
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgba: data };
}

function block(color: string, left: number, top: number, width: number, height: number): Stamp {
  const [x, y, across, down] = [left, top, width, height].map((pixels) => Math.max(1, Math.round(pixels)));
  const rgba = Buffer.alloc(4 * across * down, `${color.slice(1)}ff`, 'hex');
  return { left: x, top: y, width: across, height: down, rgba };
}

const degrees = (value: number, [ahead, behind]: string): string =>
  `${Math.abs(value)}°${Math.abs(value) % 180 === 0 ? '' : value > 0 ? ahead : behind}`;

/** Latitudes down the map's left edge, and longitudes under it, where there is room. */
async function letterGraticule(frame: MapFrame, page: Page): Promise<Stamp[]> {
  const { projection, edgeDeg, margin, height } = frame;
  const pixels = margin / 4;
  if (!edgeDeg || pixels < 6) return [];
  const stamps: Stamp[] = [];
  for (let latitude = -60; latitude <= 60; latitude += GRATICULE_DEG) {
    const text = await set(degrees(latitude, 'NS'), margin, pixels);
    const [, y = 0] = projection([0, latitude]) ?? [];
    // The edge slants, so the label keeps clear of it on the side toward the equator too.
    const half = frame.halfWidthAt(latitude - Math.sign(latitude) * 1.5);
    stamps.push({
      ...text,
      left: Math.round(page.width / 2 - half - text.width - pixels / 2),
      top: Math.round(y - text.height / 2),
    });
  }
  for (let longitude = -180; longitude < 180; longitude += GRATICULE_DEG) {
    const text = await set(degrees(longitude, 'EW'), 2 * margin, pixels);
    const [x = 0] = projection([longitude, -edgeDeg]) ?? [];
    stamps.push({ ...text, left: Math.round(x - text.width / 2), top: Math.round(margin + height + pixels / 1.5) });
  }
  return stamps;
}

/** Returns the page's height too, since the legend decides it. */
export async function letter(
  frame: MapFrame,
  page: Page,
  legend: Legend,
): Promise<{ stamps: Stamp[]; height: number }> {
  const { margin } = frame;
  const [room, pixels] = [page.width - 2 * margin, Math.max(TEXT.least, TEXT.share * page.width)];
  const stamps = await letterGraticule(frame, page);
  let top = 2 * margin + frame.height;
  for (const [markup, size] of [
    [`<b>${escaped(legend.title)}</b>`, 1.8],
    [escaped(legend.caption), 1],
  ] as const) {
    const text = await set(markup, room, size * pixels);
    stamps.push({ ...text, left: margin, top: Math.round(top) });
    top += text.height + 0.8 * pixels;
  }
  const longest = Math.min(LONGEST_LABEL, Math.max(0, ...legend.keys.map(({ label }) => label.length)));
  const columns = Math.max(1, Math.floor(room / (pixels * (SWATCH + 2 + LETTER * longest))));
  const lines = Math.ceil(legend.keys.length / columns);
  for (const [index, { color, label, isLine }] of legend.keys.entries()) {
    const [x, y] = [margin + (Math.floor(index / lines) * room) / columns, top + (index % lines) * LINE_STEP * pixels];
    const edge = Math.max(1, Math.round(pixels / 24));
    if (isLine) stamps.push(block(color, x, y + 0.5 * pixels, SWATCH * pixels, pixels / 8));
    else {
      const [left, upper, width, height] = [x, y, SWATCH * pixels, 1.1 * pixels].map(Math.round);
      stamps.push(block(hexOf(INKS.graticule), left, upper, width, height));
      stamps.push(block(color, left + edge, upper + edge, width - 2 * edge, height - 2 * edge));
    }
    // The unseen bar gives every label the same height, and so one baseline.
    const text = await set(`<span alpha="1">|</span>${escaped(label.slice(0, LONGEST_LABEL))}`, room, pixels);
    stamps.push({
      ...text,
      left: Math.round(x + (SWATCH + 0.3) * pixels),
      top: Math.round(y + 0.55 * pixels - text.height / 2),
    });
  }
  return { stamps, height: Math.round(top + lines * LINE_STEP * pixels + margin / 2) };
}
