// Covers all dry land with dark blue glass, as smooth as water, that glows orange in the north.
import { defineLandform, rgb, smoothstep } from 'planetgen/landform';

export default defineLandform({
  name: 'glass',
  description: 'Glassy rock.',
  keys: {},
  phase: 'laterLandforms',
  build(body) {
    const { y } = body.at.direction;
    const glass = { albedo: rgb('#102050'), roughness: 0.3 };
    body.deposit({ ...glass, share: smoothstep(-2, -1, y) });
    body.deposit({ ...glass, share: smoothstep(0, 0.1, y), emission: rgb('#804020'), intensity: 2 });
  },
});
