/**
 * The one calculation of a normal: central differences of the visible surface between neighbouring samples. Baked maps,
 * exports, chunks, pictures and queries differ only in where their samples lie.
 *
 * Let p(u, v) be a point, of any length, that gives a sample's direction, and let the surface lie at radius r(u, v)
 * along it. With a and b the steps of p, and ra and rb the steps of r over r, the normal is parallel to
 *
 *     p - |p|² ((ra b - rb a) × p) / (p · (a × b))
 *
 * The steps need not be square to each other or to p, and it holds past a cube face's edge, so faces agree there.
 */

/** What the calculation needs of its values, so that it runs on numbers and also builds the bake's SIMD kernel. */
export interface Arithmetic<Value> {
  add(a: Value, b: Value): Value;
  sub(a: Value, b: Value): Value;
  mul(a: Value, b: Value): Value;
  div(a: Value, b: Value): Value;
}

/** A sample and its four neighbours. Loops keep one and overwrite it, so that they allocate nothing. */
export interface Stencil<Value = number> {
  /** Along the sample's direction, in any frame. */
  point: [Value, Value, Value];
  /** From the point of one neighbour to that of the opposite one. */
  across: [Value, Value, Value];
  /** The same for the other two. */
  down: [Value, Value, Value];
  /** How far the surface rises over each of those steps, as a share of its radius at the sample. */
  rise: [across: Value, down: Value];
}

/** Makes a function that writes a stencil's normal: `point` plus a tangent, so not of unit length. */
export const normalFinder =
  <Value>({ add, sub, mul, div }: Arithmetic<Value>) =>
  ({ point, across: a, down: b, rise }: Stencil<Value>, normal: [Value, Value, Value]): void => {
    const x = point[0];
    const y = point[1];
    const z = point[2];
    // a × p and b × p
    const ax = sub(mul(a[1], z), mul(a[2], y));
    const ay = sub(mul(a[2], x), mul(a[0], z));
    const az = sub(mul(a[0], y), mul(a[1], x));
    const bx = sub(mul(b[1], z), mul(b[2], y));
    const by = sub(mul(b[2], x), mul(b[0], z));
    const bz = sub(mul(b[0], y), mul(b[1], x));
    const volume = add(add(mul(a[0], bx), mul(a[1], by)), mul(a[2], bz));
    const gain = div(add(add(mul(x, x), mul(y, y)), mul(z, z)), volume);
    const ra = mul(rise[0], gain);
    const rb = mul(rise[1], gain);
    normal[0] = add(sub(x, mul(ra, bx)), mul(rb, ax));
    normal[1] = add(sub(y, mul(ra, by)), mul(rb, ay));
    normal[2] = add(sub(z, mul(ra, bz)), mul(rb, az));
  };

export const findNormal = normalFinder<number>({
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
});

/** Level ground on the plane z = 1, with opposite neighbours `step` apart along x and along y. */
export const flatStencil = (step: number): Stencil => ({
  point: [0, 0, 1],
  across: [step, 0, 0],
  down: [0, step, 0],
  rise: [0, 0],
});
