/** What a render asks of its worker threads. */
import type { WebpOptions } from 'sharp';
import { cachedKernel, type KeyedKernel } from '../../bake/kernel-cache.js';
import { compressBand, type PngBand, type PngStorage } from '../../bake/maps/png-bands.js';
import type { CompiledKernel } from '../../graph/kernel.js';
import type { Rectangle } from '../../sampling/pictures/backdrop.js';
import { fieldGround } from '../../sampling/pictures/ground-source.js';
import { type GroundMap, mapGround } from '../../sampling/pictures/map-ground.js';
import { type Canvas, Painter } from '../../sampling/pictures/painter.js';
import { type CompiledShader, PictureShader } from '../../shading/cpu/shader.js';
import type { Shot } from './choose-view.js';
import type { Layout } from './layout.js';
import { type CloudPlan, sampleClouds } from './sharp-clouds.js';

/** What is the same in every frame. All that is large lies in shared memory. */
export interface Scene {
  /** Every task gets a fresh clone, so only this tells a thread that it is the same scene. */
  key: string;
  ground: { amplitude: number } & ({ field: CompiledKernel } | { maps: GroundMap[] });
  shader: CompiledShader;
}

/** A thread keeps the last scene that it drew. */
let studio: { key: string; shader: PictureShader; painter: Painter } | undefined;

function setUp({ key, ground, shader: compiled }: Scene, exaggeration?: number): NonNullable<typeof studio> {
  const { amplitude } = ground;
  const source =
    'field' in ground
      ? fieldGround(cachedKernel({ key, compiled: ground.field }), amplitude)
      : mapGround(ground.maps, amplitude);
  const shader = new PictureShader(compiled);
  return { key, shader, painter: new Painter(source, shader, exaggeration) };
}

/** The canvas's bytes lie in shared memory. */
export function paintTile(task: { scene: Scene; shot: Shot; tile: Rectangle; canvas: Canvas }): void {
  const { camera, viewpoint } = task.shot;
  if (studio?.key !== task.scene.key) studio = setUp(task.scene, viewpoint.exaggeration);
  studio.shader.aim(viewpoint);
  studio.painter.paint(camera, task.tile, task.canvas);
}

/** The texels lie in shared memory. */
export function sampleCloudBlocks(task: { field: KeyedKernel; plan: CloudPlan; texels: Uint8Array }): void {
  sampleClouds(cachedKernel(task.field), task.plan, task.texels);
}

export function compressRows(task: { bytes: Uint8Array; width: number; storage: PngStorage }): PngBand {
  const { bytes, width, storage } = task;
  return compressBand(bytes, width, storage);
}

/** Only one thread of a render needs it, if any does. */
const loadSharp = async () => (await import('../../bake/pool-sharp.js')).poolSharp();

/** Colour at full resolution does not bleed over coasts and stars. Optimised codes would need the whole picture at once. */
const JPEG = { quality: 92, chromaSubsampling: '4:4:4', optimiseCoding: false };
/** Smart subsampling does nearly as well for WebP, but triples its memory. */
const SMART_PIXELS = 20e6;

const webpFor = (pixels: number): WebpOptions => ({ quality: 92, smartSubsample: pixels <= SMART_PIXELS, effort: 3 });

/** Writes a PNG file as a JPEG, a few rows at a time, or as a WebP. */
export async function convertStill({
  png,
  file,
  layout,
}: {
  png: string;
  file: string;
  layout: Layout;
}): Promise<void> {
  const image = (await loadSharp())(png, { limitInputPixels: false });
  await (layout.format === 'jpeg'
    ? image.jpeg(JPEG)
    : image.webp(webpFor(layout.frames * layout.width * layout.height))
  ).toFile(file);
}

/** One turn takes this long, if frames that last from the least to the most can fill it. Browsers slow shorter ones. */
const TURN_MS = 6000;
const FRAME_MS = { least: 20, most: 100 };

export async function encodeAnimation({ bytes, layout }: { bytes: Uint8Array; layout: Layout }): Promise<Uint8Array> {
  const { width, height, frames, format, hasAlpha } = layout;
  const raw = { width, height: height * frames, pageHeight: height, channels: hasAlpha ? 4 : 3 } as const;
  // A GIF counts in hundredths of a second.
  const frameMs = 10 * Math.round(Math.min(FRAME_MS.most, Math.max(FRAME_MS.least, TURN_MS / frames)) / 10);
  const timing = { loop: 0, delay: Array<number>(frames).fill(frameMs) };
  const image = (await loadSharp())(bytes, { raw, limitInputPixels: false });
  const encoder =
    format === 'gif'
      ? image.gif({ ...timing, effort: 5, keepDuplicateFrames: true })
      : image.webp({ ...timing, ...webpFor(width * height) });
  return encoder.toBuffer();
}
