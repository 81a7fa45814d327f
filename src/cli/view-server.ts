import { once } from 'node:events';
import { access, constants, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { MANIFEST_FILE } from '../manifest/manifest.js';
import { parseManifest } from '../manifest/read.js';
import { type ListedWorld, WORLD_LIST_FILE } from '../manifest/world-list.js';
import { InputError } from '../preset/input-error.js';
import { DEFAULT_PORT } from './view.js';

const PORTS_TO_TRY = 20;
const LOOPBACK = '127.0.0.1';
/** Any other name means that a web page has pointed its own domain at this machine (DNS rebinding). */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;
const PAGE_FOLDER = fileURLToPath(new URL('../../dist/viewer', import.meta.url));
const PAGE_FILES = new Map([
  ['/', 'index.html'],
  ['/index.html', 'index.html'],
  ['/viewer.js', 'viewer.js'],
]);

export interface ViewServer {
  url: string;
  /** The worlds found at the start, newest first. */
  worlds: string[];
  close(): Promise<void>;
}

interface WorldFolder {
  name: string;
  folder: string;
  bakedMs: number;
}

async function readWorld(folder: string): Promise<WorldFolder> {
  const file = join(folder, MANIFEST_FILE);
  parseManifest(JSON.parse(await readFile(file, 'utf8')));
  return { name: basename(folder), folder, bakedMs: (await stat(file)).mtimeMs };
}

/** `root` itself if it is a world, or else the worlds directly in it, newest first. Links are not followed. */
async function findWorlds(root: string): Promise<WorldFolder[]> {
  const own = await readWorld(root).catch(() => undefined);
  if (own) return [own];
  const entries = await readdir(root, { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
  const worlds = await Promise.all(folders.map(({ name }) => readWorld(join(root, name)).catch(() => undefined)));
  return worlds.filter((world) => world !== undefined).sort((a, b) => b.bakedMs - a.bakedMs);
}

/** Sends a file only if it really lies in `folder`, wherever links and dots lead. */
async function sendFile(folder: string, path: string, request: IncomingMessage, response: ServerResponse) {
  const [realFolder, realFile] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
  const parts = realFile.slice(realFolder.length).split(sep);
  if (!realFile.startsWith(realFolder + sep) || parts.some((part) => part.startsWith('.'))) {
    throw new Error('not a file of this folder');
  }
  await access(realFile, constants.R_OK);
  request.url = encodeURI(parts.join('/'));
  // sirv would have the browser unpack a .gz file, which a static host does not.
  if (realFile.endsWith('.gz')) response.setHeader('Content-Encoding', 'identity');
  sirv(realFolder, { dev: true, etag: true, extensions: [] })(request, response);
}

async function respond(root: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (!LOOPBACK_HOST.test(request.headers.host ?? '')) return void response.writeHead(403).end();
  if (request.method !== 'GET' && request.method !== 'HEAD') return void response.writeHead(405).end();
  const path = decodeURIComponent(new URL(request.url ?? '/', 'http://localhost').pathname);
  const pageFile = PAGE_FILES.get(path);
  if (pageFile) return sendFile(PAGE_FOLDER, pageFile, request, response);

  // Looked up on each request, so that a reload shows what has been baked since.
  const worlds = await findWorlds(root);
  if (path === `/${WORLD_LIST_FILE}`) {
    const list = worlds.map(({ name }): ListedWorld => ({ name, url: `${encodeURIComponent(name)}/` }));
    response.writeHead(200, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
    return void response.end(JSON.stringify(list));
  }
  const [, name, ...rest] = path.split('/');
  const world = worlds.find((candidate) => candidate.name === name);
  if (!world) throw new Error('no such world');
  return sendFile(world.folder, rest.join('/'), request, response);
}

async function checkFolder(folder: string): Promise<WorldFolder[]> {
  const root = resolve(folder);
  const worlds = await findWorlds(root).catch((error: NodeJS.ErrnoException) => {
    const problem = { ENOENT: 'does not exist', ENOTDIR: 'is not a folder' }[error.code ?? ''] ?? 'cannot be read';
    throw new InputError(`${folder} ${problem}; name a world or a folder of worlds, or run "planetgen bake" first`);
  });
  if (worlds.length > 0) return worlds;
  const reason = await readWorld(root).catch((error: NodeJS.ErrnoException) => error);
  if (reason instanceof Error && reason.code !== 'ENOENT') {
    throw new InputError(`${join(folder, MANIFEST_FILE)}: ${reason.message}`);
  }
  throw new InputError(`${folder} holds no world that this planetgen can read; run "planetgen bake" first`);
}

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

/** Serves the viewer and the worlds in `folder`, and nothing else, to this machine alone. */
export async function serveWorlds(folder: string, port?: number): Promise<ViewServer> {
  const worlds = await checkFolder(folder);
  const root = resolve(folder);
  const server = createServer((request, response) => {
    respond(root, request, response).catch(() => {
      if (response.headersSent) response.destroy();
      else response.writeHead(404).end();
    });
  });
  await listen(server, port);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    worlds: worlds.map(({ name }) => name),
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
