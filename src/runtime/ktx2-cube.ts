/** Cube maps from KTX2 faces. three's loader and its transcoder are fetched only for a world that has such maps. */

import { CompressedCubeTexture, type CompressedTexture } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { MapEntry } from '../format/manifest.js';
import { PlanetLoadError, TransferError, unlessStalled } from './download.js';
import type { Host } from './host.js';
import type { WorldSource } from './world-source.js';

const WORKERS = 2;
/** three fetches the transcoder and reports no progress, so it is given long enough to arrive over a slow line. */
const START_SECONDS = 45;
/** All that three's workers ask of a page's policy: to start from a blob, make a function and compile WebAssembly. */
const TRIAL_WORKER = "Function(''); new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); postMessage(0)";

/** Maps that are loading share one loader, as three requires. Its workers end when the last has loaded. */
let shared: { loader: Promise<KTX2Loader>; users: number } | undefined;

/** three's transcoder hangs silently if its worker cannot start, so a trial worker is started first. */
async function tryWorker(face: URL): Promise<void> {
  const script = URL.createObjectURL(new Blob([TRIAL_WORKER], { type: 'text/javascript' }));
  let worker: Worker | undefined;
  try {
    await new Promise((onmessage, reject) => {
      const onerror = (event: Event): void => {
        event.preventDefault();
        reject(event);
      };
      worker = Object.assign(new Worker(script), { onmessage, onerror });
    });
  } catch (cause) {
    const policy = "a Content Security Policy must allow 'unsafe-eval' in script-src and blob: in worker-src";
    const advice = `it needs workers and WebAssembly, and ${policy}; or bake with --textures webp`;
    throw new PlanetLoadError(face, `three's KTX2 transcoder may not run on this page; ${advice}`, { cause });
  } finally {
    worker?.terminate();
    URL.revokeObjectURL(script);
  }
}

/** Where three's transcoder is, if it cannot find it, and the host that knows the GPU's formats. */
export interface Transcoder {
  path?: string;
  host: Host;
}

async function fetchLoader({ path = '', host }: Transcoder): Promise<KTX2Loader> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const loader = new KTX2Loader().setTranscoderPath(path).setWorkerLimit(WORKERS);
  await host.detectFormats(loader);
  try {
    await loader.init();
    // Development servers answer any unknown address with their index page, on which a worker would never reply.
    if (loader.transcoderBinary && WebAssembly.validate(loader.transcoderBinary)) return loader;
    throw new Error('basis_transcoder.wasm is not WebAssembly');
  } catch (error) {
    loader.dispose();
    throw error;
  }
}

async function startLoader(face: URL, transcoder: Transcoder): Promise<KTX2Loader> {
  await tryWorker(face);
  return unlessStalled(face, fetchLoader(transcoder), START_SECONDS).catch((cause) => {
    const advice = "serve three's examples/jsm/libs/basis folder, and name it in the option transcoderPath";
    throw new TransferError(face, `the KTX2 transcoder did not start; check the connection, or ${advice}`, { cause });
  });
}

async function transcode(loader: KTX2Loader, file: Blob, size: number): Promise<CompressedTexture> {
  const bytes = await file.arrayBuffer();
  const face = await new Promise<CompressedTexture>((resolve, reject) => loader.parse(bytes, resolve, reject));
  const { width, height } = face.image;
  if (width !== size || height !== size) throw new Error(`${width} x ${height}, not ${size} square`);
  return face;
}

async function loadFaces(source: WorldSource, entry: MapEntry, transcoder: Transcoder): Promise<CompressedTexture[]> {
  shared ??= { loader: startLoader(source.fileUrl(entry.faces[0]), transcoder), users: 0 };
  const own = shared;
  const { loader } = own;
  own.users++;
  const faces = entry.faces.map((path) => source.read(path, async (file) => transcode(await loader, file, entry.size)));
  void Promise.allSettled([loader, ...faces]).then(([started]) => {
    if (--own.users > 0) return;
    shared = undefined;
    if (started.status === 'fulfilled') started.value.dispose();
  });
  return Promise.all(faces);
}

export async function loadKtx2Cube(
  source: WorldSource,
  entry: MapEntry,
  transcoder: Transcoder,
): Promise<CompressedCubeTexture> {
  const faces = await loadFaces(source, entry, transcoder);
  const [{ format, type, minFilter }] = faces;
  const images = faces.map(({ mipmaps }) => ({ mipmaps, width: entry.size, height: entry.size, format, type }));
  return Object.assign(new CompressedCubeTexture(images, format, type), { minFilter });
}
