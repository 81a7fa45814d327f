import { type FileEntry, MANIFEST_FILE, type Manifest } from '../format/manifest.js';
import { ManifestError, parseManifest } from '../format/read.js';
import { bodyOf, type Download, download, mayBeCached, PlanetLoadError, TransferError } from './download.js';

export interface LoadProgress {
  loadedBytes: number;
  /** Of the files asked for so far. It grows when a finer mesh or another map is wanted. */
  totalBytes: number;
  /** From 0 to 1. */
  share: number;
}

/** Enough of a file's SHA-256 to tell two bakes apart in a cache. */
const HASH_DIGITS = 16;

export interface ReadOptions {
  /** The browser features that decoding needs, for the error if an intact file cannot be decoded. */
  needs?: string;
  /** Recognises the right file after a host has changed it, such as by unzipping it. */
  isOtherForm?(download: Download): Promise<boolean>;
}

/** How a download compares with the manifest's entry for it. */
type Match = 'listed' | 'other form' | 'unknown';

export const NEEDS_WASM = "WebAssembly with SIMD, and 'wasm-unsafe-eval' in any Content Security Policy";
const NEEDS_BROWSER = 'Chrome 110, Firefox 115, Safari 16.4 or later';

async function readManifest(url: URL, signal: AbortSignal): Promise<Manifest> {
  // The manifest is the one file whose address carries no hash, so a cached copy must be revalidated.
  const text = await bodyOf(url, await download(url, signal, 'no-cache')).text();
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
export async function isListedFile(file: Blob, { bytes, sha256 }: FileEntry): Promise<boolean> {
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
  /** Set while a terrain has workers. Nothing comes if they fail, or are stopped first. */
  declare gunzipInWorker?: (file: Blob) => Promise<ArrayBuffer | undefined>;
  private loadedBytes = 0;
  private totalBytes = 0;
  /** Progress of each file requested so far. One that is fetched again counts once. */
  private readonly loadedBytesByPath = new Map<string, number>();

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
      if (this.loadedBytesByPath.has(path)) continue;
      this.totalBytes += this.manifest.files[path].bytes;
      this.loadedBytesByPath.set(path, 0);
    }
  }

  /** Fetches and decodes one file. One that differs from the manifest is still tried: hosts recompress images. */
  async read<T>(
    path: string,
    decode: (file: Blob, isOtherForm: boolean) => Promise<T>,
    { needs = NEEDS_BROWSER, isOtherForm }: ReadOptions = {},
  ): Promise<T> {
    const [url, entry] = [this.fileUrl(path), this.manifest.files[path]];
    const fetchFile = async (cache: RequestCache): Promise<[Download, Match]> => {
      const got = await download(url, this.signal, cache, (bytes) => this.advance(path, bytes));
      if (!got.response.ok) return [got, 'unknown'];
      if (await isListedFile(got.file, entry)) return [got, 'listed'];
      return [got, (await isOtherForm?.(got)) ? 'other form' : 'unknown'];
    };
    this.expect([path]);
    let [got, match] = await fetchFile('default');
    // A cache may have kept what the server said halfway through an upload.
    if (match === 'unknown' && mayBeCached(got)) [got, match] = await fetchFile('reload');
    const file = bodyOf(url, got);
    this.advance(path, entry.bytes);
    if (match !== 'listed') await this.refuseIfReplaced(path);
    try {
      return await decode(file, match === 'other form');
    } catch (cause) {
      if (cause instanceof PlanetLoadError) throw cause;
      if (match !== 'unknown') {
        const reason = `arrived whole, but this browser could not read it; that takes ${needs} (${cause})`;
        throw new PlanetLoadError(url, reason, { cause });
      }
      if (file.size >= entry.bytes) {
        throw new PlanetLoadError(url, 'damaged, or not the file that the manifest lists; copy the world again', {
          cause,
        });
      }
      const reason = `damaged or cut short, with ${file.size} of ${entry.bytes} bytes`;
      throw new TransferError(url, `${reason}; check the connection, or copy the world again`, { cause });
    }
  }

  /** A static host ignores the hash in the address, so a page left open over a redeploy is sent the new bake's files. */
  private async refuseIfReplaced(path: string): Promise<void> {
    const { files } = await readManifest(this.url, this.signal);
    if (files[path]?.sha256 === this.manifest.files[path].sha256) return;
    throw new PlanetLoadError(this.fileUrl(path), 'the world has been replaced on the server; load it again');
  }

  /** A host may send another length than the manifest's; progress must still end at 1. */
  private advance(path: string, bytes: number): void {
    const before = this.loadedBytesByPath.get(path) ?? 0;
    const step = Math.min(bytes, this.manifest.files[path].bytes) - before;
    if (step <= 0 || this.signal.aborted) return;
    this.loadedBytesByPath.set(path, before + step);
    this.loadedBytes += step;
    const { loadedBytes, totalBytes } = this;
    this.onProgress?.({ loadedBytes, totalBytes, share: loadedBytes / totalBytes });
  }
}
