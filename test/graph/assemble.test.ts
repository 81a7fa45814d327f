import { expect, test } from 'vitest';
import { compile } from 'watr';
import { assemble } from '../../src/graph/assemble.js';
import { FixedInputs } from '../../src/graph/fixed-inputs.js';
import { layOutTables } from '../../src/graph/memory.js';
import { Program } from '../../src/graph/schedule.js';
import { printWasm, selfContained } from '../../src/graph/wasm.js';
import { preciseForm } from '../../src/graph/wasm-precise.js';
import { outputs } from './back-end.js';

test('every case, in float32 and float64, assembles to the bytes that a general assembler gives', () => {
  const [program, nodes] = [new Program(), Object.values(outputs).map(({ node }) => node)];
  const entry = program.schedule('sample', [], nodes);
  const [inputs, layout] = [[...program.inputs], layOutTables(program.tables)];
  const floats = nodes.filter(({ type }) => type === 'float');
  const precise = preciseForm(entry, inputs, layout, floats, new FixedInputs());
  const text = selfContained(printWasm(program, entry, inputs, layout, precise));
  expect(Buffer.from(assemble(text, false)).toString('hex')).toBe(Buffer.from(compile(text)).toString('hex'));
});

test.each([
  ['i64.add', /no opcode for i64\.add/],
  ['local.get $b', /names \$b, which it does not declare/],
])('%s is refused by name', (code, message) => {
  expect(() => assemble(`(module (func $f (param $a i32) ${code}))`)).toThrow(message);
});
