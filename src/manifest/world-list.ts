/** The id of the page's element that holds the list of worlds, as JSON. */
export const WORLD_LIST_ID = 'world-list';

export interface ListedWorld {
  name: string;
  /** The world's folder, relative to the page. */
  url: string;
  /** Its picture, relative to the page. */
  preview?: string;
}
