/**
 * Samples textures that are bound at run time (texture-block.ts), as OpenGL ES 3.0 describes: linearly within a mipmap
 * level and between two, with several samples along a slanted pixel. A texture's size and format are uniforms, so one
 * compiled kernel serves every world. Any coordinate, even NaN, reads inside the block.
 */
import { defineFunction, repeat } from './control.js';
import { log, mix, sum } from './functions.js';
import { makeNode, type Table } from './node.js';
import { Float, float, Int, select, when } from './scalar.js';
import { BLOCK_BYTES, DESCRIPTION, FORMATS, type Format, LEVEL, type TextureKind } from './texture-block.js';
import { uniform } from './uniforms.js';
import { type Vec3, vec3 } from './vector.js';

const blockBytes = new Int(uniform('int', BLOCK_BYTES));

function blockReader(table: Table): (index: Int, offset?: number) => Float {
  const last = blockBytes.shr(Math.log2(table.values.BYTES_PER_ELEMENT)).sub(1);
  return (index, offset = 0) => {
    const address = makeNode('address', 'none', [index.node, last.node], { table });
    return new Float(makeNode('fetch', 'float', [address], { value: offset }));
  };
}
const byteAt = blockReader({ id: -1, values: new Uint8Array(0) });
const floatAt = blockReader({ id: -2, values: new Float32Array(0) });

type Color = Record<'r' | 'g' | 'b' | 'a', Float>;
const colorOf = (channel: (index: number, name: keyof Color) => Float): Color => ({
  r: channel(0, 'r'),
  g: channel(1, 'g'),
  b: channel(2, 'b'),
  a: channel(3, 'a'),
});

const channelsIn = (format: Format): number => (format.startsWith('grey') ? 1 : 4);

/** Filters a channel of the texels that start at some places in the block. Bytes are scaled once, afterwards. */
function filtered(format: Format, filter: (read: (place: Int, texel: number) => Float) => Float): Color {
  const channels = channelsIn(format);
  return colorOf((channel) => {
    if (channel >= channels) return float(channel === 3 ? 1 : 0);
    const valueAt = format.endsWith('8') ? byteAt : floatAt;
    const read = (place: Int, texel: number): Float => valueAt(place, channels * texel + channel);
    if (format === 'srgb8' && channel < 3) return filter((place, texel) => floatAt(read(place, texel).toInt()));
    return filter(read).div(format.endsWith('8') ? 255 : 1);
  });
}

/** One level of a texture, and how to find a texel in it. Columns and rows count from the apron. */
function levelOf(format: Format, table: Float, level: Float) {
  const entry = table.toInt().add(level.toInt().mul(LEVEL.length));
  const [start, width, height, depth] = LEVEL.map((_, word) => floatAt(entry, word));
  const shift = Math.log2(channelsIn(format));
  const inValues = (texels: Int): Int => (shift > 0 ? texels.shl(shift) : texels);
  const rowStep = inValues(width.toInt().add(2));
  const placeOf = (column: Float, row: Float, slice: Float): Int =>
    start
      .toBits()
      .add(slice.mul(height.add(2)).add(row).toInt().mul(rowStep))
      .add(inValues(column.toInt()));
  return { width, height, depth, rowStep, placeOf };
}

/** `at` runs from 0 to 1, but for the `z` of a flat image, which is its layer. */
function sampleLevel(format: Format, isSolid: boolean, table: Float, level: Float, at: Vec3): Color {
  const { width, height, depth, rowStep, placeOf } = levelOf(format, table, level);
  const texel = at.mul([width, height, depth]).add([0.5, 0.5, 0.5]);
  const corner = texel.map((along) => along.floor());
  const { x, y, z } = texel.sub(corner);
  const first = placeOf(corner.x, corner.y, isSolid ? corner.z : at.z);
  return filtered(format, (read) => {
    const row = (place: Int): Float => mix(read(place, 0), read(place, 1), x);
    const slice = (place: Int): Float => mix(row(place), row(place.add(rowStep)), y);
    return isSolid ? mix(slice(first), slice(first.add(height.toInt().add(2).mul(rowStep))), z) : slice(first);
  });
}

/** For flat images and then for solid ones, a function for each format. */
const SAMPLE_LEVELS = [false, true].map((isSolid) =>
  FORMATS.map((format) =>
    defineFunction(`${isSolid ? 'solid' : 'flat'}_${format}`, (args: { table: Float; lod: Float; at: Vec3 }) => {
      const { table, lod, at } = args;
      const [level, share] = [lod.floor(), lod.fract()];
      const sharp = sampleLevel(format, isSolid, table, level, at);
      const soft = sampleLevel(format, isSolid, table, level.add(select(share.gt(0), 1, 0)), at);
      return colorOf((_, name) => when(share.gt(0), mix(sharp[name], soft[name], share), sharp[name]));
    }),
  ),
);

/** The face that a direction meets, and a map from any vector to that face's right, down and outward. */
function cubeFace({ x, y, z }: Vec3): { face: Float; onFace: (vector: Vec3) => Vec3 } {
  const onX = x.abs().ge(y.abs().max(z.abs()));
  const onY = onX.not().and(y.abs().ge(z.abs()));
  const outward = (vector: Vec3): Float => select(onX, vector.x, select(onY, vector.y, vector.z));
  const sign = select(outward(vec3(x, y, z)).gt(0), 1, -1);
  return {
    face: select(onX, 0.5, select(onY, 2.5, 4.5)).sub(sign.mul(0.5)),
    onFace: (vector) =>
      vec3(
        select(onY, vector.x, select(onX, vector.z.neg(), vector.x).mul(sign)),
        select(onY, vector.z.mul(sign), vector.y.neg()),
        outward(vector).mul(sign),
      ),
  };
}

/** GLSL's functions of one sampler. A place's unused coordinates are 0. */
export class Sampler {
  readonly description: Record<(typeof DESCRIPTION)[number], Float>;

  constructor(
    name: string,
    private readonly kind: TextureKind,
  ) {
    const entries = DESCRIPTION.map((key, index) => [key, new Float(uniform('float', name, index))]);
    this.description = Object.fromEntries(entries);
  }

  private inOwnFormat(colorIn: (format: Format, index: number) => Color): Color {
    const colors = FORMATS.map(colorIn);
    const isFormat = (index: number) => this.description.format.sub(index).abs().lt(0.5);
    return colorOf((_, name) => colors.reduce((rest, own, index) => when(isFormat(index), own[name], rest), float(0)));
  }

  private withinImage(at: Vec3): Vec3 {
    const { repeats, depth } = this.description;
    if (this.kind === 'Cube') {
      const { face, onFace } = cubeFace(at);
      const { x, y, z } = onFace(at);
      const scale = float(0.5).div(z.max(1e-30));
      return vec3(x.mul(scale).add(0.5), y.mul(scale).add(0.5), face);
    }
    const { x, y, z } = at.map((along) => along.sub(along.floor().mul(repeats)).saturate());
    return vec3(x, y, this.kind === '3D' ? z : at.z.round().clamp(0, depth.sub(1)));
  }

  readonly atLevel = defineFunction('sample', ({ at, lod }: { at: Vec3; lod: Float }) => {
    const { levels: table, lastLevel } = this.description;
    const args = { table, lod: lod.clamp(0, lastLevel), at: this.withinImage(at) };
    return this.inOwnFormat((_, index) => SAMPLE_LEVELS[+(this.kind === '3D')][index](args));
  });

  /** The square of a step's length in texels. */
  private texelsSquared(at: Vec3, step: Vec3): Float {
    const { width, height, depth } = this.description;
    let texels = step.mul([width, height, this.kind === '3D' ? depth : 0]);
    if (this.kind === 'Cube') {
      const { onFace } = cubeFace(at);
      const [point, change] = [onFace(at), onFace(step)];
      const nearness = float(1).div(point.z.max(1e-30));
      texels = change.sub(point.scale(change.z.mul(nearness))).scale(nearness.mul(width.mul(0.5)));
    }
    return texels.dot(texels);
  }

  /** `right` and `up` are the changes of the place from one pixel to the next. */
  readonly overPixel = defineFunction('filter', (args: { at: Vec3; right: Vec3; up: Vec3; bias: Float }) => {
    const { at, right, up, bias } = args;
    // The pixel covers an ellipse, whose axes are the eigenvectors of the steps' Gram matrix.
    const [a, b, both] = [right, up, right.add(up)].map((step) => this.texelsSquared(at, step));
    const [mean, gap, skew] = [a.add(b).mul(0.5), a.sub(b).mul(0.5), both.sub(a).sub(b).mul(0.5)];
    const spread = sum([gap.squared(), skew.squared()]).sqrt();
    const [long, short] = [mean.add(spread), mean.sub(spread)];
    const cosine = gap.div(spread.max(1e-30)).mul(0.5).add(0.5).saturate().sqrt();
    const sine = cosine.squared().oneMinus().max(0).sqrt();
    const axis = right.scale(cosine).add(up.scale(select(skew.lt(0), sine.neg(), sine)));

    const stretch = long.div(short.max(1)).sqrt().clamp(1, this.description.anisotropy);
    const lod = log(long.div(stretch.squared()))
      .mul(Math.LOG2E / 2)
      .add(bias);
    const count = stretch.round();
    const weight = float(1).div(count);
    const {
      r,
      g,
      b: blue,
      a: alpha,
    } = repeat(
      16,
      { ...colorOf(() => float(0)), taken: float(0) },
      (total) => {
        const color = this.atLevel({ at: at.add(axis.scale(total.taken.add(0.5).mul(weight).sub(0.5))), lod });
        return { ...colorOf((_, name) => total[name].add(color[name].mul(weight))), taken: total.taken.add(1) };
      },
      ({ taken }) => taken.lt(count),
    );
    return { r, g, b: blue, a: alpha };
  });

  /** One texel, by its column, row and slice. */
  readonly texel = defineFunction('texel', ({ at, level }: { at: Vec3; level: Float }) =>
    this.inOwnFormat((format) => {
      const { placeOf } = levelOf(format, this.description.levels, level);
      return filtered(format, (read) => read(placeOf(at.x.add(1), at.y.add(1), at.z.add(+(this.kind === '3D'))), 0));
    }),
  );
}

/** A number in a uniform array. Its uniform says where the array lies in the block. */
export const arrayItem = (start: Int, index: Int, offset: number): Float => floatAt(start.add(index), offset);
