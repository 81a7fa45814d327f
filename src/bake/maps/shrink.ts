/**
 * Averages square blocks of an RGB image. Blocks never reach past the face, so the copy is as seamless as the
 * original. Squares are averaged, which is close to averaging light, as a GPU does for an sRGB texture's mipmaps.
 */
export function shrinkColor(texels: Uint8Array, size: number, smallSize: number): Uint8Array {
  const block = size / smallSize;
  const small = new Uint8Array(3 * smallSize * smallSize);
  const sums = new Int32Array(3 * smallSize);
  for (let row = 0; row < smallSize; row++) {
    sums.fill(0);
    for (let line = 0; line < block; line++) addSquares(texels, 3 * size * (row * block + line), block, sums);
    for (let i = 0; i < sums.length; i++) small[row * sums.length + i] = Math.round(Math.sqrt(sums[i]) / block);
  }
  return small;
}

function addSquares(texels: Uint8Array, start: number, block: number, sums: Int32Array): void {
  let at = start;
  for (let i = 0; i < sums.length; i += 3) {
    let red = 0;
    let green = 0;
    let blue = 0;
    for (const end = at + 3 * block; at < end; at += 3) {
      red += texels[at] * texels[at];
      green += texels[at + 1] * texels[at + 1];
      blue += texels[at + 2] * texels[at + 2];
    }
    sums[i] += red;
    sums[i + 1] += green;
    sums[i + 2] += blue;
  }
}
