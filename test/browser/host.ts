/** The plainest static host, on loopback, which a test can make misbehave. */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

/** Only where browsers insist on one. */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };

const half = (response, body, then) =>
  response.writeHead(200, { 'Content-Length': body.length }).write(body.subarray(0, body.length >> 1), then);

/** Each answers in place of the host. */
export const FAULTS = {
  silent: () => {},
  stalls: (response, body) => half(response, body),
  drops: (response, body) => half(response, body, () => setTimeout(() => response.destroy(), 50)),
  resets: (response) => response.destroy(),
  fails: (response) => response.writeHead(503).end(),
  lacks: (response) => response.writeHead(404).end(),
  cuts: (response, body) => response.end(body.subarray(0, body.length >> 1)),
  sendsPage: (response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<!doctype html>'),
};

export async function startHost(root: string) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, host.url).pathname).replace(/\/$/, '/index.html');
    const body = await readFile(join(root, path)).catch(() => undefined);
    host.requests.push(path);
    response.setHeader('Content-Type', TYPES[extname(path)] ?? 'application/octet-stream');
    for (const [name, value] of Object.entries(host.headers)) response.setHeader(name, value);
    if (!body) return FAULTS.lacks(response);
    if (host.marksGzip && body[0] === 0x1f && body[1] === 0x8b) response.setHeader('Content-Encoding', 'gzip');
    const [, fault] = host.faults.find(([pattern]) => pattern.test(path)) ?? [];
    return fault ? fault(response, body) : response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const behaving = () => ({ faults: [], headers: {}, marksGzip: false, requests: [] });
  const host = {
    url: `http://127.0.0.1:${server.address().port}/`,
    ...behaving(),
    behave: () => void Object.assign(host, behaving()),
    close: () => server.close().closeAllConnections(),
  };
  return host;
}

export type Host = Awaited<ReturnType<typeof startHost>>;
