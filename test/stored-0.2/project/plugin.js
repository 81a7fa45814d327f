import {
  bell,
  color,
  defineFeature,
  defineLandform,
  fractal,
  fraction,
  rgb,
  smoothstep,
} from 'planetgen/landform';

const embers = defineLandform({
  name: 'embers',
  description: 'Low, glowing mounds.',
  keys: { height: fraction(0.05, 'Elevation of the highest.'), color: color('#ff5a14', 'Colour of the glow.') },
  phase: 'laterLandforms',
  build(body, settings) {
    const noise = fractal(body.at, body.random.fork('embers'), { frequency: 6, octaves: 3 });
    const share = body.cause('embers', smoothstep(0.1, 0.3, noise));
    body.raise(share.mul(settings.height));
    body.deposit({ share, albedo: (under) => under.scale(0.5), emission: rgb(settings.color), intensity: 2 });
  },
});

const mound = defineFeature({
  name: 'mound',
  description: 'A round hill.',
  build(body, { distance, strength }) {
    body.raise(bell(distance).mul(strength).mul(0.2));
  },
});

export default [embers, mound];
