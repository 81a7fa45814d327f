/** The page's elements. Everything that comes from a world is written into them as text. */
import type { Shown } from './stage.js';

const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export const page = {
  canvas: byId<HTMLCanvasElement>('view'),
  progress: byId<HTMLProgressElement>('progress'),
  name: byId('name'),
  description: byId('description'),
  readout: byId('readout'),
  legend: byId('legend'),
  panel: byId('panel'),
  gallery: byId('gallery'),
  message: byId('message'),
  transcoderPath: byId<HTMLMetaElement>('transcoder').content,
};

/** The style sheet reads it, and so may a script that waits to take a picture. */
export function setState(state: 'loading' | 'drawing' | 'ready' | 'failed'): void {
  document.body.dataset.state = state;
}

export function showMessage(error: unknown): void {
  page.message.textContent = error instanceof Error ? error.message : String(error);
  page.message.hidden = false;
}

export function showFailure(error: unknown): void {
  setState('failed');
  showMessage(error);
}

export function showLoading(name: string): void {
  setState('loading');
  document.title = `${name} · planetgen`;
  page.name.textContent = name;
  page.description.textContent = '';
  page.readout.textContent = '';
  page.legend.hidden = true;
  page.message.hidden = true;
  page.progress.value = 0;
}

const ROUNDED = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export function showReadout({ settings: { lat, lon, altitudeKm } }: Shown): void {
  const degrees = (value: number, positive: string, negative: string): string =>
    `${Math.abs(value).toFixed(1)}° ${value <= -0.05 ? negative : positive}`;
  const altitude = altitudeKm < 1 ? `${ROUNDED.format(1000 * altitudeKm)} m` : `${ROUNDED.format(altitudeKm)} km`;
  const text = `${degrees(lat, 'N', 'S')}, ${degrees(lon, 'E', 'W')} · altitude ${altitude}`;
  if (page.readout.textContent !== text) page.readout.textContent = text;
}
