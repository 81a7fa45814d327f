// Sinks craters with level floors and straight walls into smooth, pale ground, and raises one cone.
import { defineLandform, rgb, smoothstep } from 'planetgen/landform';

export const AMPLITUDE = 0.05;

/** In radii. Both lie on the equator, across an edge of the cube. The small one is narrower than a texel of the maps. */
export const CRATERS = {
  large: { lon: 45, radius: 0.3, depth: 0.048, wall: 0.07 },
  small: { lon: 135, radius: 0.003, depth: 0.0006, wall: 0.0006 },
};

/** On the equator too. */
export const CONE = { lon: -90, radius: 0.1, height: 0.045 };

export default defineLandform({
  name: 'loneCraters',
  description: 'Two craters and a cone, of known shape.',
  keys: {},
  phase: 'laterLandforms',
  build(body) {
    const { direction } = body.at;
    const cone = { ...CONE, depth: -CONE.height, wall: CONE.radius };
    for (const { lon, radius, depth, wall } of [...Object.values(CRATERS), cone]) {
      const offset = direction.sub([Math.sin((lon * Math.PI) / 180), 0, Math.cos((lon * Math.PI) / 180)]);
      const inside = offset.dot(offset).sqrt().neg().add(radius).div(wall).saturate();
      body.raise(inside.mul(-depth / AMPLITUDE));
    }
    body.deposit({ albedo: rgb('#d0d0d0'), roughness: 1, share: smoothstep(-3, -2, direction.y) });
  },
});
