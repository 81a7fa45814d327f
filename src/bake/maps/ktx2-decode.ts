import { read } from 'ktx-parse';
import { loadBasis } from './ktx2-basis.js';

const RGBA32 = 13;

export interface Ktx2Image {
  size: number;
  /** RGBA, from the top left. */
  texels: Uint8Array;
}

/** One face of a square KTX2 texture, from its largest mip level that is at most `mostSize` wide. */
export async function decodeKtx2(file: Uint8Array, mostSize = Infinity, face = 0): Promise<Ktx2Image> {
  const { pixelWidth, levels } = read(file);
  let level = 0;
  while (pixelWidth >> level > mostSize && level + 1 < levels.length) level++;
  const size = pixelWidth >> level;
  const texels = new Uint8Array(4 * size * size);
  const texture = new (await loadBasis()).KTX2File(file);
  try {
    const isWhole =
      texture.isValid() &&
      texture.startTranscoding() &&
      texture.transcodeImage(texels, level, 0, face, RGBA32, 0, -1, -1);
    if (!isWhole) throw new Error('not a whole KTX2 texture');
    return { size, texels };
  } finally {
    texture.close();
    texture.delete();
  }
}
