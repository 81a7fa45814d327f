import { once } from 'node:events';
import { access, constants, realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, resolve, sep } from 'node:path';
import sirv from 'sirv';
import { hashFile } from '../files/hash.js';
import { MANIFEST_FILE } from '../format/manifest.js';
import { BLANK_VIEWS_FILE, WATCH_EVENTS_FILE } from '../format/world-list.js';
import { InputError } from '../recipe/input-error.js';
import { findBlankViews } from '../site/blank-views.js';
import { fileWarnings } from '../site/check-folder.js';
import {
  describeUnreadable,
  findWorlds,
  listWorld,
  readWorld,
  requireWorlds,
  type WorldFolder,
} from '../site/find-worlds.js';
import { ASSET_NAME, makePage, PAGE_FILE } from '../site/page.js';
import type { PresetWatch } from '../watch/preset-watch.js';
import { DEFAULT_PORT } from './arguments.js';

const LIST_PATH = '/worlds.json';
const PORTS_TO_TRY = 20;
const LOOPBACK = '127.0.0.1';
/** Any other name means that a web page has pointed its own domain at this machine (DNS rebinding). */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

const ASSET_TYPES: Record<string, string> = {
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
};

interface Served {
  url: string;
  close(): Promise<void>;
}

export interface ViewServer extends Served {
  /** The worlds found at the start, newest first. */
  worlds: string[];
  /** Of the damaged worlds found at the start. */
  warnings: string[];
}

const newestFirst = (worlds: WorldFolder[]): WorldFolder[] => worlds.toSorted((a, b) => b.bakedMs - a.bakedMs);

function send(response: ServerResponse, type: string, body: string | Buffer): void {
  response.writeHead(200, { 'Content-Type': `${type}; charset=utf-8`, 'Cache-Control': 'no-store' }).end(body);
}

const sendJson = (response: ServerResponse, value: unknown): void =>
  send(response, 'application/json', JSON.stringify(value));

/** Sends a file only if it really lies in `folder`, wherever links and dots lead. */
async function sendFile(folder: string, path: string, request: IncomingMessage, response: ServerResponse) {
  const [realFolder, realFile] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
  const parts = realFile.slice(realFolder.length).split(sep);
  if (!realFile.startsWith(realFolder + sep) || parts.some((part) => part.startsWith('.'))) {
    throw new Error('not a file of this folder');
  }
  await access(realFile, constants.R_OK);
  request.url = encodeURI(parts.join('/'));
  sirv(realFolder, { dev: true, etag: true, extensions: [] })(request, response);
}

/** Answers a request that has passed the guards. To reject is to answer 404. */
type Route = (path: string, request: IncomingMessage, response: ServerResponse) => Promise<void>;

async function respond(route: Route, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!LOOPBACK_HOST.test(request.headers.host ?? '')) return void response.writeHead(403).end();
  if (request.method !== 'GET' && request.method !== 'HEAD') return void response.writeHead(405).end();
  const path = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname);
  if (ASSET_NAME.test(path.slice(1))) {
    const asset = (await makePage([])).assets.get(path.slice(1));
    if (asset) return send(response, ASSET_TYPES[extname(path)], asset);
  }
  return route(path === '/' ? `/${PAGE_FILE}` : path, request, response);
}

const blankViewsByHash = new Map<string, string[]>();

/** Finding them holds up every other request for half a second, so it is done once for each manifest. */
async function blankViewsIn(folder: string): Promise<string[]> {
  const hash = await hashFile(join(folder, MANIFEST_FILE));
  const views = blankViewsByHash.get(hash) ?? (await findBlankViews(folder));
  blankViewsByHash.set(hash, views);
  return views;
}

/** `path` starts with the world's own part. */
async function sendOfWorld(folder: string | undefined, ...[path, request, response]: Parameters<Route>): Promise<void> {
  if (!folder) throw new Error('no such world');
  const file = path.split('/').slice(2).join('/');
  if (file === BLANK_VIEWS_FILE) return sendJson(response, await blankViewsIn(folder));
  return sendFile(folder, file, request, response);
}

const folderRoute =
  (root: string): Route =>
  async (path, request, response) => {
    // Looked up on each request, so that a reload shows what has been baked since.
    const found = await findWorlds(root);
    const worlds = newestFirst(found.worlds);
    const list = worlds.map((world) => listWorld(world));
    if (path === `/${PAGE_FILE}`) {
      const notices = found.unreadable.map(({ name, reason }) => `${name} cannot be shown: ${reason}.`);
      return send(response, 'text/html', (await makePage(list, notices)).html);
    }
    if (path === LIST_PATH) return sendJson(response, list);
    return sendOfWorld(worlds.find(({ name }) => path.startsWith(`/${name}/`))?.folder, path, request, response);
  };

function sendEvents(watch: PresetWatch, response: ServerResponse): void {
  const tell = (): boolean => response.write(`data: ${JSON.stringify(watch.state)}\n\n`);
  response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' });
  response.on('close', () => watch.off('state', tell));
  watch.on('state', tell);
  tell();
}

/** The newest edition goes by its name, as any world does. Each one also has an address of its own. */
const watchRoute =
  (watch: PresetWatch): Route =>
  async (path, request, response) => {
    if (path === `/${PAGE_FILE}`) return send(response, 'text/html', (await makePage([], [], true)).html);
    if (path === `/${WATCH_EVENTS_FILE}` && request.method === 'GET') return sendEvents(watch, response);
    const [newest] = watch.editions;
    if (path === LIST_PATH) {
      const world = newest && (await readWorld(newest.folder));
      return sendJson(response, world && 'folder' in world ? [listWorld({ ...world, name: newest.name })] : []);
    }
    const isNamed = newest && path.startsWith(`/${newest.name}/`);
    const edition = isNamed ? newest : watch.editions.find(({ url }) => path.startsWith(`/${url}`));
    return sendOfWorld(edition?.folder, path, request, response);
  };

async function listen(server: Server, port: number | undefined): Promise<void> {
  // With no port asked for, any will do: the usual one, its neighbours, and last whichever the system has free.
  const ports = port === undefined ? [...Array.from({ length: PORTS_TO_TRY }, (_, i) => DEFAULT_PORT + i), 0] : [port];
  let code: string | undefined;
  for (const candidate of ports) {
    try {
      return void (await once(server.listen(candidate, LOOPBACK), 'listening'));
    } catch (error) {
      code = (error as NodeJS.ErrnoException).code;
      if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    }
  }
  const problem = code === 'EACCES' ? 'is not open to this user' : 'is in use';
  throw new InputError(
    `port ${port ?? DEFAULT_PORT} ${problem}; choose another, or leave out --port to take a free one`,
  );
}

async function serve(route: Route, port: number | undefined): Promise<Served> {
  const server = createServer((request, response) => {
    respond(route, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else response.writeHead(404).end();
    });
  });
  await listen(server, port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

/** Serves the viewer and the worlds in `folder`, and nothing else, to this machine alone. */
export async function serveWorlds(folder: string, port?: number): Promise<ViewServer> {
  const { worlds, unreadable } = await requireWorlds(folder);
  const warnings = [...unreadable.map(describeUnreadable), ...(await fileWarnings(worlds))];
  const served = await serve(folderRoute(resolve(folder)), port);
  return { ...served, worlds: newestFirst(worlds).map(({ name }) => name), warnings };
}

/** As `serveWorlds`, for the world that a watch keeps up to date. Every open page listens to it. */
export const serveWatch = (watch: PresetWatch, port?: number): Promise<Served> =>
  serve(watchRoute(watch.setMaxListeners(0)), port);
