import type { ListedWorld } from '../format/world-list.js';

/** Links to the worlds, shown when there are several. */
export class Gallery {
  private readonly cards;

  constructor(container: HTMLElement, worlds: ListedWorld[], onPick: (world: ListedWorld, link: string) => void) {
    this.cards = worlds.map((world) => {
      const link = Object.assign(document.createElement('a'), { title: world.name });
      const picture = Object.assign(document.createElement('img'), { alt: '', loading: 'lazy' });
      picture.addEventListener('error', () => picture.classList.add('missing'));
      link.append(picture, Object.assign(document.createElement('span'), { textContent: world.name }));
      link.addEventListener('click', (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        onPick(world, link.search);
      });
      link.href = `?${new URLSearchParams({ world: world.name })}`;
      return { world, link, picture };
    });
    if (worlds.length > 1) container.append(...this.cards.map(({ link }) => link));
    container.hidden = worlds.length < 2;
  }

  mark(current: ListedWorld): void {
    for (const { world, link } of this.cards) {
      link.setAttribute('aria-current', `${world === current}`);
      if (world === current) link.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
  }

  /** Left until the planet shows, since a few pictures outweigh its first tier. */
  loadPictures(): void {
    for (const { world, picture } of this.cards) {
      if (world.preview && picture.isConnected && !picture.src) picture.src = world.preview;
    }
  }
}
