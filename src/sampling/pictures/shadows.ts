/** Follows the shading's rays toward the sun (sun-ray.glsl), and gives them the heights that they ask for. */
import { type PictureShader, RAYS } from '../../shading/cpu/shader.js';
import { gather, type Places } from './ground-source.js';
import type { Relief } from './relief.js';

/** The widest that a cell of the relief may be, in those that a ray asks for. The mean is a little over half of that. */
const WIDEST_CELLS = 3;

export class Shadows {
  /** Each member of the marches, as it goes into a turn and as it comes out. */
  private readonly members: [input: Float32Array, output: Float32Array][];
  /** All else that the shader is given for a ray, and the index of its place. */
  private readonly inputs: Float32Array[];
  private readonly owners = new Int32Array(RAYS);

  constructor(
    private readonly relief: Relief,
    private readonly shader: PictureShader,
  ) {
    const { sunRay } = shader;
    const names = sunRay.outputNames.filter((name) => name.startsWith('march.'));
    this.members = names.map((name) => [sunRay.input(name), sunRay.output(name)]);
    this.inputs = ['up.x', 'up.y', 'up.z', 'footprint', 'height', 'ground'].map((name) => sunRay.input(name));
  }

  /** Fills `sunlit` at the listed places, whose elevations are in `surface`. An answer depends only on its own place. */
  cast({ x, y, z, footprint }: Places, surface: Float32Array, indices: Int32Array, sunlit: Float32Array): void {
    const { sunRay } = this.shader;
    const height = sunRay.input('height');
    for (let first = 0; first < indices.length; first += RAYS) {
      const batch = indices.subarray(first, first + RAYS);
      for (const [index, plane] of [x, y, z, footprint].entries()) gather(plane, batch, this.inputs[index]);
      for (let lane = 0; lane < batch.length; lane++) height[lane] = this.relief.scale * surface[batch[lane]];
      this.owners.set(batch);
      sunRay.input('march.turns').fill(-1);
      this.follow(batch.length, sunlit);
    }
  }

  private follow(started: number, sunlit: Float32Array): void {
    const { relief, owners, members } = this;
    const { sunRay } = this.shader;
    const ground = sunRay.input('ground');
    const outputs = ['place.x', 'place.y', 'place.z', 'march.detail', 'sunlit'];
    const [x, y, z, detail, light] = outputs.map((name) => sunRay.output(name));
    const carried = [...this.inputs, ...members.map(([, output]) => output)];
    for (let count = started; count > 0; ) {
      sunRay.run(count);
      for (let lane = count - 1; lane >= 0; lane--) {
        if (detail[lane] > 0) {
          ground[lane] = relief.heightAt(x[lane], y[lane], z[lane], WIDEST_CELLS * detail[lane]);
          continue;
        }
        sunlit[owners[lane]] = light[lane];
        // The last ray takes the place of one that has ended.
        if (lane === --count) continue;
        owners[lane] = owners[count];
        for (const plane of carried) plane[lane] = plane[count];
      }
      for (const [input, output] of members) input.set(output.subarray(0, count));
    }
  }
}
