/** The id of the page's element that holds the list of worlds, as JSON. */
export const WORLD_LIST_ID = 'world-list';
/** The id of the one that holds what the page should say at its start, as a list of sentences. */
export const NOTICES_ID = 'start-notices';
/** Where a server gives a world's `blankViews` when the list does not, relative to the world. */
export const BLANK_VIEWS_FILE = 'blank-views.json';

export interface ListedWorld {
  name: string;
  /** The world's folder, relative to the page. */
  url: string;
  /** Its picture, relative to the page. */
  preview?: string;
  /** The diagnostic views that are one colour all over it. */
  blankViews?: string[];
}

/** Where `view --watch` sends its `WatchState`, as server-sent events. No world's name starts with a dot. */
export const WATCH_EVENTS_FILE = '.events';
/** The id of the element that only the page of `view --watch` has. */
export const WATCH_ID = 'watch-state';

/** One world that `view --watch` has made. Its `url` is its own, so a page never mixes the files of two. */
export interface Edition extends ListedWorld {
  /** A save gives these in turn: a draft that has only maps, that draft with its field, and the full planet. */
  detail: 'maps' | 'field' | 'full';
}

export interface WatchState {
  /** The newest. It stays while a save has a mistake. */
  edition?: Edition;
  isBaking: boolean;
  mistake?: string;
}
