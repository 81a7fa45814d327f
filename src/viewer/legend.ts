import type { Legend } from '../runtime/index.js';

let shown: Legend | undefined;

/** Writes the key to a diagnostic view into `figure`, as text. */
export function showLegend(figure: HTMLElement, legend: Legend | null): void {
  figure.hidden = !legend;
  if (!legend || legend === shown) return;
  shown = legend;
  const { caption, kind, keys } = legend;
  const list = Object.assign(document.createElement('ul'), { className: kind });
  list.style.setProperty('--key', `linear-gradient(90deg, ${keys.map(({ color }) => color)})`);
  for (const { color, label } of keys) {
    const item = list.appendChild(Object.assign(document.createElement('li'), { textContent: label }));
    item.style.setProperty('--key', color);
  }
  figure.replaceChildren(Object.assign(document.createElement('figcaption'), { textContent: caption }), list);
}
