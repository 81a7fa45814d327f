import { type FileEntry, MANIFEST_FILE, type Manifest } from '../manifest/manifest.js';
import { ManifestError, parseManifest } from '../manifest/read.js';
import { PlanetLoadError } from './load-error.js';

export interface LoadProgress {
  loadedBytes: number;
  /** Of the files asked for so far. It grows when a finer mesh or another map is wanted. */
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

async function readManifest(url: URL, signal: AbortSignal): Promise<Manifest> {
  // The manifest is the one file whose address carries no hash, so a cached copy must be revalidated.
  const text = await (await download(url, { signal, cache: 'no-cache' })).text();
  try {
    return parseManifest(JSON.parse(text));
  } catch (cause) {
    // Development servers answer any unknown address with their index page.
    const reason =
      cause instanceof ManifestError ? cause.message : 'not JSON; check that a baked world is served at this address';
    throw new PlanetLoadError(url, reason, { cause });
  }
}

/** Browsers offer no hashing to a page served over plain HTTP. */
async function isListedFile(file: Blob, { bytes, sha256 }: FileEntry): Promise<boolean> {
  if (file.size !== bytes || !crypto.subtle) return file.size === bytes;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
  return digest.every((byte, index) => byte === Number.parseInt(sha256.slice(2 * index, 2 * index + 2), 16));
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
  private readonly expected = new Set<string>();

  private constructor(
    readonly url: URL,
    readonly manifest: Manifest,
    private readonly downloads: AbortController,
    private readonly onProgress?: (progress: LoadProgress) => void,
  ) {}

  /** `location` is the world's folder or its manifest. */
  static async open(
    location: string | URL,
    downloads: AbortController,
    onProgress?: (progress: LoadProgress) => void,
  ): Promise<WorldSource> {
    const url = manifestUrl(location);
    const manifest = await readManifest(url, downloads.signal);
    downloads.signal.throwIfAborted();
    return new WorldSource(url, manifest, downloads, onProgress);
  }

  get signal(): AbortSignal {
    return this.downloads.signal;
  }

  /** Stops every download, for good. */
  close(): void {
    this.downloads.abort();
  }

  /** The address carries the file's hash, so that no cache can mix two bakes. */
  fileUrl(path: string): URL {
    const url = new URL(path.split('/').map(encodeURIComponent).join('/'), this.url);
    url.search = this.url.search;
    url.searchParams.set('v', this.manifest.files[path].sha256.slice(0, HASH_DIGITS));
    return url;
  }

  /** Adds files to the progress total before they are read. */
  expect(paths: readonly string[]): void {
    for (const path of paths) {
      if (!this.expected.has(path)) this.totalBytes += this.manifest.files[path].bytes;
      this.expected.add(path);
    }
  }

  /** Fetches and decodes one file. */
  async read<T>(path: string, decode: (file: Blob) => Promise<T>): Promise<T> {
    const url = this.fileUrl(path);
    let remainingBytes = this.manifest.files[path].bytes;
    this.expect([path]);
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
    // A static host ignores the hash in the address, so a page left open over a redeploy is sent the new bake's files.
    if (!(await isListedFile(file, this.manifest.files[path]))) {
      const { files } = await readManifest(this.url, this.signal);
      if (files[path]?.sha256 !== this.manifest.files[path].sha256) {
        throw new PlanetLoadError(url, 'the world has been replaced on the server; load it again');
      }
    }
    try {
      return await decode(file);
    } catch (cause) {
      if (cause instanceof PlanetLoadError) throw cause;
      throw new PlanetLoadError(url, 'damaged, or not the file that the manifest lists; copy the world again', {
        cause,
      });
    }
  }
}
