/** The page's elements. Everything that comes from a world is written into them as text. */
import type { Legend } from '../runtime/index.js';
import type { Settings } from '../sampling/view/settings.js';

const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const page = {
  canvas: byId<HTMLCanvasElement>('view'),
  progress: byId<HTMLProgressElement>('progress'),
  name: byId('name'),
  description: byId('description'),
  readout: byId('readout'),
  activity: byId('activity'),
  place: byId('place'),
  at: byId('at'),
  copy: byId('copy'),
  marker: byId('marker'),
  legend: byId('legend'),
  panel: byId('panel'),
  gallery: byId('gallery'),
  message: byId('message'),
  unstarted: byId('unstarted'),
  transcoderPath: byId<HTMLMetaElement>('transcoder').content,
};

/** A list that was written into the page as JSON. */
export const readEmbedded = <Item>(id: string): Item[] => JSON.parse(document.getElementById(id)?.textContent ?? '[]');

export function showName(name: string): void {
  document.title = `${name} · planetgen`;
  page.name.textContent = name;
}

export function showLoading(name: string): void {
  showName(name);
  page.description.textContent = '';
  page.readout.textContent = '';
  page.legend.hidden = true;
  page.progress.value = 0;
}

const ROUNDED = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function showReadout({ lat, lon, altitudeKm }: Settings): void {
  const degrees = (value: number, positive: string, negative: string): string =>
    `${Math.abs(value).toFixed(1)}° ${value <= -0.05 ? negative : positive}`;
  const altitude =
    Math.abs(altitudeKm) < 1 ? `${ROUNDED.format(1000 * altitudeKm)} m` : `${ROUNDED.format(altitudeKm)} km`;
  const text = `${degrees(lat, 'N', 'S')}, ${degrees(lon, 'E', 'W')} · altitude ${altitude}`;
  if (page.readout.textContent !== text) page.readout.textContent = text;
}

let shownLegend: Legend | undefined;

/** Writes the key to a diagnostic view. */
export function showLegend(legend: Legend | null): void {
  page.legend.hidden = !legend;
  if (!legend || legend === shownLegend) return;
  shownLegend = legend;
  const { caption, kind, keys } = legend;
  const list = Object.assign(document.createElement('ul'), { className: kind });
  list.style.setProperty('--key', `linear-gradient(90deg, ${keys.map(({ color }) => color)})`);
  for (const { color, label } of keys) {
    const item = list.appendChild(Object.assign(document.createElement('li'), { textContent: label }));
    item.style.setProperty('--key', color);
  }
  page.legend.replaceChildren(Object.assign(document.createElement('figcaption'), { textContent: caption }), list);
}
