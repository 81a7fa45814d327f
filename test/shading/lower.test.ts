/** Shading on the CPU, against the same sums in JavaScript. Neighbouring samples take different branches. */
import { describe, expect, test } from 'vitest';
import { compileOnCpu } from './run-on-cpu.js';

const POINTS = Array.from({ length: 200 }, (_, i) =>
  [1, 2, 3, 4].map((k) => Math.fround(4 * Math.sin(7.3 * i * k + k))),
);

function expectSame(source: string, meaning: (...at: number[]) => number[], tolerance = 2e-5): void {
  for (const [sample, found] of compileOnCpu(source)(POINTS).entries()) {
    for (const [axis, value] of meaning(...POINTS[sample]).entries()) {
      const error = Math.abs(found[axis] - value) / Math.max(1, Math.abs(value));
      if (!(error <= tolerance)) expect(found[axis], `component ${axis} at ${POINTS[sample]}`).toBe(value);
    }
  }
}

const returning = (value: string): string =>
  `vec4 run(vec4 at) { float x = at.x, y = at.y; int i = int(x * 5e8), j = int(y * 9.0); return vec4(${value}); }`;
const integers = (x: number, y: number): number[] => [Math.fround(x * 5e8) | 0, Math.fround(y * 9) | 0];

describe('arithmetic', () => {
  test.each<[string, (x: number, y: number) => number[], number?]>([
    [
      'exp(x), exp2(9.0 * y) * exp2(-9.0 * y), log(abs(x)), log2(abs(y))',
      (x, y) => [Math.exp(x), 1, Math.log(Math.abs(x)), Math.log2(Math.abs(y))],
    ],
    ['sin(x), cos(y), atan(x), atan(y, x)', (x, y) => [Math.sin(x), Math.cos(y), Math.atan(x), Math.atan2(y, x)]],
    [
      'asin(x / 4.0), acos(y / 4.0), tanh(x), tan(y / 4.0)',
      (x, y) => [Math.asin(x / 4), Math.acos(y / 4), Math.tanh(x), Math.tan(y / 4)],
      1e-4,
    ],
    [
      'pow(abs(x), y), pow(abs(x), 3.0), inversesqrt(abs(y)), mod(x, 1.5)',
      (x, y) => [Math.abs(x) ** y, Math.abs(x) ** 3, Math.abs(y) ** -0.5, (x + 6) % 1.5],
    ],
    ['trunc(x), ceil(x), sign(y), step(x, y)', (x, y) => [Math.trunc(x), Math.ceil(x), Math.sign(y), +(y >= x)]],
    [
      'mat3(0, 1, 2, 3, 4, 5, 6, 7, 8) * vec3(x, y, 1), (vec3(x, y, 1) * mat3(0, 1, 2, 3, 4, 5, 6, 7, 8)).y',
      (x, y) => [3 * y + 6, x + 4 * y + 7, 2 * x + 5 * y + 8, 3 * x + 4 * y + 5],
    ],
    ['(mat4(mat3(x)) * mat4(y))[2].zw, cross(vec3(x, y, 0), vec3(0, 0, 1)).xy', (x, y) => [x * y, 0, y, -x]],
  ])('%s', (value, meaning, tolerance) => expectSame(returning(value), meaning, tolerance));

  test.each<[string, (i: number, j: number) => number[]]>([
    [
      'i / (abs(j) + 1) & 4095, abs(i) % 1000, i >> 20, min(j, 3)',
      (i, j) => [(i / (Math.abs(j) + 1)) & 4095, Math.abs(i) % 1000, i >> 20, Math.min(j, 3)],
    ],
    [
      'uint(i) / 3u & 4095u, uint(i) >> (j & 31) & 4095u, 3 << (j & 15), uint(i) > uint(j)',
      (i, j) => [((i >>> 0) / 3) & 4095, (i >>> j) & 4095, 3 << (j & 15), +(i >>> 0 > j >>> 0)],
    ],
    [
      'uint(i), ~j, j == 3 || j < -20, uint(float(abs(i)) * 2.0) >> 24',
      (i, j) => [Math.fround(i >>> 0), ~j, +(j === 3 || j < -20), (2 * Math.abs(i)) >>> 24],
    ],
  ])('%s', (value, meaning) =>
    expectSame(returning(value), (x, y) => meaning(...(integers(x, y) as [number, number])), 0),
  );

  test('an arm that is not taken may divide by zero', () => {
    const source = 'float over(float a, float b) { return a / b; }\n';
    expectSame(source + returning('x > 9.0 ? over(1.0, 0.0) : y, 0, 0, 0'), (_, y) => [y]);
  });
});

describe('control', () => {
  test('loops break, continue and return for each sample by itself', () => {
    const source = `
      float search(float x, float y, inout int turns, out float last) {
        last = -1.0;
        for (float a = 0.0; a < 2.0 * x + 6.0; a++) {
          if (mod(a, 3.0) == 1.0) continue;
          int b = 0;
          for (b = 0; b < 9; b++) {
            turns++;
            if (float(b) > y + a) break;
            if (a * float(b) > 30.0) return a + exp(0.1 * y) * exp(-0.1 * y);
          }
          last = float(b);
        }
        return -2.0;
      }
      vec4 run(vec4 at) {
        int turns = 0;
        float last = 0.0, found = 7.0;
        if (at.z > -2.0 && search(at.x, at.y, turns, last) < 0.0) found = search(at.w, at.z, turns, last);
        return vec4(found, turns, last, 0);
      }`;
    expectSame(source, (x, y, z, w) => {
      let [turns, last] = [0, 0];
      const search = (x: number, y: number): number => {
        last = -1;
        for (let a = 0; a < 2 * x + 6; a++) {
          if (a % 3 === 1) continue;
          let b = 0;
          for (; b < 9; b++) {
            turns++;
            if (b > y + a) break;
            if (a * b > 30) return a + 1;
          }
          last = b;
        }
        return -2;
      };
      return [z > -2 && search(x, y) < 0 ? search(w, z) : 7, turns, last];
    });
  });

  test('a large function is called, with structs, and both of its costly arms are right', () => {
    const source = `
      struct Inner { vec2 pair; bool isOdd; };
      struct Outer { float kept; Inner inner; vec3 sums; };
      void work(inout Outer outer, vec3 by, int place) {
        if (outer.inner.isOdd) outer.sums.zx += sin(by.xy) + exp(by.yz);
        else outer.sums[place] = dot(cos(by), exp(-by));
        for (int i = 0; i < 2; i++) outer.inner.pair = outer.inner.pair.yx * vec2(2, 3);
      }
      vec4 run(vec4 at) {
        Outer outer = Outer(at.w, Inner(at.xy, at.z > 0.0), vec3(0));
        work(outer, at.xyz / 4.0, at.x > 0.0 ? 0 : 2);
        work(outer, vec3(0), 1);
        return vec4(outer.sums, outer.kept + outer.inner.pair.x);
      }`;
    expectSame(source, (x, y, z, w) => {
      const { sin, cos, exp } = Math;
      const dot = [x, y, z].reduce((sum, part) => sum + cos(part / 4) * exp(-part / 4), 0);
      const sums =
        z > 0 ? [sin(y / 4) + exp(z / 4) + 1, 0, sin(x / 4) + exp(y / 4) + 1] : [+(x > 0) * dot, 3, +(x <= 0) * dot];
      return [...sums, w + 36 * x];
    });
  });

  test('derivatives are differences in a square of four, with y upward', () => {
    const run = compileOnCpu(returning('dFdx(x), dFdy(x), fwidth(x), dFdx(2.0)'));
    expect(run([[1], [3], [10], [20]])).toEqual([
      [2, -9, 11, 0],
      [2, -17, 19, 0],
      [10, -9, 19, 0],
      [10, -17, 27, 0],
    ]);
  });
});

describe('uniforms', () => {
  const source = `
    const bool IS_ON = false;
    const bool SUPPLIES = false;
    uniform float gain;
    uniform mat3 turn;
    uniform vec4 items[3];
    float supplied(float x);
    vec4 run(vec4 at) {
      if (SUPPLIES) return vec4(supplied(at.x));
      float x = at.x / sqrt(gain);
      if (IS_ON) x = exp(log(x)) + gain;
      return vec4(x, (turn * at.xyz).y, items[int(at.x)].zw);
    }`;

  test('they and the switches change with no new code', () => {
    const run = compileOnCpu(source, { SUPPLIES: false });
    const uniforms = { gain: 4, turn: [0, 5, 0, 0, 0, 0, 0, 0, 0], items: [...Array(12).keys()] };
    expect(run([[1], [2]], { uniforms })).toEqual([
      [0.5, 5, 6, 7],
      [1, 10, 10, 11],
    ]);
    expect(run([[2]], { uniforms: { gain: 16, IS_ON: true } })).toEqual([[expect.closeTo(16.5, 4), 0, 0, 0]]);
  });

  test('a function that only a GPU host supplies is refused by name', () => {
    expect(() => compileOnCpu(source)).toThrow(/cannot supply supplied/);
  });
});
