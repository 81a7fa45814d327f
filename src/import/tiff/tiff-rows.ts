/** A TIFF's rows. Only one strip, or one row of tiles, is in memory at a time. */
import { type GeoTIFFImage, globals } from 'geotiff';
import { blankRow, copyChannel, type Row, type StoredSamples } from '../image.js';
import { blockDecoder } from './block-decoder.js';

/** What the samples of a pixel are. Any others, such as further bands, are passed over. */
export interface BlockLayout {
  /** The first 1 or 3. */
  colours: number;
  /** The index of the one that is opacity. */
  alpha?: number;
  white: number;
  /** Whether 0 stands for white. */
  isNegative: boolean;
  /** All the reds, then the greens, then the blues. */
  palette?: ArrayLike<number>;
  /** NaN if the file declares none. */
  noData: number;
  fileBytes: number;
}

export const noDataOf = ({ fileDirectory }: GeoTIFFImage): number =>
  Math.fround(Number.parseFloat(fileDirectory.getValue('GDAL_NODATA') ?? ''));

const STRIP_BYTES = 1 << 20;

const tagsOf = ({ isTiled }: GeoTIFFImage) =>
  isTiled ? (['TileOffsets', 'TileByteCounts'] as const) : (['StripOffsets', 'StripByteCounts'] as const);

/** Many programs write an uncompressed image as one strip, which would be read whole. This lists it as many. */
async function splitStrips(image: GeoTIFFImage): Promise<void> {
  const { fileDirectory: tags } = image;
  const starts = Array.from((await tags.loadValue('StripOffsets')) ?? [], Number);
  const height = image.getHeight();
  if ((tags.getValue('Compression') ?? 1) !== 1 || image.isTiled || image.getTileHeight() < height) return;
  const samples = (image.getWidth() * image.getSamplesPerPixel()) / starts.length;
  const rowBytes = Math.ceil((samples * image.getBitsPerSample()) / 8);
  const rows = Math.ceil(STRIP_BYTES / rowBytes);
  const tops = Array.from({ length: Math.ceil(height / rows) }, (_, strip) => strip * rows);
  const values = {
    RowsPerStrip: rows,
    StripOffsets: starts.flatMap((start) => tops.map((top) => start + top * rowBytes)),
    StripByteCounts: starts.flatMap(() => tops.map((top) => Math.min(rows, height - top) * rowBytes)),
  };
  for (const [name, value] of Object.entries(values)) tags.actualizedFields.set(globals.resolveTag(name), value);
}

/** Gives the samples of one strip or tile, or nothing for one that a sparse file leaves out. */
async function blockReader(image: GeoTIFFImage, fileBytes: number) {
  const [offsets, lengths] = await Promise.all(
    tagsOf(image).map(async (tag) => (await image.fileDirectory.loadValue(tag)) ?? []),
  );
  // geotiff reads zeros past the end of a file.
  if (Array.from(offsets, Number).some((offset, index) => offset + Number(lengths[index]) > fileBytes)) {
    throw new Error('a block lies past the end of the file');
  }
  const decoder = await blockDecoder(image);
  const across = Math.ceil(image.getWidth() / image.getTileWidth());
  const down = Math.ceil(image.getHeight() / image.getTileHeight());
  return async (x: number, y: number, plane: number): Promise<StoredSamples | undefined> => {
    if (Number(lengths[(plane * down + y) * across + x]) === 0) return undefined;
    return decoder.toSamples((await image.getTileOrStrip(x, y, plane, decoder)).data as ArrayBuffer);
  };
}

/** Turns a row of stored samples into shades, in place. */
function interpret({ channels, opacity }: Row, { noData, isNegative, palette, alpha, white }: BlockLayout): void {
  const [first, green, blue] = channels;
  const width = first.length;
  if (alpha !== undefined) for (let column = 0; column < width; column++) opacity[column] /= white;
  if (!Number.isNaN(noData)) {
    const isOnly = !green || palette;
    for (let column = first.indexOf(noData); column >= 0 && column < width; column++) {
      if (first[column] === noData && (isOnly || (green[column] === noData && blue[column] === noData)))
        first[column] = Number.NaN;
    }
  }
  if (isNegative) for (let column = 0; column < width; column++) first[column] = white - first[column];
  if (!palette) return;
  const entries = palette.length / 3;
  for (let column = 0; column < width; column++) {
    const entry = first[column];
    if (Number.isNaN(entry)) continue;
    first[column] = palette[entry];
    green[column] = palette[entries + entry];
    blue[column] = palette[2 * entries + entry];
  }
}

export async function* tiffRows(image: GeoTIFFImage, layout: BlockLayout): AsyncIterable<Row> {
  await splitStrips(image);
  const readBlock = await blockReader(image, layout.fileBytes);
  const [width, height] = [image.getWidth(), image.getHeight()];
  const [blockWidth, blockHeight] = [image.getTileWidth(), image.getTileHeight()];
  const lefts = Array.from({ length: Math.ceil(width / blockWidth) }, (_, x) => x * blockWidth);
  const isPlanar = image.planarConfiguration === 2;
  const stride = isPlanar ? 1 : image.getSamplesPerPixel();
  const row = blankRow(width, layout.colours > 1 || layout.palette !== undefined);
  const targets = new Map(row.channels.slice(0, layout.colours).entries());
  if (layout.alpha !== undefined) targets.set(layout.alpha, row.opacity);

  for (let top = 0; top < height; top += blockHeight) {
    const rows = Math.min(blockHeight, height - top);
    const blocksByPlane: (StoredSamples | undefined)[][] = [];
    for (const plane of isPlanar ? targets.keys() : [0]) {
      blocksByPlane[plane] = await Promise.all(lefts.map((_, x) => readBlock(x, top / blockHeight, plane)));
      if (blocksByPlane[plane].some((block) => block && block.length < rows * blockWidth * stride)) {
        throw new Error('a block holds too few samples');
      }
    }
    for (let line = 0; line < rows; line++) {
      for (const [sample, target] of targets) {
        const start = line * blockWidth * stride + (isPlanar ? 0 : sample);
        for (const [x, block] of blocksByPlane[isPlanar ? sample : 0].entries()) {
          const part = target.subarray(lefts[x], lefts[x] + blockWidth);
          if (block) copyChannel(block, start, stride, part);
          else part.fill(target === row.opacity || Number.isNaN(layout.noData) ? 0 : Number.NaN);
        }
      }
      interpret(row, layout);
      yield row;
    }
  }
}
