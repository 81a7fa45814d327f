import { expect, test } from 'vitest';
import { compileKernel } from '../../src/graph/compile.js';
import { lookUp, repeat, table } from '../../src/graph/control.js';
import { evaluateAt, Kernel } from '../../src/graph/kernel.js';
import { constant } from '../../src/graph/node.js';
import { rebuild } from '../../src/graph/rebuild.js';
import { Float, float, input, int, when } from '../../src/graph/scalar.js';
import { randomGraph, wholePoints } from './random-graph.js';

const fixing = (values) => (node) =>
  node.op === 'input' && node.name in values ? constant('float', values[node.name]) : undefined;
const valuesOf = (value, points) =>
  [...evaluateAt(new Kernel(compileKernel({ value })), points, 0).value].map((each) => each + 0);

test.each([[[]], [['y']], [['x', 'z']], [['x', 'y', 'z']]])(
  'tangled graphs keep their values when %j are fixed',
  (names) => {
    for (let seed = 0; seed < 40; seed++) {
      const fixed = Object.fromEntries(names.map((name, index) => [name, ((seed * (3 + index)) % 21) - 10]));
      const points = wholePoints.map((part, at) => fixed['xyz'[at % 3]] ?? part);
      const graph = randomGraph(seed);
      const [rebuilt] = rebuild([graph.node], fixing(fixed), () => seed % 2 === 0);
      expect(valuesOf(new Float(rebuilt), points), `seed ${seed}`).toEqual(valuesOf(graph, points));
    }
  },
);

const steps = table(Float32Array.of(1, 20, 300, 4000, 50000));
const { total } = repeat(
  5,
  { total: input('x'), turn: int(0) },
  ({ total, turn }) => ({ total: total.add(lookUp(steps, turn)), turn: turn.add(1) }),
  ({ turn }) => turn.toFloat().lt(input('y')),
);

test('a loop whose turns can be counted loses its test, or is written out with its look-ups folded', () => {
  const [kept] = rebuild([total.node], fixing({ y: 3 }));
  expect(kept.args[0].loop).toMatchObject({ limit: 3, condition: { op: 'constant', value: 1 } });
  expect(rebuild([total.node], fixing({ x: 0.5, y: 3 }), () => true)).toMatchObject([{ op: 'constant', value: 321.5 }]);
});

test('a division by zero behind a gate is no error', () => {
  const guarded = when(input('x').gt(0), float(1).div(input('y')), 7);
  expect(valuesOf(new Float(rebuild([guarded.node], fixing({ y: 0 }))[0]), [-1, 0, 0])).toEqual([7]);
});
