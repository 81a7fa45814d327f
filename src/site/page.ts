/** The viewer's page for a list of worlds, from the bundle that the build leaves in dist/viewer. */

import { readFile } from 'node:fs/promises';
import { sha256Of } from '../files/hash.js';
import { type ListedWorld, NOTICES_ID, WATCH_ID, WORLD_LIST_ID } from '../format/world-list.js';

export const PAGE_FILE = 'index.html';
/** The name of an asset that any version wrote. */
export const ASSET_NAME = /^planetgen-viewer-([0-9a-f]{12}(-basis_transcoder)?|[A-Z2-7]{8})\.(js|css|wasm)$/;
/** What tells our page from a user's own. */
export const PAGE_MARK = /<meta name="generator" content="planetgen"/;

const BUNDLE = new URL('../../dist/viewer/', import.meta.url);
/** A part of the script, as the build names it. Some are fetched only for a world that needs them. */
const CHUNK_NAME = /planetgen-viewer-[A-Z2-7]{8}\.js/g;
/** three asks for these by name, after a path of our choosing. */
const TRANSCODER_FILES = ['basis_transcoder.js', 'basis_transcoder.wasm'];

export interface Page {
  html: string;
  /** The scripts, style sheet and transcoder by file name. A name changes when its contents do. */
  assets: Map<string, Buffer>;
}

const readBundle = (name: string): Promise<Buffer> => readFile(new URL(name, BUNDLE));

const hashedName = (contents: Buffer): string => `planetgen-viewer-${sha256Of(contents).slice(0, 12)}`;

function embed(id: string, list: unknown[]): string {
  // With no "<" a name cannot end the element, and in ASCII it survives a host that declares another encoding.
  const json = JSON.stringify(list).replace(
    /[<\u007f-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `<script type="application/json" id="${id}">${json}</script>`;
}

/** With `isWatching`, the page takes its worlds from the server's events. */
export async function makePage(worlds: ListedWorld[], notices: string[] = [], isWatching = false): Promise<Page> {
  let html = (await readBundle(PAGE_FILE)).toString();
  const assets = new Map<string, Buffer>();
  for (const type of ['js', 'css']) {
    const contents = await readBundle(`viewer.${type}`);
    const name = `${hashedName(contents)}.${type}`;
    assets.set(name, contents);
    html = html.replace(`"viewer.${type}"`, `"${name}"`);
  }
  // The loop also visits what it adds, and so finds the chunks that chunks import.
  for (const contents of assets.values()) {
    for (const [chunk] of contents.toString().matchAll(CHUNK_NAME)) {
      if (!assets.has(chunk)) assets.set(chunk, await readBundle(chunk));
    }
  }
  const transcoder = await Promise.all(TRANSCODER_FILES.map(readBundle));
  const transcoderPath = `${hashedName(Buffer.concat(transcoder))}-`;
  for (const [index, name] of TRANSCODER_FILES.entries()) assets.set(transcoderPath + name, transcoder[index]);
  html = html.replace('"viewer.transcoder"', `"${transcoderPath}"`);

  const lists = embed(WORLD_LIST_ID, worlds) + embed(NOTICES_ID, notices) + (isWatching ? embed(WATCH_ID, []) : '');
  return { html: html.replace('<!-- worlds -->', () => lists), assets };
}
