/** The viewer finds its worlds in this file, beside its page. */
export const WORLD_LIST_FILE = 'worlds.json';

export interface ListedWorld {
  name: string;
  /** The world's folder, relative to the page. */
  url: string;
}
