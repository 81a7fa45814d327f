import { type Bool, type Float, type FloatLike, float, select, when } from './scalar.js';

export type Vec3Like = Vec3 | readonly [FloatLike, FloatLike, FloatLike];

export const vec3 = (x: FloatLike, y: FloatLike, z: FloatLike): Vec3 => new Vec3(float(x), float(y), float(z));
export const toVec3 = (value: Vec3Like): Vec3 => (value instanceof Vec3 ? value : vec3(...value));

/** Three scalars of the graph: a point, a direction or a colour. */
export class Vec3 {
  constructor(
    readonly x: Float,
    readonly y: Float,
    readonly z: Float,
  ) {}

  /** @internal */
  get parts(): [Float, Float, Float] {
    return [this.x, this.y, this.z];
  }
  map(change: (part: Float, axis: number) => Float): Vec3 {
    return new Vec3(change(this.x, 0), change(this.y, 1), change(this.z, 2));
  }
  /** @internal */
  zip(other: Vec3Like, combine: (ours: Float, theirs: Float) => Float): Vec3 {
    const { parts } = toVec3(other);
    return this.map((part, axis) => combine(part, parts[axis]));
  }
  add(other: Vec3Like): Vec3 {
    return this.zip(other, (a, b) => a.add(b));
  }
  sub(other: Vec3Like): Vec3 {
    return this.zip(other, (a, b) => a.sub(b));
  }
  mul(other: Vec3Like): Vec3 {
    return this.zip(other, (a, b) => a.mul(b));
  }
  scale(factor: FloatLike): Vec3 {
    return this.map((part) => part.mul(factor));
  }
  dot(other: Vec3Like): Float {
    const { x, y, z } = this.mul(other);
    return x.add(y).add(z);
  }
  cross(other: Vec3Like): Vec3 {
    const { x, y, z } = toVec3(other);
    return new Vec3(
      this.y.mul(z).sub(this.z.mul(y)),
      this.z.mul(x).sub(this.x.mul(z)),
      this.x.mul(y).sub(this.y.mul(x)),
    );
  }
  length(): Float {
    return this.dot(this).sqrt();
  }
  /** The zero vector stays zero. */
  normalize(): Vec3 {
    return this.scale(float(1).div(this.dot(this).max(1e-30).sqrt()));
  }
  /** What is left after dropping the part along a unit `axis`. */
  tangentTo(axis: Vec3): Vec3 {
    return this.sub(axis.scale(this.dot(axis)));
  }
  mix(other: Vec3Like, share: FloatLike): Vec3 {
    return this.add(toVec3(other).sub(this).scale(share));
  }
}

export const selectVec3 = (condition: Bool, yes: Vec3Like, no: Vec3Like): Vec3 =>
  toVec3(yes).zip(no, (a, b) => select(condition, a, b));

export const whenVec3 = (condition: Bool, yes: Vec3Like, no: Vec3Like = [0, 0, 0]): Vec3 =>
  toVec3(yes).zip(no, (a, b) => when(condition, a, b));
