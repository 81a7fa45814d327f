/** Cube maps from KTX2 faces. three's loader and its transcoder are fetched only for a world that has such maps. */
import { CompressedCubeTexture, type CompressedTexture, WebGLRenderer } from 'three';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import type { MapEntry } from '../manifest/manifest.js';
import { PlanetLoadError } from './load-error.js';
import type { WorldSource } from './world-source.js';

const WORKERS = 2;

/** Every map on its way shares one loader, as three asks, and its workers end with the last. */
let shared: { loader: Promise<KTX2Loader>; users: number } | undefined;

async function startLoader(transcoderPath = ''): Promise<KTX2Loader> {
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  // A planet is loaded before it meets a renderer, so a passing one says which formats the GPU takes.
  const probe = new WebGLRenderer();
  const loader = new KTX2Loader().setTranscoderPath(transcoderPath).setWorkerLimit(WORKERS).detectSupport(probe);
  probe.dispose();
  probe.forceContextLoss();
  await loader.init();
  // Development servers answer any unknown address with their index page, on which a worker would never reply.
  if (loader.transcoderBinary && WebAssembly.validate(loader.transcoderBinary)) return loader;
  loader.dispose();
  throw new Error('basis_transcoder.wasm is not WebAssembly');
}

async function transcode(loader: KTX2Loader, file: Blob, size: number): Promise<CompressedTexture> {
  const bytes = await file.arrayBuffer();
  const face = await new Promise<CompressedTexture>((resolve, reject) => loader.parse(bytes, resolve, reject));
  const { width, height } = face.image;
  if (width !== size || height !== size) throw new Error(`${width} x ${height}, not ${size} square`);
  return face;
}

async function loadFaces(source: WorldSource, entry: MapEntry, transcoderPath?: string): Promise<CompressedTexture[]> {
  shared ??= { loader: startLoader(transcoderPath), users: 0 };
  const own = shared;
  own.users++;
  const loader = own.loader.catch((cause) => {
    const advice = "serve three's examples/jsm/libs/basis folder, and name it in the option transcoderPath";
    throw new PlanetLoadError(source.fileUrl(entry.faces[0]), `the KTX2 transcoder did not start; ${advice}`, {
      cause,
    });
  });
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
  transcoderPath?: string,
): Promise<CompressedCubeTexture> {
  const faces = await loadFaces(source, entry, transcoderPath);
  const [{ format, type, minFilter }] = faces;
  const images = faces.map(({ mipmaps }) => ({ mipmaps, width: entry.size, height: entry.size, format, type }));
  return Object.assign(new CompressedCubeTexture(images, format, type), { minFilter });
}
