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
