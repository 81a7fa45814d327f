/** Draws one fragment shader in bare WebGL2 or WebGPU. Results are drawn as their bits, so no conversion touches them. */
import type { Browser, Page } from 'playwright-core';

export interface Texture {
  name: string;
  type: 'sampler2D' | 'samplerCube' | 'sampler3D' | 'sampler2DArray' | 'usampler2D';
  size: [width: number, height: number, depth: number];
  /** Each level's bytes, in base 64: RGBA, or one 32-bit word for a `usampler2D`. Filters are linear, edges clamped. */
  levels: string[];
}

export interface Drawing {
  /** Defines `vec4 drawn_(vec2 pixel)`, and the uniforms that are no textures. Rows count from the bottom. */
  text: string;
  textures: Texture[];
  width: number;
  height: number;
}

function inWebGl({ text, textures, width, height }: Drawing): number[] {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2') as WebGL2RenderingContext;
  const program = gl.createProgram();
  const vertex = 'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }';
  const fragment = `precision highp float; precision highp int;
    ${textures.map(({ name, type }) => `uniform highp ${type} ${name};`).join('\n')}
    ${text}
    out uvec4 bits;
    void main() { bits = floatBitsToUint(drawn_(gl_FragCoord.xy)); }`;
  for (const source of [vertex, fragment]) {
    const shader = gl.createShader(source === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  for (const [unit, { name, type, size, levels }] of textures.entries()) {
    const layered = type === 'sampler3D' ? gl.TEXTURE_3D : type === 'sampler2DArray' && gl.TEXTURE_2D_ARRAY;
    const target = layered || (type === 'samplerCube' ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, gl.createTexture());
    for (const [level, base64] of levels.entries()) {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const [x, y, z] = [size[0] >> level, size[1] >> level, size[2]];
      if (layered) gl.texImage3D(target, level, gl.RGBA8, x, y, z, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
      for (let face = 0; !layered && face < z; face++) {
        const side = z > 1 ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
        gl.texImage2D(side, level, gl.RGBA8, x, y, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes, 4 * x * y * face);
      }
    }
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) {
      gl.texParameteri(target, axis, gl.CLAMP_TO_EDGE);
    }
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  }
  const picture = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, picture);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32UI, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, picture);
  gl.viewport(0, 0, width, height);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const bits = new Uint32Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, bits);
  if (gl.getError()) throw new Error(`WebGL failed. ${gl.getProgramInfoLog(program)}`);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return [...bits];
}

/** `width` is a multiple of 16, as WebGPU copies rows of 256 bytes. Even a warning from the compiler throws. */
async function inWebGpu({ text, textures, width, height }: Drawing): Promise<number[]> {
  const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
  if (!device) throw new Error('no WebGPU');
  device.pushErrorScope('validation');
  const sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear', mipmapFilter: 'linear' });
  const bound = textures.flatMap(({ name, type, size, levels }): [string, GPUBindingResource][] => {
    const isWords = type === 'usampler2D';
    const shapes = {
      samplerCube: 'cube',
      sampler3D: '3d',
      sampler2DArray: '2d-array',
      sampler2D: '2d',
      usampler2D: '2d',
    };
    const dimension = shapes[type] as GPUTextureViewDimension;
    const texture = device.createTexture({
      size,
      dimension: dimension === '3d' ? '3d' : '2d',
      format: isWords ? 'r32uint' : 'rgba8unorm',
      mipLevelCount: levels.length,
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    for (const [mipLevel, base64] of levels.entries()) {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const [x, y] = [size[0] >> mipLevel, size[1] >> mipLevel];
      device.queue.writeTexture({ texture, mipLevel }, bytes, { bytesPerRow: 4 * x, rowsPerImage: y }, [x, y, size[2]]);
    }
    const declared = `${name}: texture_${dimension.replace('-', '_')}<${isWords ? 'u32' : 'f32'}>`;
    return [
      [declared, texture.createView({ dimension })],
      [`${name}_sampler: sampler`, sampler],
    ];
  });
  const code = `${bound.map(([declared], place) => `@group(0) @binding(${place}) var ${declared};`).join('\n')}
    ${text}
    @vertex fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
      return vec4f(select(-1., 3., index == 1), select(-1., 3., index == 2), 0, 1);
    }
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4u {
      ${bound.map(([declared]) => `_ = ${declared.split(':')[0]};`).join(' ')}
      return bitcast<vec4u>(drawn_(vec2f(at.x, ${height} - at.y)));
    }`;
  const module = device.createShaderModule({ code });
  const [fault] = (await module.getCompilationInfo()).messages;
  if (fault) throw new Error(`${fault.message}, at: ${code.slice(Math.max(0, fault.offset - 80), fault.offset + 80)}`);
  const format = 'rgba32uint';
  const fragment = { module, targets: [{ format }] } as const;
  const pipeline = await device.createRenderPipelineAsync({ layout: 'auto', vertex: { module }, fragment });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [width, height], format, usage });
  const size = 16 * width * height;
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  pass.setPipeline(pipeline);
  const entries = bound.map(([, resource], binding) => ({ binding, resource }));
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.draw(3);
  pass.end();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 16 * width }, [width, height]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await buffer.mapAsync(GPUMapMode.READ);
  const bits = [...new Uint32Array(buffer.getMappedRange())];
  device.destroy();
  return Array.from({ length: height }, (_, row) => bits.splice(4 * width * (height - 1 - row))).flat();
}

/** Four numbers for each pixel, from the bottom row up. */
export async function draw(page: Page, language: 'glsl' | 'wgsl', drawing: Drawing): Promise<Float32Array> {
  const bits = await (language === 'glsl' ? page.evaluate(inWebGl, drawing) : page.evaluate(inWebGpu, drawing));
  return new Float32Array(Uint32Array.from(bits).buffer);
}

/** WebGPU needs a secure origin, which about:blank is not. The page is answered in place, with no server. */
export async function openSecurePage(browser: Browser): Promise<Page> {
  const page = await browser.newPage();
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('http://localhost/');
  return page;
}
