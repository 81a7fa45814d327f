/** The viewer's page for a list of worlds, from the bundle that the build leaves in dist/viewer. */
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type ListedWorld, WORLD_LIST_ID } from '../manifest/world-list.js';

export const PAGE_FILE = 'index.html';
/** The name of an asset that any version wrote. */
export const ASSET_NAME = /^planetgen-viewer-[0-9a-f]{12}\.(js|css)$/;
/** What tells our page from a user's own. */
export const PAGE_MARK = /<meta name="generator" content="planetgen"/;

const BUNDLE = new URL('../../dist/viewer/', import.meta.url);

export interface Page {
  html: string;
  /** The script and style sheet by file name. A name changes when its contents do. */
  assets: Map<string, Buffer>;
}

export async function makePage(worlds: ListedWorld[]): Promise<Page> {
  let html = await readFile(new URL(PAGE_FILE, BUNDLE), 'utf8');
  const assets = new Map<string, Buffer>();
  for (const type of ['js', 'css']) {
    const contents = await readFile(new URL(`viewer.${type}`, BUNDLE));
    const name = `planetgen-viewer-${createHash('sha256').update(contents).digest('hex').slice(0, 12)}.${type}`;
    assets.set(name, contents);
    html = html.replace(`"viewer.${type}"`, `"${name}"`);
  }
  // With no "<" a name cannot end the element, and in ASCII it survives a host that declares another encoding.
  const json = JSON.stringify(worlds).replace(
    /[<\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  const list = `<script type="application/json" id="${WORLD_LIST_ID}">${json}</script>`;
  return { html: html.replace('<!-- worlds -->', () => list), assets };
}
