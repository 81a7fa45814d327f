/** Browsers refuse to rewrite the address many times a second. */
const DELAY_MS = 300;

/** Keeps the browser's history in step with the view. Every entry names its world, so Back always finds the same. */
export class Address {
  private timer?: number;
  private pending?: () => string;

  /** `onChange` is called when the address names another view than the one on show. */
  constructor(private readonly onChange: () => void) {
    addEventListener('popstate', () => {
      // What was waiting belongs to the entry that has been left.
      this.pending = undefined;
      onChange();
    });
  }

  get query(): URLSearchParams {
    return new URLSearchParams(location.search);
  }

  /** Names the world, and leaves the rest as it was typed. */
  nameWorld(name: string): void {
    const { query } = this;
    if (query.get('world') === name) return;
    query.delete('world');
    history.replaceState(null, '', `?${new URLSearchParams([['world', name], ...query])}${location.hash}`);
  }

  /** Rewrites this entry once the view has come to rest. */
  follow(link: () => string): void {
    clearTimeout(this.timer);
    this.pending = link;
    this.timer = window.setTimeout(() => this.flush(), DELAY_MS);
  }

  go(link: string): void {
    this.flush();
    history.pushState(null, '', link);
    this.onChange();
  }

  private flush(): void {
    if (this.pending) history.replaceState(null, '', this.pending());
    this.pending = undefined;
  }
}
