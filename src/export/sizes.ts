/** What `--size` may be, for each format. */

import { z } from 'zod';
import { MAX_SIZE, MIN_SIZE } from '../bake/defaults.js';
import { advise, meantSize, option, required } from '../recipe/check-option.js';
import { ATLAS_WIDTH, type ExportFormat, MAX_EQUIRECT_WIDTH, PATCH_SIZE } from './defaults.js';

/** Larger faces would make a glb of gigabytes, or an image wider than most programs open. */
const USUAL_MAX_FACE = 4096;
const MIN_EQUIRECT_WIDTH = 4 * MIN_SIZE;
const MIN_ATLAS_WIDTH = 256;
const UNREAL_SIZES = [127, 253, 505, 1009, 2017, 4033, 8129];

const powersOfTwo = (least: number, most: number): number[] =>
  least > most ? [] : [least, ...powersOfTwo(2 * least, most)];

interface SizeRule {
  usual: number;
  sizes: number[];
  advice: string;
}

function ruleOf(format: ExportFormat, bakedSize: number): SizeRule {
  if (format === 'patch') {
    return {
      usual: PATCH_SIZE,
      sizes: [...powersOfTwo(32, MAX_SIZE).map((size) => size + 1), ...UNREAL_SIZES],
      advice: `a power of two plus one from 33 to ${MAX_SIZE + 1}, or one of Unreal's (${UNREAL_SIZES.join(', ')})`,
    };
  }
  if (format === 'atlas') {
    return {
      usual: ATLAS_WIDTH,
      sizes: Array.from({ length: MAX_EQUIRECT_WIDTH - MIN_ATLAS_WIDTH + 1 }, (_, index) => MIN_ATLAS_WIDTH + index),
      advice: `the width, a whole number from ${MIN_ATLAS_WIDTH} to ${MAX_EQUIRECT_WIDTH}`,
    };
  }
  if (format === 'equirect') {
    const length = (MAX_EQUIRECT_WIDTH - MIN_EQUIRECT_WIDTH) / 2 + 1;
    return {
      usual: Math.min(4 * bakedSize, MAX_EQUIRECT_WIDTH),
      sizes: Array.from({ length }, (_, index) => MIN_EQUIRECT_WIDTH + 2 * index),
      advice: `the width, an even number from ${MIN_EQUIRECT_WIDTH} to ${MAX_EQUIRECT_WIDTH}`,
    };
  }
  const most = format === 'cross' || format === 'strip' ? MAX_SIZE : USUAL_MAX_FACE;
  return {
    usual: Math.min(bakedSize, USUAL_MAX_FACE),
    sizes: powersOfTwo(MIN_SIZE, most),
    advice: `a face's edge, a power of two from ${MIN_SIZE} to ${most}`,
  };
}

export function sizeOption(format: ExportFormat, bakedSize: number) {
  const { usual, sizes, advice } = ruleOf(format, bakedSize);
  const closestTo = (meant: number): number =>
    sizes.reduce((best, size) => (Math.abs(size - meant) < Math.abs(best - meant) ? size : best));
  const size = z.number().refine((value) => sizes.includes(value));
  const refusal = advise(
    '--size',
    (value) => `for ${format} use ${advice}, such as ${closestTo(meantSize(value) || usual)}`,
  );
  return required(option(size.default(closestTo(usual)), refusal));
}
