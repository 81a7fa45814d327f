import { extname } from 'node:path';
import { z } from 'zod';
import { type BakeOptions, bakeSchema } from '../../bake/options.js';
import { checkFile } from '../../files/replace-file.js';
import type { StoredWorld } from '../../files/stored-world.js';
import {
  advise,
  adviseOnNumbers,
  listenerOption,
  option,
  parseOptions,
  placeOption,
  placeOptionFor,
  required,
  switchOption,
  worldOption,
} from '../../recipe/check-option.js';
import { InputError } from '../../recipe/input-error.js';
import { RANGES, type Settings } from '../../sampling/view/settings.js';
import { MAX_FRAMES, MAX_PICTURE_SIDE, RENDER_DEFAULTS } from '../defaults.js';
import { openToDraw } from '../shaded-world.js';
import { chooseView } from './choose-view.js';
import { FORMAT_BY_EXTENSION, type Layout, layOutFrames } from './layout.js';

/** What is left out is as the viewer opens: the whole body, on its best side. */
export interface RenderView {
  /** The point under the camera, in degrees north and east. */
  at?: readonly [latitudeDeg: number, longitudeDeg: number];
  /** From 0.02 to 99 radii. It counts from the ground when low, and from the sphere when high. */
  altitudeKm?: number;
  /** The way that the top of the picture points, in degrees east of north. */
  heading?: number;
  /** Degrees up from straight down. Without it, the view rises toward the horizon as the camera sinks. */
  tilt?: number;
  /** The point under the sun. */
  sun?: readonly [latitudeDeg: number, longitudeDeg: number];
  /** Seconds, by which clouds and waves have moved. */
  time?: number;
}

export interface RenderOptions extends RenderView, Pick<BakeOptions, 'threads' | 'onProgress' | 'onWarning'> {
  /** The folder of a baked world. */
  world: string;
  /** The file to write. Its extension gives its format. */
  out: string;
  /** Pixels, of the picture or of each frame: `[3840, 2160]`, `'3840x2160'`, or one number for a square. */
  size?: readonly [width: number, height: number] | number | string;
  /** A viewer's address. Only its query is read, and the other options override it. */
  link?: string | URL;
  /** No stars, and alpha for the air and rings. */
  transparent?: boolean;
  /** Draws one turn of the planet in this many frames, as an animated WebP or GIF. */
  frames?: number;
  /** Sets those frames side by side in one picture. */
  sheet?: boolean;
  /** Aborting rejects the render, and leaves any file at `out` as it was. */
  signal?: AbortSignal;
}

/** Options that have been checked and filled in. */
export interface RenderPlan {
  world: StoredWorld;
  file: string;
  layout: Layout;
  view: Settings;
  threads: number;
}

function readSize(size: unknown): unknown {
  const sides = typeof size === 'string' ? /^(\d+)(?:\s*[x×]\s*(\d+))?$/i.exec(size.trim()) : null;
  if (sides) return [Number(sides[1]), Number(sides[2] ?? sides[1])];
  return typeof size === 'number' ? [size, size] : size;
}

const side = z.int().min(1).max(MAX_PICTURE_SIDE);

function rangeOption(name: 'heading' | 'tilt' | 'time', unit: string, example: number) {
  const [least, most] = RANGES[name];
  const advice = `use ${unit} from ${least} to ${most}, such as ${example}`;
  return option(z.number().min(least).max(most), advise(`--${name}`, advice));
}

const renderSchema = z.strictObject({
  world: required(worldOption),
  out: required(
    option(
      z.string().refine((file) => FORMAT_BY_EXTENSION.has(extname(file).toLowerCase())),
      advise('--out', 'name a .png, .jpg, .webp or .gif file, such as planet.png'),
    ),
  ),
  size: option(
    z.preprocess(readSize, z.tuple([side, side])),
    adviseOnNumbers('--size', `use WIDTHxHEIGHT in pixels, each from 1 to ${MAX_PICTURE_SIDE}, such as 3840x2160`),
  ),
  at: placeOption,
  // Its range depends on the radius, so `chooseView` checks it.
  altitudeKm: z.unknown().optional(),
  heading: rangeOption('heading', 'degrees', 90),
  tilt: rangeOption('tilt', 'degrees', 60),
  sun: placeOptionFor('--sun'),
  time: rangeOption('time', 'seconds', 600),
  link: option(
    z.union([z.string().min(1), z.instanceof(URL).transform(String)]),
    advise('--link', "use the viewer's address, in quotes"),
  ),
  transparent: switchOption('transparent'),
  frames: option(
    z.int().min(1).max(MAX_FRAMES),
    advise('--frames', `use a whole number from 1 to ${MAX_FRAMES}, such as 36`),
  ),
  sheet: switchOption('sheet'),
  onWarning: listenerOption<RenderOptions['onWarning']>('onWarning'),
  ...bakeSchema.pick({ threads: true, signal: true, onProgress: true }).shape,
} satisfies Record<keyof RenderOptions, z.ZodType>);

/** Checks every option, reading only the manifest. Throws an `InputError` for the first that is wrong. */
export async function planRender(given: RenderOptions): Promise<RenderPlan> {
  const options = parseOptions(renderSchema, given);
  const { out, frames, sheet, threads = RENDER_DEFAULTS.threads } = options;
  if (sheet && frames === undefined) throw new InputError('--sheet needs --frames, such as --frames 16');
  const size = options.size ?? RENDER_DEFAULTS[frames === undefined ? 'size' : 'frameSize'];
  const layout = layOutFrames(out, size, options);
  const world = await openToDraw(options.world);
  const view = chooseView(world, size, options);
  return { world, file: await checkFile(out, world.folder), layout, view, threads };
}
