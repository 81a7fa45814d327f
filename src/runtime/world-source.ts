import { MANIFEST_FILE, type Manifest } from '../manifest/manifest.js';
import { ManifestError, parseManifest } from '../manifest/read.js';
import { PlanetLoadError } from './load-error.js';

export interface LoadProgress {
  loadedBytes: number;
  /** Of the files that this load needs, which is less than the whole world. */
  totalBytes: number;
  /** From 0 to 1. */
  share: number;
}

/** Enough of a file's SHA-256 to tell two bakes apart in a cache. */
const HASH_DIGITS = 16;

async function download(url: URL, init: RequestInit, onBytes?: (count: number) => void): Promise<Blob> {
  try {
    const response = await fetch(url, init);
    if (!response.ok || !response.body) {
      const advice = response.status === 404 ? "; check the address, and serve the world's whole folder" : '';
      throw new PlanetLoadError(url, `the server answered ${response.status}${advice}`);
    }
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        onBytes?.(chunk.byteLength);
        output.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(counter)).blob();
  } catch (cause) {
    init.signal?.throwIfAborted();
    if (cause instanceof PlanetLoadError) throw cause;
    throw new PlanetLoadError(url, 'could not be fetched; serve it over HTTP, with CORS if on another origin', {
      cause,
    });
  }
}

function manifestUrl(location: string | URL): URL {
  const url = new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href);
  if (!url.pathname.endsWith(`/${MANIFEST_FILE}`)) url.pathname = url.pathname.replace(/\/?$/, `/${MANIFEST_FILE}`);
  return url;
}

/** A baked world on a server: its manifest, and its files by their paths in it. It knows nothing of three. */
export class WorldSource {
  private loadedBytes = 0;
  private totalBytes = 0;

  private constructor(
    readonly url: URL,
    readonly manifest: Manifest,
    private readonly signal: AbortSignal,
    private readonly onProgress?: (progress: LoadProgress) => void,
  ) {}

  /** `location` is the world's folder or its manifest. */
  static async open(
    location: string | URL,
    signal: AbortSignal,
    onProgress?: (progress: LoadProgress) => void,
  ): Promise<WorldSource> {
    const url = manifestUrl(location);
    // The manifest is the one file whose address carries no hash, so a cached copy must be revalidated.
    const text = await (await download(url, { signal, cache: 'no-cache' })).text();
    try {
      return new WorldSource(url, parseManifest(JSON.parse(text)), signal, onProgress);
    } catch (cause) {
      // Development servers answer any unknown address with their index page.
      const reason =
        cause instanceof ManifestError ? cause.message : 'not JSON; check that a baked world is served at this address';
      throw new PlanetLoadError(url, reason, { cause });
    }
  }

  /** The address carries the file's hash, so that no cache can mix two bakes. */
  fileUrl(path: string): URL {
    const url = new URL(path.split('/').map(encodeURIComponent).join('/'), this.url);
    url.search = this.url.search;
    url.searchParams.set('v', this.manifest.files[path].sha256.slice(0, HASH_DIGITS));
    return url;
  }

  /** Fetches and decodes one file. It joins the progress total at once, so reads begun together share one total. */
  async read<T>(path: string, decode: (file: Blob) => Promise<T>): Promise<T> {
    const url = this.fileUrl(path);
    let remainingBytes = this.manifest.files[path].bytes;
    this.totalBytes += remainingBytes;
    // A host that recompresses images sends another length than the manifest's; progress must still end at 1.
    const advance = (count: number): void => {
      const step = Math.min(count, remainingBytes);
      if (step === 0 || this.signal.aborted) return;
      remainingBytes -= step;
      this.loadedBytes += step;
      const { loadedBytes, totalBytes } = this;
      this.onProgress?.({ loadedBytes, totalBytes, share: loadedBytes / totalBytes });
    };
    const file = await download(url, { signal: this.signal }, advance);
    advance(remainingBytes);
    try {
      return await decode(file);
    } catch (cause) {
      throw new PlanetLoadError(url, 'damaged, or not the file that the manifest lists; copy the world again', {
        cause,
      });
    }
  }
}
