import { defineFunction, lookUp, lookUpCurve, repeat, table } from '../../src/graph/control.js';
import { sum } from '../../src/graph/functions.js';
import type { TableValues } from '../../src/graph/node.js';
import { type Float, float, type Int, int, when } from '../../src/graph/scalar.js';
import { type Vec3, vec3 } from '../../src/graph/vector.js';
import type { Case } from './case.js';

const pair = defineFunction('pair', ({ point, count }: { point: Vec3; count: Int }) => ({
  product: point.x.mul(point.y),
  shifted: point.z.add(count.toFloat()),
}));
const nested = defineFunction('nested', ({ x }: { x: Float }) => ({
  value: pair({ point: vec3(x, x, 0), count: int(0) }).product.sub(x),
}));

/** How many quarter steps take `x` to 1, or `limit`. */
const climb = (x: Float, limit: number): Float =>
  repeat(
    limit,
    { x, turns: int(0) },
    (state) => ({ x: state.x.add(0.25), turns: state.turns.add(1) }),
    (state) => state.x.lt(1),
  ).turns.toFloat();
const climbOf = (x: number, limit: number): number => Math.min(limit, Math.max(0, Math.ceil(4 * (1 - x))));

const TABLES: TableValues[] = [
  Float32Array.from({ length: 141 }, (_, i) => Math.sin(i)),
  Uint16Array.from({ length: 141 }, (_, i) => 65535 - i * 463),
  Int16Array.from({ length: 141 }, (_, i) => -32768 + i * 467),
  Uint8Array.from({ length: 141 }, (_, i) => 255 - i * 37),
];
const OFFSETS = [1, 2, 3, 4, 5, 0];
const slot = (x: Float): Int => x.mul(32).toInt().add(64);
const slotOf = (x: number): number => Math.floor(x * 32) + 64;
const steps = table(TABLES[1]);

export const CONTROL_CASES: Case[] = [
  [
    'a call with two results',
    (x, y, z) => sum(Object.values(pair({ point: vec3(x, y, z), count: int(-1) }))),
    (x, y, z) => x * y + z - 1,
  ],
  ['a call within a call', (x, y) => nested({ x }).value.sub(nested({ x: y }).value), (x, y) => x * x - x - y * y + y],
  ['a loop', (x, y) => repeat(3, { x }, (s) => ({ x: s.x.mul(0.5).add(y) })).x, (x, y) => x / 8 + 1.75 * y],
  ['a loop of no turns', (x) => repeat(0, { x }, (s) => ({ x: s.x.add(1) })).x, (x) => x],
  ['states that swap', (x, y) => repeat(3, { x, y }, (s) => ({ x: s.y, y: s.x })).x, (_, y) => y],
  ['a loop that stops early', (x) => climb(x, 9), (x) => climbOf(x, 9)],
  [
    'a loop within a loop',
    (x) =>
      repeat(2, { x, total: float(0) }, (s) => ({ x: s.x.neg(), total: s.total.mul(2).add(climb(s.x, 20)) })).total,
    (x) => 2 * climbOf(x, 20) + climbOf(-x, 20),
  ],
  ['a gate', (x, y, z) => when(x.gt(0), x.sqrt().mul(y), z), (x, y, z) => (x > 0 ? Math.sqrt(x) * y : z)],
  [
    'gates that share work',
    (x, y) => when(x.gt(0), y.squared().add(1)).sub(when(y.gt(0), y.squared().add(1))),
    (x, y) => (y * y + 1) * (+(x > 0) - +(y > 0)),
  ],
  [
    'one gate written twice',
    (x, y) =>
      when(x.gt(0), y.mul(3))
        .add(y.mul(0.5))
        .add(when(x.gt(0), y.mul(3).abs(), 3)),
    (x, y) => y / 2 + (x > 0 ? 3 * y + Math.abs(3 * y) : 3),
  ],
  [
    'gates round a loop',
    (x, y, z) => when(x.gt(0), when(y.gt(0), climb(z, 9), 0.25), 0.25).add(0.25),
    (x, y, z) => (x > 0 && y > 0 ? climbOf(z, 9) : 0.25) + 0.25,
  ],
  [
    'a gate in a loop',
    (x) => repeat(4, { x }, (s) => ({ x: when(s.x.gt(1), s.x.sub(2), s.x.add(0.5)) })).x,
    (x) => [0, 1, 2, 3].reduce((value) => (value > 1 ? value - 2 : value + 0.5), x),
  ],
  [
    'a long stretch of arithmetic',
    (x, y) => sum(Array.from({ length: 60 }, (_, i) => x.max(i / 32 - 1).min(y))).div(64),
    (x, y) => Array.from({ length: 60 }, (_, i) => Math.min(y, Math.max(x, i / 32 - 1))).reduce((a, b) => a + b) / 64,
  ],
  ...TABLES.map(
    (values): Case => [
      `neighbouring entries of a ${values.constructor.name}`,
      (x) => {
        const source = table(values);
        return sum(OFFSETS.map((offset) => lookUp(source, slot(x), offset).mul((offset + 1) / 8)));
      },
      (x) => OFFSETS.reduce((total, offset) => total + (values[slotOf(x) + offset] * (offset + 1)) / 8, 0),
    ],
  ),
  [
    'neighbouring entries on each side of a gate',
    (x, y) => when(y.gt(0), lookUp(steps, slot(x))).add(lookUp(steps, slot(x), 1)),
    (x, y) => (y > 0 ? steps.values[slotOf(x)] : 0) + steps.values[slotOf(x) + 1],
  ],
  [
    'an index outside the table in idle lanes',
    (x) => when(x.abs().lt(0.5), lookUp(steps, slot(x).add(when(x.abs().lt(0.5), 0, x.mul(1e6)).toInt()))),
    (x) => (Math.abs(x) < 0.5 ? steps.values[slotOf(x)] : 0),
  ],
  [
    'a curve',
    (x) => lookUpCurve(table(Float32Array.of(9, 0, 9, 1, 9, -1)), x, 2, 1),
    (x) => (x < 0.5 ? Math.max(0, 2 * x) : Math.max(-1, 3 - 4 * x)),
  ],
];
