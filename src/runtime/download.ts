/** Fetches one file whole, or fails with an error that names the cause. A stalled download times out. */

/**
 * A world's file could not be fetched or read. The message names the file and the cause.
 *
 * @example
 * planet.addEventListener('error', ({ error }) => {
 *   if (error instanceof PlanetLoadError) console.warn(`Could not load ${error.url}`);
 * });
 */
export class PlanetLoadError extends Error {
  override readonly name = 'PlanetLoadError';
  /** The file's address, without its query. */
  readonly url: string;

  constructor(url: URL, reason: string, options?: ErrorOptions) {
    const address = url.href.split('?')[0];
    super(`${address}: ${reason}`, options);
    this.url = address;
  }
}

/** The fault lies with the server or the connection, so asking again may succeed. */
export class TransferError extends PlanetLoadError {}

export const noField = (url: URL): PlanetLoadError =>
  new PlanetLoadError(url, 'the world has no field; bake it again with no "--without field"');

const STALL_SECONDS = 15;
/** Any of these lets a browser serve the response from its cache. */
const CACHING_HEADERS = ['Cache-Control', 'Expires', 'Last-Modified'];

export interface Download {
  response: Response;
  /** Empty unless the response is `ok`. */
  file: Blob;
}

/** Chunks received across all downloads. A request that is only queued behind others has not stalled. */
let arrivals = 0;

/** Rejects if no download of the page has gained a byte for that long before `work` settles. */
export function unlessStalled<T>(url: URL, work: Promise<T>, seconds = STALL_SECONDS): Promise<T> {
  return new Promise((resolve, reject) => {
    let [seen, quietSeconds] = [arrivals, 0];
    // Counts timer ticks, not elapsed time: a page that was busy or asleep may have data waiting for it.
    const timer = setInterval(() => {
      quietSeconds = seen === arrivals ? quietSeconds + 1 : 0;
      seen = arrivals;
      if (quietSeconds < seconds) return;
      clearInterval(timer);
      reject(new TransferError(url, `the download stalled: nothing arrived for ${seconds} s; check the connection`));
    }, 1000);
    work.then(resolve, reject).finally(() => clearInterval(timer));
  });
}

export const mayBeCached = ({ response }: Download): boolean =>
  CACHING_HEADERS.some((name) => response.headers.has(name));

export function bodyOf(url: URL, { response: { ok, status }, file }: Download): Blob {
  if (ok) return file;
  const advice = status === 404 ? "; check the address, and serve the world's whole folder" : '';
  throw new TransferError(url, `the server answered ${status}${advice}`);
}

/** Browsers give one error for every request that gets no answer, so the cause must be found some other way. */
async function request(url: URL, init: RequestInit): Promise<Response> {
  let isForbidden = false;
  const notePolicy = ({ effectiveDirective, blockedURI, disposition }: SecurityPolicyViolationEvent): void => {
    isForbidden ||=
      effectiveDirective === 'connect-src' && disposition === 'enforce' && url.href.startsWith(blockedURI);
  };
  globalThis.addEventListener?.('securitypolicyviolation', notePolicy);
  try {
    return await fetch(url, init);
  } catch (cause) {
    if (url.protocol === 'file:') throw new PlanetLoadError(url, 'is on disk; serve it over HTTP', { cause });
    // The policy's event follows the failure.
    await new Promise((resume) => setTimeout(resume, 50));
    if (isForbidden) {
      const reason = `the page's Content Security Policy forbids fetching it; add ${url.origin} to connect-src`;
      throw new PlanetLoadError(url, reason, { cause });
    }
    if (await lacksCors(url, init)) {
      throw new TransferError(url, 'its server does not allow CORS; have it send Access-Control-Allow-Origin', {
        cause,
      });
    }
    throw new TransferError(url, 'the connection failed; check the network and the server', { cause });
  } finally {
    globalThis.removeEventListener?.('securitypolicyviolation', notePolicy);
  }
}

/** True if the server answers a `no-cors` request but not a `cors` one. */
async function lacksCors(url: URL, { signal }: RequestInit): Promise<boolean> {
  const answers = (mode: RequestMode): Promise<boolean> =>
    fetch(url, { method: 'HEAD', cache: 'no-store', mode, signal }).then(Boolean, () => false);
  return url.origin !== globalThis.origin && (await answers('no-cors')) && !(await answers('cors'));
}

async function receive(url: URL, init: RequestInit, onBytes?: (total: number) => void): Promise<Download> {
  const response = await request(url, init);
  if (!response.ok || !response.body) return { response, file: new Blob() };
  let total = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      arrivals++;
      total += chunk.byteLength;
      onBytes?.(total);
      output.enqueue(chunk);
    },
  });
  const file = await new Response(response.body.pipeThrough(counter)).blob().catch((cause) => {
    throw new TransferError(url, `the connection dropped after ${total} bytes; check the network`, { cause });
  });
  return { response, file };
}

/** `onBytes` is given the count so far. Rejects with the signal's reason or a `PlanetLoadError`, but not for a status. */
export async function download(
  url: URL,
  signal: AbortSignal,
  cache: RequestCache,
  onBytes?: (total: number) => void,
): Promise<Download> {
  signal.throwIfAborted();
  const own = new AbortController();
  const abort = (): void => own.abort();
  signal.addEventListener('abort', abort);
  try {
    return await unlessStalled(url, receive(url, { signal: own.signal, cache }, onBytes));
  } catch (error) {
    // A stalled request would keep one of the browser's few connections.
    abort();
    signal.throwIfAborted();
    throw error;
  } finally {
    signal.removeEventListener('abort', abort);
  }
}
