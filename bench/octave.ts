import { compileKernel } from '../src/graph/compile.js';
import { Kernel } from '../src/graph/kernel.js';
import { input } from '../src/graph/scalar.js';
import { vec3 } from '../src/graph/vector.js';
import { gradientNoise } from '../src/noise/gradient.js';
import { FACE_SIZE, FREQUENCIES, secondsPerOctave } from './noise-call.js';
import type { Section } from './section.js';

export const octave: Section = {
  name: 'octave',
  title: 'One octave of noise',
  measure({ noiseCallSeconds }) {
    const [x, y, z] = [input('x'), input('y'), input('z')];
    const octaves = FREQUENCIES.map((frequency, seed) =>
      gradientNoise(vec3(x.mul(frequency), y.mul(frequency), z.mul(frequency)), seed).mul(1 / frequency),
    );
    const kernel = new Kernel(compileKernel({ sum: octaves.reduce((sum, term) => sum.add(term)) }));
    const inputs = ['x', 'y', 'z'].map((name) => kernel.input(name));
    const seconds = secondsPerOctave((row) => {
      for (let axis = 0; axis < 3; axis++) inputs[axis].set(row[axis]);
      kernel.run(FACE_SIZE);
    });
    return [
      { label: 'simplex-noise', value: noiseCallSeconds * 1e9, unit: 'ns' },
      { label: 'planetgen', value: seconds * 1e9, unit: 'ns' },
      { label: 'faster by', value: noiseCallSeconds / seconds, unit: 'times', atLeast: 5 },
    ];
  },
};
