/** The two files that running a world's field takes, as planets and queries both fetch them. */
import type { FieldEntry } from '../format/manifest.js';
import type { Download } from './download.js';
import { isListedFile, NEEDS_WASM, type WorldSource } from './world-source.js';

/** How gzip starts: its two marks, and deflate as the method. */
const GZIP_START = '31,139,8';
/** The most that gzip adds to what it cannot shrink: a share of it, and its own frame. */
const GZIP_OVERHEAD = { share: 0.001, bytes: 32 };

const isGzip = async (file: Blob): Promise<boolean> =>
  new Uint8Array(await file.slice(0, 3).arrayBuffer()).join() === GZIP_START;

export const readFieldModule = (source: WorldSource, { wasm }: FieldEntry): Promise<WebAssembly.Module> =>
  source.read(wasm, async (file) => WebAssembly.compile(await file.arrayBuffer()), { needs: NEEDS_WASM });

/** Some hosts, such as itch.io, send whatever starts like gzip with `Content-Encoding`, so the browser unpacks it. */
export function readFieldData(source: WorldSource, { data, unpacked }: FieldEntry): Promise<ArrayBuffer> {
  const isUnpacked = async ({ response: { headers, type }, file }: Download): Promise<boolean> => {
    if (unpacked) return isListedFile(file, unpacked);
    // Without its hash it can only be told from an error page or a scrap. Another origin's encoding is hidden.
    const mayBeEncoded = type === 'cors' || headers.has('Content-Encoding');
    const leastBytes = (1 - GZIP_OVERHEAD.share) * source.manifest.files[data].bytes - GZIP_OVERHEAD.bytes;
    const isPage = headers.get('Content-Type')?.includes('html');
    return mayBeEncoded && file.size >= leastBytes && !isPage && !(await isGzip(file));
  };
  const unpack = async (file: Blob, isOtherForm: boolean): Promise<ArrayBuffer> =>
    (!isOtherForm && (await source.gunzipInWorker?.(file))) ||
    new Response(isOtherForm ? file : file.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  return source.read(data, unpack, { isOtherForm: isUnpacked });
}
