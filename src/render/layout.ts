/** Sets labelled pictures in rows under a title. */
import sharp, { type OverlayOptions, type Sharp } from 'sharp';
import type { Picture } from '../sampling/pictures/globe.js';

export interface Panel {
  /** Names it in reports. */
  name: string;
  label: string;
  /** `#rrggbb` by name. */
  legend?: Map<string, string>;
  picture: Picture;
}

/** Where a panel's picture lies on the sheet, in pixels. */
export interface PreviewPanel {
  name: string;
  label: string;
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Sheet {
  png: Uint8Array;
  width: number;
  height: number;
  panels: PreviewPanel[];
}

export const GAP = 8;
const PAPER = '#1c1e24';
const INK = '#e4e6eb';
const LONGEST_TEXT = 160;

/** Names and seeds come from users, and Pango would read their `<` and `&` as markup. */
export const escaped = (text: string): string =>
  [...text]
    .slice(0, LONGEST_TEXT)
    .join('')
    .replace(/[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, ' ')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** Pango's markup as an RGBA image, wrapped at a width. */
export function typeset(markup: string, width: number, pixels: number, ink = INK): Sharp {
  const text = `<span foreground="${ink}">${markup}</span>`;
  return sharp({ text: { text, width, font: `sans ${pixels}`, wrap: 'word-char', rgba: true } });
}

async function textOverlay(markup: string, width: number, pixels: number): Promise<{ input: Buffer; height: number }> {
  const { data, info } = await typeset(markup, width, pixels)
    .png({ compressionLevel: 0 })
    .toBuffer({ resolveWithObject: true });
  return { input: data, height: info.height };
}

function caption({ label, legend }: Panel): string {
  const keys = [...(legend ?? [])].map(([name, color]) => `<span foreground="${color}">■</span>\u00a0${escaped(name)}`);
  return escaped(label) + (legend ? `\n<small>${keys.join('  ')}</small>` : '');
}

/** Panels run left to right and wrap at `columns` cells of `cellSize` pixels. Each has its caption beneath. */
export async function layOut(title: string, panels: Panel[], cellSize: number, columns: number): Promise<Sheet> {
  const width = columns * (cellSize + GAP) + GAP;
  const textSize = Math.min(24, Math.max(10, Math.round(cellSize / 32)));
  const heading = await textOverlay(`<b>${escaped(title)}</b>`, width - 2 * GAP, Math.round(1.25 * textSize));
  const overlays: OverlayOptions[] = [{ input: heading.input, left: GAP, top: 1.5 * GAP }];
  const boxes: PreviewPanel[] = [];
  let left = GAP;
  let top = heading.height + 3 * GAP;
  let bottom = top;

  for (const panel of panels) {
    const { pixels, ...size } = panel.picture;
    if (left + size.width > width) [left, top] = [GAP, bottom];
    const text = await textOverlay(caption(panel), size.width, textSize);
    const input = Buffer.from(pixels.buffer, pixels.byteOffset, pixels.length);
    overlays.push({ input, raw: { ...size, channels: 3 }, left, top });
    overlays.push({ input: text.input, left, top: top + size.height + GAP });
    boxes.push({ name: panel.name, label: panel.label, left, top, ...size });
    bottom = Math.max(bottom, top + size.height + text.height + 3 * GAP);
    left += size.width + GAP;
  }
  const png = await sharp({ create: { width, height: bottom, channels: 3, background: PAPER } })
    .composite(overlays)
    .removeAlpha()
    .png({ compressionLevel: 4, adaptiveFiltering: true })
    .toBuffer();
  return { png, width, height: bottom, panels: boxes };
}
