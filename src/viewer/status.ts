/** The page's status: its `data-state`, and notices that the user can close. */
import { page } from './page.js';

type Progress = 'loading' | 'drawing' | 'ready';

interface Notice {
  text: string;
  element: HTMLElement;
  isFailure: boolean;
}

/** By topic. One that the user has closed stays here for as long as it is true. */
const notices = new Map<string, Notice>();
let progress: Progress = 'loading';

/** The style sheet reads it, and so may a script that waits to take a picture. */
function writeState(): void {
  document.body.dataset.state = [...notices.values()].some(({ isFailure }) => isFailure) ? 'failed' : progress;
  page.message.hidden = !page.message.hasChildNodes();
}

export function setProgress(next: Progress): void {
  progress = next;
  writeState();
}

function button(className: string, label: string, onclick: () => void): HTMLButtonElement {
  const element = Object.assign(document.createElement('button'), { className, onclick });
  element.setAttribute('aria-label', label);
  return element;
}

/** Replaces the topic's notice. */
export function notify(topic: string, text: string, isFailure = false): void {
  if (notices.get(topic)?.text === text) return;
  withdraw(topic);
  const element = Object.assign(document.createElement('div'), { className: isFailure ? 'notice failure' : 'notice' });
  element.dataset.topic = topic;
  const close = (): void => {
    element.remove();
    writeState();
  };
  element.append(Object.assign(document.createElement('p'), { textContent: text }), button('close', 'Close', close));
  if (isFailure) element.append(button('reload', 'Reload', () => location.reload()));
  page.message.append(element);
  notices.set(topic, { text, element, isFailure });
  writeState();
}

/** The state is `failed` until the topic is withdrawn. */
export const fail = (topic: string, error: unknown): void =>
  notify(topic, error instanceof Error ? error.message : String(error), true);

export const isNoted = (topic: string): boolean => notices.has(topic);

export function withdraw(...topics: string[]): void {
  for (const topic of topics) {
    notices.get(topic)?.element.remove();
    notices.delete(topic);
  }
  writeState();
}
