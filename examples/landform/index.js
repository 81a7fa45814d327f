// A plug-in for planetgen: cracks in the crust, with molten rock glowing in them.
//   planetgen bake --plugin ./index.js --preset preset.json
import { bell, color, defineLandform, fractal, fraction, number, rgb, smoothstep, warp } from 'planetgen/landform';

/** Half the width of a main crack, as a share of the distance between them. */
const WIDTH = 0.022;
/** Side cracks to a main one, along the same distance. */
const BRANCHING = 5;

/** From 1 on the lines where a noise passes through zero, to 0 at `width` from them. */
function crackAlong(at, noise, frequency, width) {
  // A crack narrower than the sample is spread over it and dimmed to match, so that it neither sparkles nor vanishes.
  const blurred = at.footprint.mul(1.5 * frequency).add(width);
  return bell(noise.div(blurred)).mul(width).div(blurred);
}

export default defineLandform({
  name: 'fissures',
  description: 'Cracks in the crust, with molten rock glowing in them.',
  keys: {
    frequency: number(5, 1, 100, 'Roughly how many main cracks lie across a radian.'),
    coverage: fraction(0.5, 'Roughly the share of the surface that is cracked.'),
    depth: fraction(0.03, 'Depth of a main crack, in elevation.'),
    color: color('#ff4a0c', 'Colour of the glow. The hottest rock is yellower.'),
    intensity: number(3, 0, 100, 'Brightness of the hottest rock, where 1 is white on a screen.'),
  },
  phase: 'laterLandforms',

  build(body, settings) {
    const { at } = body;
    const { frequency, coverage, depth, intensity } = settings;
    const random = body.random.fork('fissures');

    // Some provinces are hot, and the rest have long been cold.
    const provinces = fractal(at, random.fork('provinces'), { frequency: 1.4, octaves: 2 });
    const active = smoothstep(-0.15, 0.25, provinces.add(1.4 * (coverage - 0.5)));

    // Finer octaves make the lines jagged, as broken rock is. Side cracks keep near the main ones.
    const bent = warp(at, random.fork('bends'), { frequency: 2 * frequency, octaves: 2 }, 0.15 / frequency);
    const main = fractal(bent, random.fork('main'), { frequency, gain: 0.36, lacunarity: 2.6 });
    const side = fractal(at, random.fork('side'), { frequency: BRANCHING * frequency, gain: 0.4, lacunarity: 2.6 });
    const branches = crackAlong(at, side, BRANCHING * frequency, 1.5 * WIDTH).mul(bell(main.div(0.22)));
    const crack = crackAlong(at, main, frequency, WIDTH).max(branches.mul(0.6)).mul(active);

    // The lava has skinned over in places, at every scale.
    const skin = fractal(at, random.fork('skin'), { frequency: 4 * frequency, gain: 0.8, lacunarity: 2.3 });
    // From close by it is dark rafts of crust, with open lava between. From afar this noise fades to 0.
    const rafts = fractal(at, random.fork('rafts'), { frequency: 1500, gain: 0.55, lacunarity: 2.3 });
    const open = smoothstep(0.3, 0, rafts.abs());
    const heat = smoothstep(-0.7, 0.7, skin).mul(crack.mul(0.6).add(0.4)).mul(open.mul(0.85).add(0.15));
    const glow = rgb(settings.color)
      .add([0, heat.squared().mul(0.4), 0])
      .scale(heat.mul(0.85).add(0.15));

    // One cause gives the shape, the colour and the light.
    body.cause('fissures', crack);
    body.raise(crack.mul(-depth));
    body.deposit({ share: bell(main.div(0.12)).mul(active).mul(0.6), albedo: (under) => under.scale(0.45) });
    body.deposit({ share: crack, albedo: rgb('#1c1412'), roughness: 0.7, emission: glow, intensity, unit: 'fissures' });
  },
});
