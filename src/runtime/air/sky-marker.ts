import { CustomBlending, OneFactor, ShaderMaterial } from 'three';

/** Added to the alpha of each sample that shows the sky. A quarter of it is well above any true alpha. */
export const SKY_MARK = 8;

/**
 * Drawn over a whole multisampled buffer at the far plane, it leaves in each pixel's alpha how much of the pixel is sky.
 * Depth cannot tell that, since it keeps one sample of a pixel.
 */
export const makeSkyMarker = (): ShaderMaterial =>
  new ShaderMaterial({
    name: 'sky marker',
    vertexShader: /* glsl */ `
void main() {
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position = vec4(position.xy, 0.0, 1.0);
  #else
    gl_Position = vec4(position.xy, 1.0, 1.0);
  #endif
}`,
    fragmentShader: `void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, ${SKY_MARK}.0); }`,
    blending: CustomBlending,
    blendSrc: OneFactor,
    blendDst: OneFactor,
    depthWrite: false,
  });
