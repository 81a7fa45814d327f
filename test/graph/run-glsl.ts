import type { Page } from 'playwright-core';
import type { PortableCode } from '../../src/graph/compile.js';
import { DATA_TEXTURE_WIDTH } from '../../src/graph/memory.js';

/** The values of each input or output, one for each sample. */
export type Planes = Record<string, Float32Array>;

const WIDTH = 128;

interface Drawing {
  fragment: string;
  /** Of 32-bit words, in base 64. */
  textures: { uniform: string; width: number; words: string }[];
  width: number;
  height: number;
  /** The rows to draw, as the first of each stretch and its length. */
  stretches: number[][];
}

/** Runs in the page, and gives each stretch. Results are drawn as their bits, so that no conversion touches them. */
function draw({ fragment, textures, width, height, stretches }: Drawing): string[] {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) throw new Error('no WebGL2');
  const program = gl.createProgram();
  const vertex = `#version 300 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
  for (const source of [vertex, fragment]) {
    const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);

  for (const [unit, texture] of textures.entries()) {
    const text = atob(texture.words);
    const rows = Math.max(1, Math.ceil(text.length / 4 / texture.width));
    const bytes = new Uint8Array(4 * rows * texture.width);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    const words = new Uint32Array(bytes.buffer);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32UI, texture.width, rows, 0, gl.RED_INTEGER, gl.UNSIGNED_INT, words);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    gl.uniform1i(gl.getUniformLocation(program, texture.uniform), unit);
  }

  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32UI, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.viewport(0, 0, width, height);
  gl.enable(gl.SCISSOR_TEST);
  for (const [first, length] of stretches) {
    gl.scissor(0, first, width, length);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  const bits = new Uint32Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, bits);
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`WebGL error ${error}`);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return stretches.map(([first, length]) => bits.subarray(4 * width * first, 4 * width * (first + length)).join());
}

const toBase64 = (view: ArrayBufferView): string =>
  Buffer.from(view.buffer, view.byteOffset, view.byteLength).toString('base64');

/**
 * Calls a GLSL entry point, whose outputs are `outputs`, once for each sample in the page's WebGL2. Outputs after the
 * first four are computed only for the first `laterCount` samples.
 */
export async function runGlsl(
  page: Page,
  code: Pick<PortableCode, 'glsl' | 'data' | 'inputs'>,
  entry: string,
  outputs: string[],
  inputs: Planes,
  laterCount = Infinity,
): Promise<Planes> {
  const count = Object.values(inputs)[0].length;
  const rows = Math.ceil(count / WIDTH);
  const planeLength = rows * WIDTH;
  const stacked = new Float32Array(code.inputs.length * planeLength);
  for (const [index, name] of code.inputs.entries()) stacked.set(inputs[name] ?? [], index * planeLength);
  // Each band of rows holds four of the outputs.
  const fragment = `#version 300 es
precision highp float;
precision highp int;
${code.glsl}
uniform highp usampler2D testInputs;
out uvec4 testBits;
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float inputs[${code.inputs.length}], outputs[${outputs.length}];
  for (int i = 0; i < ${code.inputs.length}; i++) {
    inputs[i] = uintBitsToFloat(texelFetch(testInputs, ivec2(pixel.x, pixel.y % ${rows} + i * ${rows}), 0).r);
  }
  ${entry}(inputs, outputs);
  uvec4 bits;
  for (int i = 0; i < 4; i++) {
    bits[i] = floatBitsToUint(outputs[min(pixel.y / ${rows} * 4 + i, ${outputs.length - 1})]);
  }
  testBits = bits;
}`;
  const textures = [
    { uniform: 'testInputs', width: WIDTH, words: toBase64(stacked) },
    { uniform: 'fieldData', width: DATA_TEXTURE_WIDTH, words: toBase64(code.data) },
  ];
  const [bands, laterRows] = [Math.ceil(outputs.length / 4), Math.min(rows, Math.ceil(laterCount / WIDTH))];
  const bits = await page.evaluate(draw, {
    fragment,
    textures,
    width: WIDTH,
    height: rows * bands,
    stretches: Array.from({ length: bands }, (_, band) => [band * rows, band === 0 ? rows : laterRows]),
  });
  const drawn = bits.map((band) => new Float32Array(new Uint32Array(JSON.parse(`[${band}]`)).buffer));
  const plane = (index: number): Float32Array =>
    new Float32Array(count).map((_, sample) => drawn[index >> 2][4 * sample + (index & 3)] ?? 0);
  return Object.fromEntries(outputs.map((name, index) => [name, plane(index)]));
}
