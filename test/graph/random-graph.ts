import { defineFunction, lookUp, repeat, table } from '../../src/graph/control.js';
import { type Bool, type Float, float, input, select, when } from '../../src/graph/scalar.js';
import { Random } from '../../src/noise/random.js';

const INPUTS = ['x', 'y', 'z'];
/** Values stay small and whole, so every back end must agree exactly. */
const wrap = (value: Float): Float => value.toInt().and(31).sub(16).toFloat();
const bytes = table(Uint8Array.from({ length: 40 }, (_, i) => (i * 7) % 16));
const blend = defineFunction('blend', ({ a, b }: { a: Float; b: Float }) => ({
  a: when(a.lt(b), wrap(a.mul(b)), b),
  b: wrap(a.add(3)),
}));

/** Tangles gates, loops, calls and look-ups, with values and conditions shared among them. */
function grow(random: Random, given: Float[], size: number, depth: number): Float {
  const values = [...given];
  const below = (count: number): number => Math.floor(random.next() * count);
  const any = (): Float => values[random.next() < 0.5 ? values.length - 1 : below(values.length)];
  const conditions: Bool[] = [];
  const condition = (): Bool => {
    if (conditions.length === 0 || random.next() < 0.4) conditions.push(any().lt(below(9) - 4));
    return conditions[below(conditions.length)];
  };
  const loop = (): Float =>
    repeat(
      1 + below(3),
      { a: any(), b: any() },
      ({ a, b }) => ({ a: grow(random, [...values, b, a], 4, depth + 1), b: wrap(a.add(b)) }),
      ({ a, b }) => when(a.gt(0), b.abs(), a).lt(12),
    ).a;
  const makers = [
    () => wrap(any().mul(any()).add(any())),
    () => wrap(any().sub(any()).add(3)),
    () => when(condition(), any(), any()),
    () => wrap(when(condition(), any()).add(any())),
    () => select(condition(), any(), float(3)),
    () => lookUp(bytes, any().toInt().and(31), below(6)),
    () => blend({ a: any(), b: any() })[below(2) ? 'a' : 'b'],
    () => (depth < 2 ? loop() : any()),
  ];
  for (let made = 0; made < size; made++) values.push(makers[below(makers.length)]());
  return wrap(values[values.length - 1].add(any()).add(any()));
}

export const randomGraph = (seed: number): Float => grow(new Random(seed), INPUTS.map(input), 30, 0);

/** Runs of equal points, so that some groups of four skip a gate and others split. */
const random = new Random('points');
export const wholePoints = Float32Array.from(
  Array.from({ length: 40 }).flatMap(() => {
    const point = INPUTS.map(() => Math.floor(random.between(-16, 16)));
    return Array.from({ length: 6 }, () => point).flat();
  }),
);
