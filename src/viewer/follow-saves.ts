/** The page's side of `view --watch`: it hears of each new world and each mistake. */
import { type Edition, WATCH_EVENTS_FILE, type WatchState } from '../format/world-list.js';
import { page } from './page.js';
import { fail, notify, withdraw } from './status.js';

const LOST = 'This page has lost "planetgen view --watch". It goes on once that runs again on this port.';

export class SaveFollower {
  private events?: EventSource;
  private state: WatchState = { isBaking: true };
  private shown?: Edition;

  constructor(private readonly onEdition: (edition: Edition) => void) {
    document.body.classList.add('watching');
    // A browser allows only six connections to a server, so hidden tabs give theirs up.
    document.addEventListener('visibilitychange', () => this.listen());
    this.listen();
  }

  /** Call it once an edition has been drawn. */
  markShown(edition: Edition): void {
    this.shown = edition;
    this.showActivity();
  }

  private listen(): void {
    this.events?.close();
    if (document.hidden) return;
    this.events = new EventSource(WATCH_EVENTS_FILE);
    this.events.onmessage = ({ data }) => this.take(JSON.parse(data));
    this.events.onerror = () => {
      notify('server', LOST);
      this.state.isBaking = false;
      this.showActivity();
    };
  }

  private take(state: WatchState): void {
    const { edition, mistake } = state;
    const isNew = edition?.url !== this.state.edition?.url;
    this.state = state;
    withdraw('server');
    if (mistake === undefined) withdraw('preset');
    else fail('preset', mistake);
    this.showActivity();
    if (edition && isNew) this.onEdition(edition);
  }

  private showActivity(): void {
    const { state, shown } = this;
    const isDraft = shown !== undefined && shown.detail !== 'full';
    const isBusy = state.isBaking || (state.mistake === undefined && state.edition?.url !== shown?.url);
    const words = isDraft ? ['A draft', 'A draft, while the full planet bakes…'] : ['', 'Baking…'];
    const text = words[Number(isBusy)];
    if (page.activity.textContent !== text) page.activity.textContent = text;
    document.body.dataset.bake = isBusy ? 'busy' : 'idle';
    if (shown) document.body.dataset.detail = isDraft ? 'draft' : 'full';
  }
}
